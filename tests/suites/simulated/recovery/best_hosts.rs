//! Which of several fit members hosts, and when that changes.

use parlor_party::Phase;
use parlor_sim::internal::{Cause, Link, Sim};

use crate::taps::{GAMES, TAP, WIN, playing};

/// Long enough for a change of link to fill the samples.
const SETTLE_MS: u64 = 15_000;

fn good() -> Link {
    Link::rtt_ms(20).with_udp()
}

#[test]
fn in_the_lobby_a_host_with_a_slow_link_a_lossy_one_or_a_slow_device_hands_over_to_the_best() {
    let slow = Link::rtt_ms(120).with_udp();
    for (link, hertz) in [
        (slow, 60.0),
        (good().with_loss_percent(12), 60.0),
        (good(), 15.0),
    ] {
        let mut sim = Sim::lobby(GAMES, 3, good(), 1);
        sim.set_link(0, link);
        sim.tabs[0].frame_ms = 1000.0 / hertz;
        sim.set_link(1, Link::rtt_ms(100).with_udp());

        sim.run_for(2 * SETTLE_MS);

        assert_eq!(sim.host(), Some(2), "{link:?} at {hertz} Hz");
    }
}

#[test]
fn members_who_are_much_alike_never_swap() {
    let link = Link::rtt_ms(60).with_jitter_ms(20).with_udp();
    let mut sim = Sim::lobby(GAMES, 6, link.with_loss_percent(1), 1);
    let epoch = sim.tabs[0].epoch();

    sim.stall(0, 600, 600);
    sim.run_for(120_000);

    assert_eq!(sim.tabs[0].epoch(), epoch);
}

#[test]
fn a_poor_host_finishes_the_round_and_then_hands_over() {
    let mut sim = playing(2, good());
    sim.set_link(0, Link::rtt_ms(150).with_udp());
    sim.run_for(SETTLE_MS);
    assert_eq!(sim.host(), Some(0));

    sim.page(1).input(0, WIN);
    sim.run_until(2000, "a new host", |sim| sim.host() == Some(1));

    assert!(matches!(sim.party(1).phase(), Phase::RoundOver(..)));
}

#[test]
fn a_really_bad_host_hands_over_in_the_round() {
    let mut sim = playing(2, good());

    sim.set_link(0, Link::rtt_ms(300).with_udp());
    sim.run_for(SETTLE_MS);

    assert_eq!(
        (sim.host(), sim.party(1).phase()),
        (Some(1), Phase::Running)
    );
}

/// This is how two honest pages can show different hashes for one tick, with no fault and no desync.
#[test]
fn a_host_that_has_yet_to_hear_of_its_handover_differs_only_after_its_accepted_tick() {
    let mut differences = 0;
    for offset_ms in (0..500).step_by(100) {
        let mut sim = playing(2, good());
        sim.run_for(offset_ms);
        sim.set_link(0, Link::rtt_ms(300).with_udp());
        sim.run_until(SETTLE_MS, "a handover", |sim| !sim.handovers().is_empty());
        assert_eq!(sim.handovers()[0].cause, Cause::BetterPlaced);
        sim.page(1).input(0, TAP);

        // The news takes 150 ms to reach it.
        sim.run_for(140);
        let old = Vec::from_iter(sim.page(0).checkpoints());
        let accepted_tick = sim.page(0).stats().accepted_tick;
        sim.run_for(1000);

        for new in sim.page(1).checkpoints() {
            if old.iter().any(|old| old.tick == new.tick && *old != new) {
                assert!(new.tick > accepted_tick);
                differences += 1;
            }
        }
        assert_eq!([0, 1].map(|tab| sim.page(tab).stats().desyncs), [0, 0]);
    }
    assert!(differences > 0);
}

#[test]
fn the_best_placed_guest_succeeds_a_host_that_leaves() {
    let mut sim = playing(3, good());
    sim.set_link(1, Link::rtt_ms(100).with_udp());
    sim.run_for(SETTLE_MS);

    sim.leave(0);
    sim.run_for(500);

    assert_eq!(sim.host(), Some(2));
}
