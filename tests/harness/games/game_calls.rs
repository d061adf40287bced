//! The calls that a page makes into a built-in game through a round, to make again in a browser.

use data_encoding::BASE64;
use parlor_file::{
    Call, Report, RoundSetup, ScenePlayer, SceneSetup, SeatControl, Step, VERSION, guest,
};
use parlor_games::{GAMES, for_each_game};
use parlor_kit::{Game, Level, MAX_SEATS, Team};
use serde_json::Value;

/// The most that a page predicts, which is its costliest call.
const TICKS_A_CALL: u8 = 36;

/// Defines `bytes(base64)`, and `open(file)`, which gives a function that makes a call into that
/// file and returns the answer. That function's `exports` are the instance's.
pub const OPEN_GAME_SCRIPT: &str = "
    const bytes = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
    const open = async (file) => {
        const { exports } = (await WebAssembly.instantiate(bytes(file))).instance;
        const address = exports.parlor_open(0);
        let buffer = new Uint8Array();
        const view = () => buffer.length ? buffer : (buffer = new Uint8Array(exports.memory.buffer, address));
        const answer = (call) => {
            view().set(call);
            const length = exports.parlor_call(call.length);
            return view().subarray(0, length);
        };
        return Object.assign(answer, { exports });
    };";

/// The calls for one round between eight hard bots, as a list of base64 texts.
pub fn calls_of_a_round(game: &str, seed: u64) -> Vec<Value> {
    let index = GAMES.iter().position(|it| *it == game);
    let record = for_each_game!(record)[index.expect("a built-in game")];
    Vec::from_iter(record(seed).iter().map(|it| BASE64.encode(it).into()))
}

fn record<G: Game>(seed: u64) -> Vec<Vec<u8>> {
    let (mut answerer, mut calls) = (guest::answerer::<G>(), Vec::new());
    let mut call = |call: Call, states: &[&[u8]]| {
        let (call, mut answer) = (call.encode(VERSION, states), Vec::new());
        answerer(&call, &mut answer);
        calls.push(call);
        answer
    };
    let report = |answer| Report::read(answer, MAX_SEATS).unwrap();
    let teams = G::ABOUT.teams.filter(|it| !it.is_optional);
    let team = |seat: usize| Some(Team::new(seat % teams?.count));
    let setup = RoundSetup {
        seats: MAX_SEATS as u8,
        seed,
        teams: (0..MAX_SEATS).filter_map(team).collect(),
        ..RoundSetup::default()
    };
    let step = Step {
        controls: vec![SeatControl::Bot(Level::Hard); MAX_SEATS],
        people: None,
    };
    let player = |seat: usize| ScenePlayer {
        look: seat as u8,
        team: team(seat),
        ..ScenePlayer::default()
    };

    let mut latest = report(call(Call::Start(setup), &[]));
    call(Call::DrawFloor, &[latest.state()]);
    while latest.outcome().is_none() {
        let run = Call::Run(vec![(step.clone(), TICKS_A_CALL)]);
        latest = report(call(run, &[latest.state()]));
        let frame = SceneSetup {
            blend: 0.5,
            seconds: 0.0,
            is_big_screen: true,
            players: (0..MAX_SEATS).map(player).collect(),
            object_drifts: Vec::new(),
            lengths: [latest.state().len(); 2],
        };
        call(Call::Draw(frame), &[latest.state(); 3]);
    }
    calls
}
