//! Play on links that lose packets, with and without a path over UDP.

use parlor_netcode::Path;
use parlor_sim::internal::{Link, Sim};

use crate::taps::playing;

fn wifi(loss_percent: u32) -> Link {
    Link::rtt_ms(80)
        .with_jitter_ms(4)
        .with_loss_percent(loss_percent)
}

fn is_on_udp(sim: &mut Sim, tab: usize) -> bool {
    matches!(sim.page(tab).stats().path, Some(Path::Udp(_)))
}

/// What a guest meets in a minute.
#[derive(Debug)]
struct Minute {
    long_gaps: usize,
    median_predicted: u64,
    late_percent: f64,
}

fn minute_on(link: Link, seed: u64) -> Minute {
    let mut sim = Sim::playing(crate::taps::GAMES, 2, link, seed);
    (0..2).for_each(|tab| sim.play_at_random(tab, 8));
    sim.keeps_playing = true;
    sim.run_for(5000);
    let before = sim.page(1).stats();
    let (mut long_gaps, mut predicted, mut latest) = (0, Vec::new(), (0, sim.now()));
    for _ in 0..6000 {
        sim.run_for(10);
        let stats = sim.page(1).stats();
        predicted.push(stats.predicted_tick - stats.confirmed_tick);
        if stats.confirmed_tick != latest.0 {
            long_gaps += usize::from(sim.now() - latest.1 > 120);
            latest = (stats.confirmed_tick, sim.now());
        }
    }
    predicted.sort();
    let after = sim.page(1).stats();
    let inputs = after.inputs - before.inputs;
    assert!(inputs > 300, "only {inputs} inputs");
    Minute {
        long_gaps,
        median_predicted: predicted[predicted.len() / 2],
        late_percent: 100.0 * (after.late_inputs - before.late_inputs) as f64 / inputs as f64,
    }
}

fn mean_of_minutes(link: Link, figure: fn(&Minute) -> f64) -> f64 {
    let minutes = [0, 1, 2, 3, 4, 5, 6, 7].map(|seed| minute_on(link, seed));
    println!("{link:?}: {minutes:.1?}");
    minutes.iter().map(figure).sum::<f64>() / minutes.len() as f64
}

#[test]
fn with_no_loss_a_guest_predicts_little_past_the_round_trip_and_is_not_late() {
    let link = wifi(0).with_udp();
    assert!(mean_of_minutes(link, |it| it.median_predicted as f64) <= 13.0);
    assert!(mean_of_minutes(link, |it| it.late_percent) <= 1.0);
}

#[test]
fn a_link_that_loses_one_packet_in_twenty_plays_smoothly_on_udp_alone() {
    let link = wifi(5).with_udp();
    assert!(mean_of_minutes(link, |it| it.late_percent) <= 1.0);
    assert!(mean_of_minutes(link, |it| it.median_predicted as f64) <= 15.0);
    assert!(mean_of_minutes(link, |it| it.long_gaps as f64) <= 2.0);
    assert!(minute_on(wifi(5), 0).long_gaps > 50);
}

#[test]
fn when_udp_dies_in_a_round_the_socket_carries_on_and_udp_is_used_again_once_it_works() {
    for (tab, up_ms, down_ms) in [(0, 5000, 5000), (1, 5000, 0), (1, 0, 5000)] {
        let mut sim = playing(2, wifi(0).with_udp());
        let epoch = sim.tabs[1].epoch();
        assert!(is_on_udp(&mut sim, tab));
        sim.tabs[1].longest_stall_ms = 0;

        sim.block_udp(tab, up_ms, down_ms);
        sim.page(tab).input(0, crate::taps::TAP);
        sim.run_for(4000);
        assert!(!is_on_udp(&mut sim, tab));
        assert_eq!(sim.party(1 - tab).points(tab), 1);

        sim.run_for(2000);
        assert!(is_on_udp(&mut sim, tab));
        assert!(sim.tabs[1].longest_stall_ms < 450);
        assert_eq!(sim.tabs[1].epoch(), epoch);
    }
}

#[test]
fn a_stall_of_the_socket_alone_holds_nothing_up() {
    let mut sim = playing(2, wifi(0).with_udp());
    sim.tabs[1].longest_stall_ms = 0;

    (0..2).for_each(|tab| sim.stall_socket(tab, 20_000, 20_000));
    sim.run_for(25_000);

    assert!(sim.tabs[1].longest_stall_ms < 80);
}
