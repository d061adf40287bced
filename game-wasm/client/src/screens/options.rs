//! A game's options: their controls in the lobby, and their values in words.

use parlor_kit::{About, GameOption, OptionKind};

use super::RoomView;
use crate::{
    dom::El,
    language::{self, t},
};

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
pub(super) fn shown_changes(game: &About, values: &[u8]) -> Vec<String> {
    let options = game.options.iter().zip(values);
    let changed = options.filter(|(option, value)| **value != option.default);
    let shown = |(option, &value): (&GameOption, &u8)| {
        let label = language::of_game(game.name, option.label);
        t!("{label}: {value}", label, shown_value(game, option, value))
    };
    changed.map(shown).collect()
}

fn shown_value(game: &About, option: &GameOption, value: u8) -> String {
    match option.kind {
        OptionKind::Switch if value == 0 => t!("Off"),
        OptionKind::Switch => t!("On"),
        _ => language::of_game(game.name, &value_name(option, value)),
    }
}

pub(super) fn paint(lobby: &El, room_view: &RoomView) {
    let (game, options) = (room_view.about, room_view.about.options);
    let rows = lobby.at("#game-options").list("game-option", options);
    for (index, ((row, option), &value)) in rows.zip(&room_view.options).enumerate() {
        // Each version of a game has its options at an address of its own.
        if !row.is_stale((std::ptr::from_ref(option), value, room_view.leads)) {
            continue;
        }
        let is_switch = option.kind == OptionKind::Switch;
        for (label, is_shown) in row.all("label").iter().zip([is_switch, !is_switch]) {
            label
                .show(is_shown)
                .at("span")
                .text(&language::of_game(game.name, option.label));
            label
                .at("[data-action]")
                .set("data-value", &index.to_string())
                .enable(room_view.leads);
        }
        row.at("input").check(value == 1);
        let select = row.at("select");
        let entries = select.rows("option", option.values().len());
        for (entry, value) in entries.iter().zip(option.values()) {
            entry
                .set("value", &value.to_string())
                .text(&shown_value(game, option, value));
        }
        select.set_value(&value.to_string());
    }
}
