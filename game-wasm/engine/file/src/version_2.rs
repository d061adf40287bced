//! The calls that differ for a file of version 2. Its answers are those of version 3.

use serde::Serialize;

use crate::{Call, RoundSetup, ScenePlayer, SceneSetup};

/// The numbers of the two calls that have fewer fields in version 2.
const START: u8 = 0;
const DRAW: u8 = 4;

pub(crate) fn append(out: &mut Vec<u8>, call: &Call) {
    match call {
        Call::Start(setup) => crate::append(out, &(START, old_setup(setup))),
        Call::Draw(frame) => crate::append(out, &(DRAW, old_frame(frame))),
        _ => crate::append(out, call),
    }
}

fn old_setup(setup: &RoundSetup) -> impl Serialize {
    (setup.seats, setup.seed, &setup.teams, &setup.options)
}

fn old_frame(frame: &SceneSetup) -> impl Serialize {
    let player = |it: &ScenePlayer| (it.look, it.is_local, it.drift, it.team);
    let players = Vec::from_iter(frame.players.iter().map(player));
    let drifts = &frame.object_drifts;
    (frame.blend, frame.seconds, players, drifts, frame.lengths)
}
