//! What the soak asks of a room without faults can fail, and each handover has its own cause.

use parlor_kit::Rng;
use parlor_party::Command;
use parlor_sim::internal::{Cause, Link, Sim};

use crate::taps::*;

fn causes(sim: &Sim) -> Vec<Cause> {
    sim.handovers().iter().map(|it| it.cause).collect()
}

/// A lobby of three, whose host has started a match of a game that takes it half a second to load.
fn with_a_loading_host() -> Sim {
    let mut sim = Sim::lobby(GAMES, 3, loopback(), 1);
    sim.run_for(500);
    sim.tabs[0].download_ms = Some(500);
    sim.page(0).command(choose(1));
    sim.page(0).command(Command::Start);
    sim
}

#[test]
fn a_host_may_hand_over_to_load_a_game_or_to_a_fitter_member() {
    let mut sim = with_a_loading_host();
    sim.run_calm(&[0, 1, 2]).unwrap();
    sim.hide(1);
    sim.run_calm(&[0, 1, 2]).unwrap();

    assert_eq!(causes(&sim), [Cause::Loading, Cause::Fitter]);
}

#[test]
fn one_members_download_does_not_excuse_the_next_hosts_silence() {
    let mut sim = with_a_loading_host();
    sim.stall(1, 1500, 0);

    let problem = sim.run_calm(&[0, 1, 2]).unwrap_err();

    assert_eq!(causes(&sim), [Cause::Loading, Cause::Failure]);
    assert!(problem.contains("for no good reason"), "{problem}");
}

#[test]
fn a_host_whose_clock_is_a_twentieth_slow_is_not_at_full_rate_however_bad_the_links() {
    let link = Link::rtt_ms(180).with_udp().with_loss_percent(5);
    let mut sim = Sim::new(GAMES, 1);
    sim.join(link);
    sim.tabs[0].clock_rate = 0.95;
    sim.run_for(1000);
    sim.join(link);
    sim.run_for(2000);

    let problem = sim.run_calm(&[0, 1]).unwrap_err();

    assert!(problem.contains("ticks instead of 120"), "{problem}");
}

#[test]
fn a_guest_that_falls_a_quarter_of_a_second_behind_is_not_at_full_rate() {
    let mut sim = playing(2, loopback());
    sim.tabs[1].frame_ms = 450.0;

    let problem = sim.run_calm(&[0, 1]).unwrap_err();

    assert!(problem.starts_with("tab 1 is behind"), "{problem}");
}

#[test]
fn the_room_is_back_at_full_rate_after_hosts_hand_over_to_load_a_game() {
    let mut loading = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut sim = Sim::lobby(GAMES, 3, loopback(), seed);
        for tab in 0..3 {
            let link = Link::rtt_ms(rng.below(200).into()).with_jitter_ms(rng.below(31));
            sim.set_link(
                tab,
                if rng.chance(15) {
                    link.on_fallback()
                } else {
                    link
                },
            );
            sim.tabs[tab].download_ms = rng.pick(&[0, 30, 300, 3000]).copied();
            sim.tabs[tab].frame_ms = 1000.0 / rng.pick(&[30.0, 60.0, 144.0]).unwrap();
        }
        sim.run_for(2000);
        sim.page(0).command(choose(1));
        sim.page(0).command(Command::Start);
        sim.run_for(rng.below(600).into());
        sim.run_until(5000, "one room", |sim| sim.is_together(&[0, 1, 2]));

        assert_eq!(sim.run_calm(&[0, 1, 2]).err(), None, "seed {seed}");
        loading += usize::from(causes(&sim).contains(&Cause::Loading));
    }
    assert!(loading >= 20, "only {loading} hosts handed over");
}
