//! Guests come and go, and nobody else feels it.

use parlor_netcode::{ConnectionState, DropReason, Trouble};
use parlor_party::{Command, Phase};
use parlor_sim::internal::{Link, Sim};

use crate::taps::*;

/// Two chunks apart, with a frame's delay at each end.
const NO_STALL_MS: u64 = 70;

/// A tab's seat, in the party that `viewer` holds.
fn seat_of(sim: &Sim, tab: usize, viewer: usize) -> &parlor_party::Seat {
    let seats = sim.party(viewer).seats();
    &seats[seats.index_of(sim.tabs[tab].id().unwrap(), 0).unwrap()]
}

fn after_a_trophy_for_tab_1() -> Sim {
    let mut sim = Sim::lobby(GAMES, 3, loopback(), 1);
    sim.page(0).command(Command::Rounds(1));
    sim.start_match();
    win_round(&mut sim, 1);
    sim
}

#[test]
fn a_bot_covers_for_a_guest_until_it_is_back() {
    let mut sim = playing(3, loopback());
    let moved = |sim: &mut Sim| sim.page(2).view().unwrap().position(1).unwrap().y;

    assert!(stall_ms(&mut sim, 2, |sim| sim.silence(1, 3500)) <= NO_STALL_MS);
    assert!(sim.party(2).is_covered(1));
    assert!(moved(&mut sim) > 100.0);

    sim.run_until(5000, "its return", |sim| sim.is_together(&[0, 1, 2]));
    sim.run_for(100);
    let left_at = moved(&mut sim);
    sim.run_for(500);
    assert!(!sim.party(2).is_covered(1));
    assert_eq!(moved(&mut sim), left_at);
}

#[test]
fn a_guest_that_closes_its_tab_has_its_place_and_score_a_minute_later() {
    for mut sim in in_every_phase() {
        let (before, id) = (standing(&sim, 1), sim.tabs[1].id());

        assert!(stall_ms(&mut sim, 2, |sim| sim.close_tab(1)) <= NO_STALL_MS);
        sim.run_for(56_000);
        sim.open_tab(1);
        sim.run_until(1000, "its return", |sim| sim.is_together(&[0, 1, 2]));

        assert_eq!((standing(&sim, 1), sim.tabs[1].id()), (before, id));
    }
}

#[test]
fn a_guest_can_drop_at_any_offset() {
    for offset_ms in 0..34 {
        let mut sim = playing(3, Link::rtt_ms(20));
        sim.page(1).input(0, TAP);
        sim.run_for(offset_ms);

        sim.cut(1, offset_ms % 2 == 0);
        sim.run_for(1000);

        assert!(sim.is_together(&[0, 1, 2]));
        assert_eq!(standing(&sim, 1), standing(&sim, 2));
        assert!(sim.party(1).points(1) <= 1);
    }
}

#[test]
fn a_reconnection_past_the_old_socket_takes_the_same_place_at_the_first_try() {
    let mut sim = playing(2, loopback());
    let id = sim.tabs[1].id();

    sim.cut(1, false);
    sim.run_for(200);

    assert_eq!(sim.page(1).connection(), ConnectionState::Online);
    assert_eq!(sim.tabs[1].id(), id);
    assert_eq!(sim.page(0).room().unwrap().members.len(), 2);
}

#[test]
fn a_latecomer_watches_and_plays_from_the_next_round() {
    let mut sim = playing(2, Link::rtt_ms(150));

    let late = sim.join(Link::rtt_ms(150));
    sim.run_until(2000, "a view", |sim| sim.tabs[late].party().is_some());
    assert_eq!(sim.page(late).view().unwrap().phase, Phase::Running);
    assert_eq!(sim.party(late).seats().len(), 2);

    win_round(&mut sim, 0);
    sim.run_for(500);
    sim.page(late).input(0, TAP);
    sim.run_for(500);
    assert_eq!(sim.party(0).points(2), 1);
}

#[test]
fn a_guest_hidden_for_ten_minutes_is_current_within_a_second() {
    let mut sim = playing(3, loopback());
    sim.play_at_random(2, 2);
    sim.hide(1);
    sim.tabs[2].longest_stall_ms = 0;
    sim.run_for(600_000);

    sim.wake(1);
    sim.run_until(1000, "its return", |sim| sim.is_together(&[0, 1, 2]));

    assert!(sim.tabs[2].longest_stall_ms <= NO_STALL_MS);
    assert!(sim.party(0).tick() - sim.party(1).tick() <= 4);
}

