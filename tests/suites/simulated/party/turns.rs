//! The clock of a game in turns, and when a bot moves.

use parlor_kit::Level;
use parlor_party::Command;
use parlor_sim::internal::Sim;

use crate::formats::*;
use crate::taps::ask;

fn moves(sim: &Sim) -> [u32; 2] {
    [0, 1].map(|seat| sim.party(0).points(seat))
}

#[test]
fn each_turn_has_the_whole_clock() {
    let mut sim = match_of(TURNS, 2);
    sim.run_for(2000);
    assert!(matches!(sim.party(1).turn(), Some((0, 175..=181))));

    sim.page(0).input(0, Move::Score.into());
    sim.run_for(100);

    assert!(matches!(sim.party(1).turn(), Some((1, 294..=300))));
}

#[test]
fn no_bot_moves_for_someone_who_looks_away_until_their_time_is_up() {
    let mut sim = match_of(TURNS, 2);
    sim.hide(1);
    sim.run_for(2000);
    sim.page(0).input(0, Move::Score.into());

    sim.run_for(TURN_MS - 200);
    assert_eq!(moves(&sim), [1, 0]);

    sim.run_for(400);
    assert_eq!(moves(&sim), [1, 1]);
}

#[test]
fn a_bot_moves_for_someone_who_is_there_and_too_slow() {
    let mut sim = match_of(TURNS, 2);

    sim.run_for(TURN_MS + 200);

    assert_eq!(moves(&sim), [1, 0]);
}

#[test]
fn a_bot_lets_the_last_move_be_seen_and_nobody_waits_for_someone_who_has_left() {
    let mut with_bot = lobby_of(TURNS, 1);
    ask(&mut with_bot, 0, &[Command::AddBot(Level::Hard)]);
    with_bot.start_match();
    let mut deserted = match_of(TURNS, 2);
    deserted.leave(1);

    for mut sim in [with_bot, deserted] {
        sim.page(0).input(0, Move::Score.into());
        sim.run_for(500);
        assert_eq!(moves(&sim), [1, 0]);
        sim.run_for(500);
        assert_eq!(moves(&sim), [1, 1]);
    }
}
