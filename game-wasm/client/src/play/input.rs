//! Passes what the input devices report to the session.

use parlor_kit::About;
use parlor_netcode::Session;
use parlor_party::{Command, CupStage, Owner};

use super::{InputDevices, controls::MenuPress, field::FieldTransform};

/// Gives the session this frame's inputs, if this member has a seat in a match.
pub(crate) fn poll(
    controls: &mut InputDevices,
    transform: FieldTransform,
    now_ms: f64,
    session: &mut Session,
) {
    let (game, locals) = active_game(session).unwrap_or((None, 1));
    controls.set_game(game, locals);
    controls.set_turn(local_turn(session));
    controls.poll(transform, now_ms, |local, input| {
        session.input(local, input)
    });
    for press in controls.take_menu_presses() {
        if let Some(command) = command_for(press, session) {
            session.command(command);
        }
    }
}

/// Which of this device's players is to move, if any is.
pub(crate) fn local_turn(session: &Session) -> Option<usize> {
    let (party, you) = (session.party()?, session.room()?.you);
    match party.seats()[party.turn()?.0].owner {
        Owner::Person(id, local) if id == you => Some(local.into()),
        _ => None,
    }
}

/// The game if this member is playing it, and the number of players on this device.
fn active_game(session: &Session) -> Option<(Option<&'static About>, usize)> {
    let (party, you) = (session.party()?, session.room()?.you);
    let is_playing = party.phase().is_playing() && party.seats().index_of(you, 0).is_some();
    let locals = party.people().find(you)?.local_players.into();
    Some((is_playing.then_some(party.about()), locals))
}

fn command_for(press: MenuPress, session: &Session) -> Option<Command> {
    match press {
        MenuPress::Start => Some(Command::Start),
        MenuPress::Choose(local, index) => {
            let cup = session.party()?.cup()?;
            let game = *cup.candidates.get(index)?;
            (cup.stage == CupStage::Table).then_some(Command::Vote(local as u8, game))
        }
    }
}
