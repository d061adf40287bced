//! The course of a party: seats, bots, rounds and scores.

use parlor_kit::{Level, Outcome};
use parlor_party::{Command, NextSeat, Owner, Phase};
use parlor_sim::internal::{Sim, games};
use parlor_wire::Settings;

use crate::taps::*;

fn lobby(people: usize) -> Sim {
    Sim::lobby(GAMES, people, loopback(), 1)
}

fn owners(sim: &Sim) -> Vec<Owner> {
    let party = sim.party(sim.host().unwrap());
    party.seats().iter().map(|seat| seat.owner).collect()
}

fn player(sim: &Sim, tab: usize, local: u8) -> Owner {
    Owner::Person(sim.tabs[tab].id().unwrap(), local)
}

fn make_public(sim: &mut Sim) {
    let settings = sim.page(0).room().unwrap().settings.clone();
    sim.page(0).configure(Settings {
        public: true,
        ..settings
    });
}

#[test]
fn only_the_leader_changes_the_rules_and_starts() {
    let mut sim = lobby(2);
    let commands = [Command::Rounds(5), choose(1), Command::Start];
    let rules = |sim: &Sim| (sim.party(0).choices().rounds_to_win, sim.party(0).game());

    ask(&mut sim, 1, &commands);
    assert_eq!((rules(&sim), sim.party(0).phase()), ((3, 0), Phase::Lobby));

    let heir = sim.tabs[1].id().unwrap();
    sim.page(0).promote(heir);
    sim.run_for(100);
    ask(&mut sim, 1, &commands);
    assert_eq!(rules(&sim), (5, 1));
    assert!(sim.party(0).phase().is_playing());
    assert_eq!(sim.page(0).room().unwrap().settings.game, "Duel");
}

#[test]
fn a_match_needs_enough_players() {
    let mut sim = lobby(1);

    ask(&mut sim, 0, &[Command::Start]);
    assert_eq!(sim.party(0).phase(), Phase::Lobby);

    ask(&mut sim, 0, &[Command::AddBot(Level::Easy), Command::Start]);
    assert!(sim.party(0).phase().is_playing());
}

#[test]
fn the_leader_adds_changes_and_removes_bots_up_to_the_seats() {
    let mut sim = lobby(1);
    ask(&mut sim, 0, &[Command::AddBot(Level::Easy); 5]);
    assert_eq!(owners(&sim).len(), 4);

    let changes = [Command::RemoveBot(1), Command::BotLevel(3, Level::Hard)];
    ask(&mut sim, 0, &changes);
    ask(&mut sim, 0, &[Command::RemoveBot(0)]);

    let (easy, hard) = (Owner::Bot(Level::Easy), Owner::Bot(Level::Hard));
    assert_eq!(owners(&sim), [player(&sim, 0, 0), easy, hard]);
}

#[test]
fn a_person_takes_a_bots_seat_between_matches() {
    let mut sim = lobby(1);
    ask(&mut sim, 0, &[Command::AddBot(Level::Easy); 3]);

    let friend = sim.join(loopback());
    sim.run_for(500);

    assert_eq!(owners(&sim).len(), 4);
    assert!(owners(&sim).contains(&player(&sim, friend, 0)));
}

#[test]
fn a_member_beyond_the_seats_watches_until_one_is_free() {
    let mut sim = playing(5, loopback());
    assert!(!owners(&sim).contains(&player(&sim, 4, 0)));

    sim.leave(2);
    sim.run_for(500);
    assert_eq!(owners(&sim)[2], Owner::Bot(Level::Normal));
    win_round(&mut sim, 0);

    assert!(owners(&sim).contains(&player(&sim, 4, 0)));
    assert_eq!(sim.party(0).seats()[0].wins, 1);
}

#[test]
fn players_on_one_device_each_have_their_own_seat_and_no_other() {
    let mut sim = lobby(2);
    ask(&mut sim, 1, &[Command::LocalPlayers(4)]);
    sim.start_match();

    for (local, taps) in [(0, 1), (1, 2), (2, 3), (3, 4), (200, 5)] {
        (0..taps).for_each(|_| sim.page(1).input(local, TAP));
    }
    sim.run_for(1000);

    assert_eq!([0, 1, 2, 3].map(|s| sim.party(0).points(s)), [0, 1, 2, 3]);
}