#[test]
fn a_corrupted_state_is_noticed_repaired_and_counted() {
    for mut sim in in_every_phase() {
        sim.corrupt(1);
        sim.run_for(2000);

        let desyncs = [0, 1, 2].map(|tab| sim.page(tab).stats().desyncs);
        assert_eq!(desyncs, [0, 1, 0]);
        let checkpoint = sim.page(1).checkpoints().next().unwrap();
        assert!(sim.page(0).checkpoints().any(|own| own == checkpoint));
    }
}

#[test]
fn a_newcomer_with_another_build_is_told_so_and_disturbs_nobody() {
    let mut sim = playing(2, loopback());
    let newcomer = sim.join(loopback());

    assert!(stall_ms(&mut sim, 1, |sim| sim.open_other_build(newcomer)) <= NO_STALL_MS);

    assert_eq!(sim.page(newcomer).trouble(), Some(&Trouble::OtherBuild));
    assert!(sim.tabs[newcomer].party().is_none());
    assert_eq!(sim.party(0).people().len(), 2);
}

#[test]
fn a_player_whose_place_is_freed_gets_their_seat_and_trophies_back_in_a_locked_room() {
    for restarts in [false, true] {
        let mut sim = Sim::lobby(GAMES, 5, loopback(), 1);
        sim.page(0).command(Command::Rounds(1));
        sim.start_match();
        win_round(&mut sim, 1);
        sim.page(0).command(Command::Rounds(3));
        sim.start_match();
        win_round(&mut sim, 1);
        lock(&mut sim, 0);

        sim.close_tab(1);
        sim.run_for(63_000);
        assert_eq!(sim.tabs[0].room().unwrap().members.len(), 4);
        win_round(&mut sim, 0);
        if restarts {
            sim.kill_relay();
            sim.start_relay();
            sim.freeze(0);
            sim.run_for(2000);
        }
        sim.open_tab(1);
        sim.run_until(2000, "its return", |sim| sim.is_together(&[1, 2]));

        let seat = seat_of(&sim, 1, 1);
        assert_eq!((seat.look().number(), seat.wins, seat.trophies), (1, 1, 1));
    }
}

#[test]
fn trophies_wait_for_someone_who_leaves_between_matches() {
    let mut sim = after_a_trophy_for_tab_1();

    sim.leave(1);
    sim.page(0).command(Command::Lobby);
    sim.run_for(500);
    assert_eq!(sim.party(0).seats().len(), 2);
    sim.open_tab(1);
    sim.run_for(500);

    assert_eq!(sim.party(0).seats()[2].trophies, 1);
}

#[test]
fn someone_who_quits_a_match_and_returns_has_their_trophies_and_none_of_its_wins() {
    let mut sim = after_a_trophy_for_tab_1();
    sim.page(0).command(Command::Rounds(3));
    sim.start_match();
    win_round(&mut sim, 1);

    sim.leave(1);
    sim.run_for(500);
    sim.open_tab(1);
    sim.run_for(500);
    win_round(&mut sim, 0);

    let (party, seat) = (sim.party(0), seat_of(&sim, 1, 0));
    assert_eq!((party.seats().len(), seat.wins, seat.trophies), (3, 0, 1));
}

#[test]
fn a_page_that_reloads_knows_the_name_of_a_player_whose_place_has_been_freed() {
    let mut sim = playing(3, loopback());
    sim.page(1).set_profile("Zoë".into(), None);
    sim.run_for(200);

    sim.close_tab(1);
    sim.run_for(63_000);
    assert_eq!(sim.party(0).people().len(), 2);
    sim.open_tab(2);
    sim.run_for(1000);

    for tab in [0, 2] {
        let names = sim
            .party(tab)
            .lineup()
            .names()
            .into_iter()
            .map(|(_, name)| name);
        assert_eq!(Vec::from_iter(names), ["Tab 0", "Zoë", "Tab 2"]);
    }
}

#[test]
fn a_gap_in_the_log_is_noticed_before_it_can_cause_a_desync() {
    let mut sim = playing(2, loopback());

    sim.lose_chunk(1);
    sim.run_for(1000);

    let stats = sim.page(1).stats();
    assert_eq!((stats.last_drop, stats.desyncs), (Some(DropReason::Gap), 0));
    assert!(sim.is_together(&[0, 1]));
}
