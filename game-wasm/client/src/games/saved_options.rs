//! The options that this person last set for each game as leader, and whether it was in teams.
//!
//! A value is stored by its name, under the names of the game and the option. So it outlasts a new
//! version of the game, unless that no longer has it.

use parlor_kit::{About, GameOption};
use parlor_party::Command;

use super::options;
use crate::platform::storage;

pub(crate) fn save(game: &About, index: u8, value: u8) {
    if let Some(option) = game.options.get(usize::from(index)) {
        storage::save(&key(game, option), &options::value_name(option, value));
    }
}

pub(crate) fn save_teams(game: &About, wants_teams: bool) {
    storage::save(&teams_key(game), &wants_teams);
}

/// A value for each of the game's options, which is its default unless another is stored.
pub(crate) fn values(game: &About) -> Vec<u8> {
    let value = |option: &GameOption| {
        let name: String = storage::load(&key(game, option))?;
        option
            .values()
            .find(|&it| options::value_name(option, it) == name)
    };
    let options = game.options.iter();
    options.map(|it| value(it).unwrap_or(it.default)).collect()
}

/// What gives a party that has just chosen the game those values.
pub(crate) fn commands(game: &About) -> impl Iterator<Item = Command> {
    let values = (0..).zip(values(game)).zip(game.options);
    let changed = values.filter(|((_, value), option)| *value != option.default);
    changed.map(|((index, value), _)| Command::Option(index, value))
}

pub(crate) fn teams_command(game: &About) -> Option<Command> {
    game.teams.filter(|teams| teams.is_optional)?;
    storage::load(&teams_key(game)).map(Command::PlayInTeams)
}

fn key(game: &About, option: &GameOption) -> String {
    format!("option.{}\n{}", game.name, option.label)
}

fn teams_key(game: &About) -> String {
    format!("teams.{}", game.name)
}