#[test]
fn a_match_goes_to_whoever_first_wins_enough_rounds() {
    let mut sim = playing(3, loopback());
    sim.page(0).input(0, TAP);
    sim.run_for(100);
    for winner in [1, 2, 1, 0] {
        win_round(&mut sim, winner);
    }
    end_round(&mut sim, 0, DRAW);
    assert_eq!(
        (
            sim.party(0).current_match().round_number,
            sim.party(0).phase()
        ),
        (6, Phase::Running)
    );

    win_round(&mut sim, 1);

    assert_eq!(sim.party(2).phase(), Phase::Results(Outcome::Winner(1)));
    assert_eq!(sim.party(2).ranks(), [2, 1, 3], "points break ties");
}

#[test]
fn a_match_of_nothing_but_draws_ends() {
    let mut sim = playing(2, loopback());
    (0..5).for_each(|_| end_round(&mut sim, 0, DRAW));
    assert_eq!(sim.party(1).phase(), Phase::Results(Outcome::Draw));
    assert!(sim.party(1).standings().is_ended_by_draws());
}

#[test]
fn after_five_draws_whoever_tops_the_standings_has_won() {
    let mut sim = playing(2, loopback());
    sim.page(1).input(0, TAP);
    sim.run_for(200);

    (0..5).for_each(|_| end_round(&mut sim, 0, DRAW));

    assert_eq!(sim.party(0).ranks(), [2, 1]);
    assert_eq!(sim.party(0).phase(), Phase::Results(Outcome::Winner(1)));
}

#[test]
fn the_evenings_score_runs_on_through_rematches_and_other_games() {
    let mut sim = lobby(2);
    ask(&mut sim, 0, &[Command::Rounds(1)]);
    for (game, winner) in [(0, 1), (0, 0), (1, 1)] {
        ask(&mut sim, 0, &[choose(game)]);
        sim.start_match();
        assert_eq!(sim.party(1).seats()[1].wins, 0);
        win_round(&mut sim, winner);
    }
    let trophies: Vec<_> = sim.party(1).seats().iter().map(|s| s.trophies).collect();
    assert_eq!(trophies, [1, 2]);
}

#[test]
fn the_rules_cannot_change_during_a_match() {
    let mut sim = playing(2, loopback());
    let before = standing(&sim, 1);

    let bot = Command::AddBot(Level::Hard);
    ask(
        &mut sim,
        0,
        &[choose(1), Command::Rounds(1), bot, Command::Start],
    );

    assert_eq!(standing(&sim, 1), before);
}

#[test]
fn a_command_given_without_a_connection_takes_effect_once() {
    let mut sim = lobby(2);
    sim.silence(0, 2000);

    ask(&mut sim, 0, &[Command::AddBot(Level::Easy)]);
    sim.run_for(8000);

    assert_eq!(sim.party(1).seats().len(), 3);
}

#[test]
fn a_public_room_counts_down_once_two_people_are_there() {
    let mut sim = lobby(1);
    make_public(&mut sim);
    sim.run_for(20_000);
    assert_eq!(sim.party(0).starts_in(), None);

    let stranger = sim.join(loopback());
    sim.run_for(1000);
    assert!(sim.party(stranger).starts_in().is_some());

    sim.run_for(14_500);
    assert!(sim.party(stranger).phase().is_playing());
}

#[test]
fn a_public_room_starts_as_soon_as_it_is_full() {
    let mut sim = lobby(3);
    make_public(&mut sim);

    sim.join(loopback());
    sim.run_for(500);

    assert!(sim.party(0).phase().is_playing());
}

#[test]
fn a_public_room_starts_for_a_stranger_while_the_one_who_waited_is_in_another_tab() {
    let mut sim = lobby(1);
    make_public(&mut sim);
    sim.hide(0);
    sim.run_for(20_000);

    let stranger = sim.join(loopback());
    sim.run_for(16_000);

    assert!(sim.party(stranger).phase().is_playing());
    assert!(sim.party(stranger).is_covered(0));
}

#[test]
fn a_match_ended_in_a_full_public_room_leads_to_its_lobby() {
    let mut sim = lobby(4);
    make_public(&mut sim);
    sim.run_for(5000);
    assert_eq!(sim.party(1).phase(), Phase::Running);

    ask(&mut sim, 0, &[Command::Lobby, choose(1)]);
    sim.run_for(14_000);
    assert_eq!(sim.party(1).phase(), Phase::Lobby);

    sim.run_for(1000);
    assert!(sim.party(1).phase().is_playing());
}

