//! The values of a game's options, in words.

use parlor_kit::{About, GameOption, OptionKind};

use crate::platform::{language, t};

/// "On", "Heavy" or "3", untranslated. Options are stored under these.
pub(crate) fn value_name(option: &GameOption, value: u8) -> String {
    let names = match option.kind {
        OptionKind::Switch => &["Off", "On"],
        OptionKind::Choice(names) => names,
        _ => &[],
    };
    let name = names.get(usize::from(value));
    name.map_or_else(|| value.to_string(), |&name| name.into())
}

/// "Ball: Heavy", for each option whose value is not its default. Best scores are stored under these.
pub(crate) fn changes(game: &About, values: &[u8]) -> Vec<String> {
    let mut changes = Vec::new();
    for (option, &value) in game.options.iter().zip(values) {
        if value != option.default {
            changes.push(format!("{}: {}", option.label, value_name(option, value)));
        }
    }
    changes
}

/// The same as [`changes`], for the reader.
pub(crate) fn shown_changes(game: &About, values: &[u8]) -> Vec<String> {
    let options = game.options.iter().zip(values);
    let changed = options.filter(|(option, value)| **value != option.default);
    let shown = |(option, &value): (&GameOption, &u8)| {
        let label = language::of_game(game.name, option.label);
        t!("{label}: {value}", label, shown_value(game, option, value))
    };
    changed.map(shown).collect()
}

pub(crate) fn shown_value(game: &About, option: &GameOption, value: u8) -> String {
    match option.kind {
        OptionKind::Switch if value == 0 => t!("Off"),
        OptionKind::Switch => t!("On"),
        _ => language::of_game(game.name, &value_name(option, value)),
    }
}
