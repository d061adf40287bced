//! Passes the controls' inputs to the session.

use parlor_kit::Controls;
use parlor_netcode::Session;
use parlor_party::Owner;

use crate::{controls::Controller, stage::FieldTransform};

/// Gives the session this frame's inputs, if this member has a seat in a match.
pub(super) fn poll(
    controller: &mut Controller,
    transform: FieldTransform,
    now_ms: f64,
    session: &mut Session,
) {
    let (controls, locals) = active_controls(session).unwrap_or((None, 1));
    controller.set_game(controls, locals);
    controller.set_turn(local_turn(session));
    controller.poll(transform, now_ms, |local, input| {
        session.input(local, input)
    });
}

/// Stops reading the game's controls, so that the page gets every key.
pub(super) fn release(controller: &mut Controller) {
    controller.set_game(None, 1);
}

/// Which of this device's players is to move, if any is.
pub(super) fn local_turn(session: &Session) -> Option<usize> {
    let (party, you) = (session.party()?, session.room()?.you);
    match party.seats()[party.turn()?.0].owner {
        Owner::Person(id, local) if id == you => Some(local.into()),
        _ => None,
    }
}

/// The game's controls if this member is playing, and the number of players on this device.
fn active_controls(session: &Session) -> Option<(Option<Controls>, usize)> {
    let (party, you) = (session.party()?, session.room()?.you);
    let is_playing = party.phase().is_playing() && party.seat_of(you, 0).is_some();
    let locals = party.person(you)?.local_players.into();
    Some((is_playing.then_some(party.about().controls), locals))
}