#[test]
fn bots_give_latecomers_their_seats_as_promised() {
    let mut sim = lobby(1);
    ask(&mut sim, 0, &[Command::AddBot(Level::Easy); 3]);
    sim.start_match();
    let late = [(); 4].map(|()| {
        let tab = sim.join(loopback());
        sim.run_for(300);
        sim.tabs[tab].id().unwrap()
    });
    let promises = late.map(|id| sim.party(0).next_seat(id));
    let next_round = NextSeat::NextRound;
    assert_eq!(
        promises,
        [next_round, next_round, next_round, NextSeat::WhenFree]
    );

    win_round(&mut sim, 0);

    let is_seated = late.map(|id| sim.party(0).seats().index_of(id, 0).is_some());
    assert_eq!(is_seated, [true, true, true, false]);
    assert_eq!(sim.party(0).seats()[0].wins, 1);
}

#[test]
fn a_latecomer_is_promised_no_round_that_may_never_come() {
    let mut lone = Sim::playing(games::<parlor_games::Snake>(), 1, loopback(), 1);
    let mut match_point = lobby(2);
    ask(&mut match_point, 0, &[Command::Rounds(1)]);
    match_point.start_match();

    let promises = [&mut lone, &mut match_point].map(|sim| {
        let late = sim.join(loopback());
        sim.run_for(200);
        sim.party(late).next_seat(sim.tabs[late].id().unwrap())
    });

    assert_eq!(promises, [NextSeat::NextMatch, NextSeat::NextRoundOrMatch]);
}

#[test]
fn a_seat_remembers_that_a_bot_has_played_it_until_the_match_is_over() {
    let mut sim = playing(2, loopback());
    let covered =
        |sim: &Sim| [0, 1].map(|seat| sim.party(0).seats()[seat].total_before_cover.is_some());
    sim.hide(1);
    sim.run_for(1000);
    sim.wake(1);
    sim.run_for(1000);
    assert_eq!(covered(&sim), [false, true]);

    ask(&mut sim, 0, &[Command::Lobby, Command::Start]);
    assert_eq!(covered(&sim), [false, false]);
}

#[test]
fn a_seat_remembers_the_total_from_before_a_bot_first_played_it() {
    let mut sim = playing(2, loopback());
    for tab in [0, 1, 1] {
        sim.page(tab).input(0, TAP);
    }
    sim.run_for(500);

    for _ in 0..2 {
        sim.close_tab(1);
        sim.run_for(2000);
        sim.open_tab(1);
        sim.run_for(1000);
        sim.page(1).input(0, TAP);
        sim.run_for(500);
    }

    let party = sim.party(1);
    assert_eq!(party.standings().total_points(), 5);
    assert_eq!(party.seats()[1].total_before_cover, Some(3));
}

/// A public room of three at its results, which is counting down to a rematch.
fn public_results() -> Sim {
    let mut sim = lobby(3);
    ask(&mut sim, 0, &[Command::Rounds(1)]);
    sim.start_match();
    make_public(&mut sim);
    win_round(&mut sim, 0);
    assert!(sim.party(0).starts_in().is_some());
    sim
}

#[test]
fn a_public_room_counts_down_to_a_rematch_only_while_two_people_are_present() {
    for go in [Sim::leave, Sim::close_tab, Sim::sleep] {
        let mut sim = public_results();
        go(&mut sim, 2);
        sim.run_for(2000);
        assert!(sim.party(0).starts_in().is_some());

        go(&mut sim, 1);
        sim.run_for(20_000);

        assert_eq!(sim.party(0).phase(), Phase::Results(Outcome::Winner(0)));
        assert_eq!(sim.party(0).starts_in(), None);
    }
}

#[test]
fn a_leader_in_another_tab_keeps_nobody_at_the_results_who_is_ready_or_new() {
    for is_new in [false, true] {
        let mut sim = public_results();
        (0..2).for_each(|tab| sim.hide(tab));
        if is_new {
            sim.hide(2);
            sim.join(loopback());
        } else {
            ask(&mut sim, 2, &[Command::Ready(true)]);
        }

        sim.run_for(16_000);

        assert!(sim.party(0).phase().is_playing());
    }
}
