//! The calls that differ for a file of version 1. Its answers are those of version 2, less the
//! additions.

use parlor_kit::{Level, Press, Steer, Vec2};
use serde::Serialize;

use crate::{Call, SeatControl};

/// The variants are in the order of [`Call`]'s.
#[derive(Serialize)]
enum OldCall {
    Start(u8, u64),
    Check(u8),
    Run(Vec<(Vec<OldControl>, Option<u8>, u8)>),
    DrawFloor,
    Draw(f32, f32, Vec<(u8, bool, Vec2)>, [usize; 2]),
}

#[derive(Serialize)]
enum OldControl {
    Person(Steer, Option<Press>),
    Bot(Level),
}

/// `None` for a call that version 1 doesn't have.
pub(crate) fn old_call(call: &Call) -> Option<impl Serialize> {
    Some(match call {
        Call::Start(setup) => OldCall::Start(setup.seats, setup.seed),
        Call::Check(seats) => OldCall::Check(*seats),
        Call::Run(steps) => {
            let steps = steps.iter().map(|(step, times)| {
                let controls = step.controls.iter().map(old_control);
                (controls.collect(), step.people, *times)
            });
            OldCall::Run(steps.collect())
        }
        Call::DrawFloor => OldCall::DrawFloor,
        Call::Draw(frame) => {
            let players = frame.players.iter();
            let players = players.map(|it| (it.look, it.is_local, it.drift));
            OldCall::Draw(frame.blend, frame.seconds, players.collect(), frame.lengths)
        }
        Call::Asset(_) => return None,
    })
}

/// A peer may send any input, and one that the game can't read would end its round.
fn old_control(control: &SeatControl) -> OldControl {
    match *control {
        SeatControl::Bot(level) => OldControl::Bot(level),
        SeatControl::Person(input) => {
            let steer = match input.steer {
                steer @ (Steer::Held(..) | Steer::Toward(_)) => steer,
                _ => Steer::Idle,
            };
            let is_old = |press: &Press| matches!(press, Press::Turn(_) | Press::Button(..));
            OldControl::Person(steer, input.press.filter(is_old))
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_kit::{Dir, Input, Point, Tilt, vec2};

    use super::*;
    use crate::Step;

    #[test]
    fn an_old_game_gets_the_inputs_that_it_knows_and_no_others() {
        let tilt = Steer::Tilt(Tilt::new(vec2(1.0, 0.0)));
        let new = Input::new(tilt, Some(Press::Tap(Point::default()))).with_held(0, true);
        let inputs = [new, Press::Turn(Dir::Left).into()];
        let step = Step {
            controls: inputs.map(SeatControl::Person).into(),
            people: None,
        };

        let bytes = Call::run(&[step]).encode(1, &[]).unwrap();

        assert_eq!(bytes, [2, 1, 2, 0, 0, 0, 0, 0, 1, 0, 3, 0, 1]);
    }
}
