//! The match outlives its host.

use parlor_kit::Outcome;
use parlor_netcode::Phase;
use parlor_sim::lab::{Link, Sim};

use crate::taps::*;

/// Does `fault` to the host in each phase of an evening, and checks what the others see.
fn survives(fault: fn(&mut Sim), limit_ms: u64) -> Vec<Sim> {
    let check = |mut sim: Sim| {
        let before = standing(&sim, 2);
        let checkpoints: Vec<_> = sim.page(2).checkpoints().collect();

        let stall = stall_ms(&mut sim, 2, fault);

        assert!(stall <= limit_ms, "a stall of {stall} ms");
        assert_eq!(sim.tabs[2].room().unwrap().host, sim.tabs[1].id().unwrap());
        assert_eq!(standing(&sim, 2), before);
        let kept = sim.page(2).checkpoints().any(|c| checkpoints.contains(&c));
        assert!(kept || checkpoints.is_empty(), "the log was broken");
        sim
    };
    in_every_phase().map(check).collect()
}

fn comes_back_as_a_guest(mut sim: Sim) {
    sim.wake(0);
    sim.run_until(5000, "its return", |sim| sim.is_together(&[0, 1, 2]));
    assert_eq!(sim.host(), Some(1));
    assert_eq!(standing(&sim, 0), standing(&sim, 2));
}

#[test]
fn the_host_closes_its_tab() {
    survives(|sim| sim.close_tab(0), 250);
}

#[test]
fn the_host_leaves() {
    let mut sim = playing(3, loopback());
    let before = standing(&sim, 2);

    assert!(stall_ms(&mut sim, 2, |sim| sim.leave(0)) <= 250);

    assert_eq!(standing(&sim, 2), before);
    assert!(sim.party(2).is_covered(0));
}

#[test]
fn the_host_switches_tab() {
    let rooms = survives(|sim| sim.hide(0), 250);
    rooms.into_iter().for_each(comes_back_as_a_guest);
}

#[test]
fn the_host_freezes() {
    let rooms = survives(|sim| sim.freeze(0), 1200);
    rooms.into_iter().for_each(comes_back_as_a_guest);
}

#[test]
fn the_hosts_network_goes_silent() {
    let rooms = survives(|sim| sim.silence(0, 3000), 1200);
    rooms.into_iter().for_each(comes_back_as_a_guest);
}

#[test]
fn the_host_reloads() {
    let rooms = survives(|sim| sim.open_tab(0), 250);
    rooms.into_iter().for_each(comes_back_as_a_guest);
}

#[test]
fn the_match_runs_at_full_rate_with_every_tab_hidden() {
    let mut sim = playing(3, loopback());
    (0..3).for_each(|tab| sim.hide(tab));
    sim.run_for(1000);

    assert!(ticks_in(&mut sim, 2, 10_000).abs_diff(600) <= 4);
}

#[test]
fn ticks_that_a_deposed_host_sealed_count_for_nobody() {
    let mut sim = playing(3, Link::rtt_ms(40));
    let unbroken = sim.page(2).checkpoints().last().unwrap();

    sim.stall(0, 1200, 1200);
    sim.page(0).input(0, WIN);
    sim.run_for(300);
    assert!(matches!(sim.party(0).phase(), Phase::RoundOver(..)));
    sim.run_for(3000);

    assert!(sim.is_together(&[0, 1, 2]));
    assert_eq!(sim.party(0).phase(), Phase::Running);
    assert_eq!(sim.party(0).seats()[0].wins, 0);
    assert!(sim.page(2).checkpoints().any(|own| own == unbroken));
}

#[test]
fn inputs_count_once_whenever_the_host_goes() {
    for offset_ms in (0..260).step_by(13) {
        let mut sim = playing(3, Link::rtt_ms(100));
        sim.page(1).input(0, TAP);
        sim.page(2).input(0, TAP);

        sim.run_for(offset_ms);
        sim.cut(0, true);
        sim.run_for(2000);

        assert!(sim.is_together(&[0, 1, 2]));
        assert_eq!([1, 2].map(|seat| sim.party(0).points(seat)), [1, 1]);
    }
}

#[test]
fn the_round_ends_with_the_right_scores_when_each_host_in_turn_is_closed() {
    let mut sim = playing(4, Link::rtt_ms(60));
    for host in 0..3 {
        (host..4).for_each(|tab| sim.page(tab).input(0, TAP));
        sim.run_for(500);
        assert_eq!(sim.host(), Some(host));
        sim.close_tab(host);
        sim.run_for(500);
    }
    sim.page(3).input(0, WIN);
    sim.run_for(100);

    let party = sim.party(3);
    assert!(matches!(
        party.phase(),
        Phase::RoundOver(Outcome::Winner(3), _)
    ));
    assert_eq!([0, 1, 2, 3].map(|seat| party.points(seat)), [1, 2, 3, 3]);
}

#[test]
fn a_newcomer_gets_the_match_from_a_host_who_did_not_start_it() {
    let mut sim = playing(2, Link::rtt_ms(60));
    sim.leave(0);
    sim.run_for(1000);

    let newcomer = sim.join(Link::rtt_ms(60));
    sim.run_for(2000);

    assert_eq!(standing(&sim, newcomer), standing(&sim, 1));
    let checkpoint = sim.page(newcomer).checkpoints().next().unwrap();
    assert!(sim.page(1).checkpoints().any(|own| own == checkpoint));
}

#[test]
fn a_newcomer_asks_again_when_the_host_leaves_before_answering() {
    for offset_ms in (100..500).step_by(40) {
        let mut sim = playing(2, Link::rtt_ms(100));
        let newcomer = sim.join(Link::rtt_ms(100));

        sim.run_for(offset_ms);
        sim.cut(0, true);
        sim.close_tab(0);

        sim.run_until(2000, "a snapshot", |sim| sim.is_together(&[1, newcomer]));
        assert_eq!(sim.party(newcomer).phase(), Phase::Running);
    }
}

#[test]
fn a_sleeper_brings_the_match_back_to_a_blank_lobby() {
    let mut sim = playing(2, loopback());
    let before = standing(&sim, 1);
    sim.freeze(1);
    sim.open_tab(0);
    sim.run_for(3000);
    assert_eq!(sim.party(0).phase(), Phase::Lobby);

    sim.wake(1);
    sim.run_for(3000);

    assert_eq!(standing(&sim, 0), before);
}

#[test]
fn a_sleeper_cannot_undo_a_party_that_has_moved_on() {
    let mut sim = playing(2, loopback());
    sim.freeze(1);
    sim.open_tab(0);
    sim.run_for(3000);
    sim.page(0).command(parlor_netcode::Command::Rounds(7));
    sim.run_for(100);

    sim.wake(1);
    sim.run_for(3000);

    assert_eq!(sim.party(1).rounds_to_win(), 7);
}
