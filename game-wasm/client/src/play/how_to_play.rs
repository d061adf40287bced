//! Tells each player on this device how to play, in the lobby and before a game's first round.

use super::{ControlHints, InputDevices};
use crate::party_view::PartyView;
use crate::platform::El;

/// The goal, and how each player here plays.
pub(crate) fn paint(card: &El, party: &PartyView, controls: &InputDevices) {
    let hints = controls.hints(party.about(), party.locals);
    card.at(".goal").text(&party.goal());
    for (local, (row, hint)) in card.at(".hands").list("hand", &hints).enumerate() {
        let seat = party.mine().find(|seat| seat.local == Some(local));
        row.show(seat.is_some() || local == party.locals)
            .color(seat.map(|it| it.color()));
        row.at(".name")
            .text(seat.map_or(&hint.device, |seat| &seat.name))
            .show(hints.len() > 1);
        paint_keys(&row, hint);
    }
}

pub(crate) fn paint_keys(parent: &El, hint: &ControlHints) {
    for (row, (what, how)) in parent.at(".keys").list("key", &hint.keys) {
        row.at("dt").text(what);
        row.at("dd").text(how);
    }
}
