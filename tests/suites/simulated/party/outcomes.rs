//! Finishing orders, winning and losing together, and the leader's options.

use parlor_kit::Outcome;
use parlor_party::{Catalog, Command, Phase, Replay};
use parlor_sim::internal::Sim;

use crate::formats::*;
use crate::taps::{ask, end_round};

fn laps(sim: &Sim, tab: usize) -> f32 {
    let round = sim.party(tab).round().state().unwrap();
    round.position(0).unwrap().y
}

#[test]
fn without_rounds_one_finishing_order_is_the_standings_whatever_the_points() {
    let mut sim = match_of(ONE_ROUND, 3);
    sim.page(0).input(0, Move::Score.into());

    end_round(&mut sim, 1, Move::Finish.into());

    assert_eq!(sim.party(0).phase(), Phase::Results(Outcome::Winner(1)));
    assert_eq!(sim.party(0).ranks(), [3, 1, 2]);
    assert_eq!(of_seats(&sim, |it| it.trophies), [0, 1, 0]);
}

#[test]
fn finishing_orders_rank_those_who_have_won_as_often() {
    let mut sim = match_of(OPTIONAL_TEAMS, 4);

    for winner in [2, 2, 2] {
        end_round(&mut sim, winner, Move::Finish.into());
    }

    assert_eq!(sim.party(0).ranks(), [3, 4, 1, 2]);
}

#[test]
fn everyone_gets_a_trophy_for_winning_together() {
    let mut sim = match_of(ONE_ROUND, 2);

    end_round(&mut sim, 1, Move::AllWin.into());

    assert_eq!(sim.party(0).phase(), Phase::Results(Outcome::AllWin));
    assert_eq!(of_seats(&sim, |it| it.trophies), [1, 1]);
}

#[test]
fn losing_together_ends_the_match_in_any_round() {
    let mut sim = match_of(OPTIONAL_TEAMS, 2);
    end_round(&mut sim, 1, Move::AllWin.into());
    assert_eq!(sim.party(0).current_match().round_number, 2);

    end_round(&mut sim, 1, Move::AllLose.into());

    assert_eq!(sim.party(0).phase(), Phase::Results(Outcome::AllLose));
    assert_eq!(of_seats(&sim, |it| it.trophies), [0, 0]);
}

#[test]
fn an_option_is_the_leaders_to_set_and_outlasts_the_host_and_is_in_the_replay() {
    let mut sim = lobby_of(ONE_ROUND, 3);
    ask(&mut sim, 0, &[Command::Option(0, 7)]);
    ask(&mut sim, 1, &[Command::Option(0, 2)]);
    assert!(sim.party(2).options().eq([7]));

    sim.close_tab(0);
    sim.run_for(1000);
    sim.open_tab(0);
    sim.run_for(2000);
    sim.start_match();
    sim.run_for(1000);
    assert_eq!([laps(&sim, 0), laps(&sim, 2)], [7.0; 2]);

    let saved = sim.page(2).replay().unwrap().to_bytes();
    let mut replay = Replay::from_bytes(&Catalog::of(FORMATS), &saved).unwrap();
    assert_eq!(replay.view(0.0).unwrap().position(0).unwrap().y, 7.0);
}

#[test]
fn a_value_that_is_out_of_range_or_was_for_another_game_gives_the_default() {
    for commands in [
        [Command::Option(0, 10), Command::Option(200, 5)],
        [Command::Option(0, 7), choose_format(OPTIONAL_TEAMS)],
    ] {
        let mut sim = lobby_of(ONE_ROUND, 2);
        ask(&mut sim, 0, &commands);

        sim.start_match();

        assert_eq!(laps(&sim, 1), 3.0);
    }
}

#[test]
fn a_new_version_with_other_options_does_not_get_the_old_values() {
    let mut sim = lobby_of(ONE_ROUND, 1);
    let version = Catalog::of(FORMATS).offered()[MORE_OPTIONS].choice();

    ask(
        &mut sim,
        0,
        &[Command::Option(0, 7), Command::Version(version)],
    );

    assert_eq!(Vec::from_iter(sim.party(0).options()), [1, 3]);
}
