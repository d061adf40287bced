//! Picking sides, the bots that fill them, and what a team wins.

use std::collections::BTreeSet;

use parlor_kit::{Level, Outcome, Rng, Team};
use parlor_party::{Action, Catalog, Change, Command, Owner, Party, Phase};
use parlor_sim::internal::Sim;

use crate::formats::*;
use crate::taps::{ask, end_round, loopback};

/// Each team's players: a person by their tab, and a bot as `b`.
fn sides(sim: &Sim) -> String {
    let party = sim.party(0);
    let sign = |seat| {
        let mut tabs = sim.tabs.iter();
        let tab = tabs.position(|tab| party.seats().index_of(tab.id().unwrap(), 0) == Some(seat));
        tab.map_or("b".into(), |tab| tab.to_string())
    };
    let side = |team| {
        let mut signs = Vec::from_iter(party.lineup().members(team).map(sign));
        signs.sort();
        String::from_iter(signs)
    };
    Vec::from_iter(party.lineup().teams().map(side)).join(" ")
}

#[test]
fn a_bot_fills_the_short_side_and_makes_way_for_whoever_comes() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 1);
    assert_eq!(sides(&sim), "0 b");

    for expected in ["0 1", "02 1b", "02 13"] {
        sim.join(loopback());
        sim.run_for(1500);
        assert_eq!(sides(&sim), expected);
    }
}

#[test]
fn friends_can_take_one_side_against_bots_and_the_game_is_told_so() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 2);

    ask(&mut sim, 1, &[Command::JoinTeam(0, BLUE)]);
    assert_eq!(sides(&sim), "01 bb");

    sim.start_match();
    let round = sim.party(1).round().state().unwrap();
    let teams = [0, 1, 2, 3].map(|seat| round.position(seat).unwrap().x);
    assert_eq!(teams, [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn only_the_leader_moves_others_or_changes_a_side_that_is_full_of_people() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 4);
    let look = sim.party(0).seats()[1].look().number() as u8;
    let (swap, before) = (Command::MoveToTeam(look, BLUE), sides(&sim));

    let others = [Command::JoinTeam(0, BLUE), swap, Command::ShuffleTeams];
    ask(&mut sim, 1, &others);
    assert_eq!((&*before, sides(&sim)), ("02 13", before.clone()));

    ask(&mut sim, 0, &[swap]);
    assert_eq!(sides(&sim), "01 23");
}

#[test]
fn the_leader_can_have_uneven_sides_and_balance_evens_them_out() {
    let mut sim = lobby_of(OPTIONAL_TEAMS, 3);
    assert_eq!(sides(&sim), "");
    ask(&mut sim, 0, &[Command::PlayInTeams(true)]);
    ask(&mut sim, 1, &[Command::JoinTeam(0, BLUE)]);
    assert_eq!(sides(&sim), "012 bbb");

    let look = sim.party(0).seats()[5].look().number() as u8;
    ask(&mut sim, 0, &[Command::RemoveBot(look)]);
    assert_eq!(sides(&sim), "012 bb");

    ask(&mut sim, 0, &[Command::BalanceTeams]);
    assert_eq!(sides(&sim), "012 bbb");
}

#[test]
fn shuffling_reaches_every_even_split() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 4);
    let shuffled = |_| {
        ask(&mut sim, 0, &[Command::ShuffleTeams]);
        sides(&sim)
    };

    let splits = BTreeSet::from_iter((0..40).map(shuffled));

    let all = ["01 23", "02 13", "03 12", "12 03", "13 02", "23 01"];
    assert_eq!(Vec::from_iter(splits), all);
}

#[test]
fn filler_bots_leave_with_the_teams() {
    let mut sim = lobby_of(THREE_TEAMS, 1);
    assert_eq!(sides(&sim), "0 b b");

    ask(&mut sim, 0, &[choose_format(ONE_ROUND)]);

    assert_eq!(sim.party(0).seats().len(), 1);
}

#[test]
fn one_players_win_is_the_teams_and_so_are_the_ranks_and_trophies() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 4);
    ask(&mut sim, 0, &[Command::Rounds(2)]);
    sim.start_match();
    sim.page(0).input(0, Move::Score.into());

    for winner in [1, 2, 3] {
        end_round(&mut sim, winner, Move::Win.into());
    }

    assert_eq!(sim.party(2).phase(), Phase::Results(Outcome::Team(ORANGE)));
    assert_eq!(sim.party(2).ranks(), [2, 1, 2, 1]);
    let tallies = of_seats(&sim, |it| (it.wins, it.trophies));
    assert_eq!(tallies, [(1, 0), (2, 1), (1, 0), (2, 1)]);
}

#[test]
fn a_finishing_order_is_a_win_for_the_team_that_has_all_the_firsts() {
    let mut sim = match_of(ALWAYS_TEAMS, 4);

    end_round(&mut sim, 1, Move::Finish.into());
    end_round(&mut sim, 3, Move::FinishAsTeam.into());

    assert_eq!(of_seats(&sim, |it| it.wins), [0, 2, 0, 2]);
}

#[test]
fn a_filler_keeps_its_level_when_the_sides_change() {
    let mut sim = lobby_of(ALWAYS_TEAMS, 1);
    ask(&mut sim, 0, &[Command::BotLevel(1, Level::Hard)]);

    for change in [Command::JoinTeam(0, ORANGE), Command::ShuffleTeams] {
        ask(&mut sim, 0, &[change]);

        assert_eq!(sim.party(0).seats()[1].owner, Owner::Bot(Level::Hard));
    }
}

#[test]
fn a_latecomer_takes_a_bots_side_and_shares_its_wins() {
    let mut sim = match_of(ALWAYS_TEAMS, 3);
    end_round(&mut sim, 1, Move::Win.into());
    sim.join(loopback());
    sim.run_for(1500);
    ask(&mut sim, 0, &[Command::JoinTeam(0, ORANGE)]);

    end_round(&mut sim, 1, Move::Win.into());

    assert_eq!(sides(&sim), "02 13");
    assert_eq!(of_seats(&sim, |it| it.wins), [0, 2, 0, 2]);
}

#[test]
fn no_run_of_commands_and_arrivals_leaves_a_team_empty_or_the_party_invalid() {
    for seed in 0..300 {
        let (mut party, mut rng) = (Party::new(&Catalog::of(FORMATS), "B", 0), Rng::new(seed));
        let mut history = Vec::new();
        for _ in 0..60 {
            let [kind, person, number] = [15, 5, 8].map(|bound| rng.below(bound) as u8);
            let team = Team::new(rng.below(4) as usize);
            let ask = |command| Change::Act(person, Action::Command(command));
            let change = match kind {
                0..=2 => Change::Join(number.into(), String::new()),
                3 => Change::Leave {
                    person,
                    keeps_seats: number < 4,
                },
                4 => ask(choose_format(usize::from(number % 4))),
                5 => ask(Command::PlayInTeams(number < 6)),
                6 => ask(Command::JoinTeam(number % 2, team)),
                7 => ask(Command::MoveToTeam(number, team)),
                8 => ask(Command::AddBot(Level::Easy)),
                9 => ask(Command::RemoveBot(number)),
                10 => ask(Command::LocalPlayers(number)),
                11 => ask([Command::ShuffleTeams, Command::BalanceTeams][usize::from(number % 2)]),
                12 => ask(Command::Start),
                13 => Change::Begin,
                _ => Change::Fail,
            };
            history.push(change.clone());
            party.advance(&[change]);

            let is_empty = |team| party.lineup().members(team).next().is_none();
            assert!(party.is_valid(), "{history:?}");
            assert!(!party.lineup().teams().any(is_empty), "{history:?}");
        }
    }
}
