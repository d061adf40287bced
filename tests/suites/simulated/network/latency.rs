//! How play feels across a network: prediction, the clock, and bytes.

use parlor_games::{Bomber, GAME_ENTRIES, Snake};
use parlor_kit::{Dir, Input, MAX_SEATS, Steer};
use parlor_party::{GameEntry, Phase};
use parlor_sim::internal::{Link, Sim, games};

use crate::formats::{FORMATS, Move};
use crate::taps::{TAP, WIN, playing, ticks_in};

/// Half of the 200 ms from guest to host and back is on each one's link.
fn far() -> Link {
    Link::rtt_ms(100)
}

/// The taps of `seat` that `tab` has begun to show.
fn shown_taps(sim: &mut Sim, tab: usize, seat: usize) -> f32 {
    let view = sim.page(tab).view().unwrap();
    view.position(seat).unwrap().x.ceil()
}

#[test]
fn an_own_input_is_in_the_predicted_state_within_one_tick() {
    let mut sim = playing(2, far());
    for taps in 1..=20 {
        sim.page(1).input(0, TAP);
        sim.run_for(17);

        assert_eq!(shown_taps(&mut sim, 1, 1), taps as f32);
        assert_eq!(sim.party(1).points(1), taps - 1, "it is not yet confirmed");
        sim.run_for(400 + u64::from(taps));
    }
}

#[test]
fn inputs_reach_the_host_in_time_and_not_much_too_early() {
    for seed in 0..3 {
        let mut sim = Sim::playing(crate::taps::GAMES, 4, far().with_jitter_ms(20), seed);
        (1..4).for_each(|tab| sim.play_at_random(tab, 6));
        sim.tabs[0].slack_ms = Some(Vec::new());
        sim.run_for(40_000);

        let mut slack = sim.tabs[0].slack_ms.take().unwrap();
        slack.sort_by(f64::total_cmp);
        let late = slack.iter().filter(|&&ms| ms < 0.0).count();
        let median = slack[slack.len() / 2];
        println!(
            "{late} of {} late, median {median:.0} ms early",
            slack.len()
        );
        assert!(slack.len() > 600);
        assert!(late * 100 <= slack.len());
        assert!(median <= 80.0);
    }
}

#[test]
fn another_guest_shows_an_input_before_the_host_confirms_it() {
    let mut sim = playing(3, far());

    sim.page(1).input(0, TAP);
    sim.run_for(150);

    assert_eq!(shown_taps(&mut sim, 2, 1), 1.0);
    assert_eq!(sim.party(2).points(1), 0);
}

#[test]
fn taps_within_one_tick_each_count_once() {
    let mut sim = playing(2, far());
    for tab in 0..2 {
        (0..5).for_each(|_| sim.page(tab).input(0, TAP));
    }
    sim.run_for(1000);

    assert_eq!((sim.party(0).points(0), sim.party(0).points(1)), (5, 5));
}

#[test]
fn a_key_held_for_less_than_a_tick_is_held_for_one() {
    let mut sim = playing(2, far());

    sim.page(1).input(0, Steer::Held(Dir::Up, None).into());
    sim.page(1).input(0, Input::default());
    sim.run_for(1000);

    assert_eq!(sim.page(0).view().unwrap().position(1).unwrap().y, 1.0);
}

#[test]
fn a_button_held_for_less_than_a_tick_is_held_for_one() {
    let mut sim = Sim::playing(FORMATS, 2, far(), 1);

    sim.page(1).input(0, Input::default().with_held(0, true));
    sim.page(1).input(0, Input::default());
    sim.run_for(1000);

    let round = sim.party(0).round().state().unwrap();
    assert_eq!(round.object(0).unwrap().x, 1.0);
}

#[test]
fn a_late_input_counts_at_the_next_tick_and_the_host_does_not_wait() {
    let mut sim = playing(2, far());

    sim.stall(1, 500, 0);
    sim.page(1).input(0, TAP);

    assert!(ticks_in(&mut sim, 0, 400) >= 23);
    assert_eq!(sim.party(0).points(1), 0);
    sim.run_for(200);
    assert_eq!(sim.party(0).points(1), 1);
}

#[test]
fn a_sound_plays_once_however_often_its_tick_is_run() {
    let mut sim = playing(3, far().with_jitter_ms(30));
    let mut heard = [0; 3];
    for frame in 0..600 {
        if frame < 500 && frame % 50 == 0 {
            // Every other tap is late, so that it moves to another tick than was predicted.
            sim.stall(1, frame % 100 * 4, 0);
            sim.page(1).input(0, TAP);
        }
        sim.run_for(17);
        for (tab, heard) in heard.iter_mut().enumerate() {
            *heard += sim.page(tab).view().unwrap().cues.len();
        }
    }
    assert_eq!(heard, [10; 3]);
}

#[test]
fn a_correction_says_how_far_it_moved_a_player() {
    let mut sim = playing(2, far());
    sim.page(0).input(0, Steer::Held(Dir::Up, None).into());

    let mut jumps = Vec::new();
    for _ in 0..60 {
        sim.run_for(17);
        jumps.push(sim.page(1).view().unwrap().jumps[0].y);
    }

    jumps.retain(|&jump| jump != 0.0);
    assert!(matches!(jumps[..], [-20.0..-8.0]), "{jumps:?}");
}

#[test]
fn a_correction_says_how_far_it_moved_an_object() {
    let mut sim = Sim::playing(FORMATS, 2, far(), 1);
    sim.run_for(2000);
    sim.page(1).view();
    sim.page(0).input(0, Input::default().with_held(0, true));

    let mut jumps = Vec::new();
    for _ in 0..60 {
        sim.run_for(17);
        jumps.push(sim.page(1).view().unwrap().jumps[MAX_SEATS].x);
    }

    jumps.retain(|&jump| jump != 0.0);
    assert!(matches!(jumps[..], [-20.0..-8.0]), "{jumps:?}");
}

#[test]
fn a_logged_line_comes_once_however_often_its_tick_is_run() {
    let mut sim = Sim::playing(FORMATS, 3, far().with_jitter_ms(30), 1);
    let mut lines = [const { Vec::new() }; 3];
    for frame in 0..250 {
        if frame < 150 && frame % 50 == 0 {
            sim.stall(1, frame % 100 * 4, 0);
            sim.page(1).input(0, Move::Score.into());
        }
        sim.run_for(17);
        for (tab, lines) in lines.iter_mut().enumerate() {
            lines.extend(sim.page(tab).view().unwrap().lines);
        }
    }
    assert_eq!(lines, [["1 has 1", "1 has 2", "1 has 3"]; 3]);
}

#[test]
fn a_result_shows_only_once_it_is_confirmed() {
    let mut sim = playing(2, far());

    sim.page(1).input(0, WIN);
    sim.run_for(100);
    assert_eq!(sim.page(1).view().unwrap().phase, Phase::Running);

    sim.run_for(300);
    let phase = sim.page(1).view().unwrap().phase;
    assert!(matches!(phase, Phase::RoundOver(..)));
}

#[test]
fn one_stall_does_not_push_the_clock_further_ahead() {
    let mut sim = playing(2, far());
    let lead = |sim: &mut Sim| sim.page(1).stats().predicted_tick - sim.party(0).tick();
    sim.run_for(4000);
    let before = lead(&mut sim);

    sim.stall(1, 700, 0);
    sim.run_for(2000);

    assert!(lead(&mut sim).abs_diff(before) <= 2);
}

#[test]
fn the_clock_follows_a_network_that_gets_worse_and_then_better() {
    let mut sim = playing(2, Link::rtt_ms(40));
    let lead = |sim: &mut Sim| sim.page(1).stats().predicted_tick - sim.party(0).tick();
    let before = lead(&mut sim);

    sim.set_link(1, Link::rtt_ms(340));
    sim.run_for(2000);
    assert!((before + 8..=before + 11).contains(&lead(&mut sim)));

    sim.set_link(1, Link::rtt_ms(40));
    sim.run_for(15_000);
    assert!(lead(&mut sim).abs_diff(before) <= 1);
}

#[test]
fn every_display_plays_at_the_same_speed_with_the_same_hashes() {
    for rates in [[30.0, 144.0, 360.0], [360.0, 30.0, 144.0]] {
        let mut sim = playing(3, far());
        for (tab, hertz) in rates.into_iter().enumerate() {
            sim.tabs[tab].frame_ms = 1000.0 / hertz;
            sim.play_at_random(tab, 5);
        }
        for tab in 0..3 {
            assert!(ticks_in(&mut sim, tab, 5000).abs_diff(300) <= 3);
            let oldest = sim.page(tab).checkpoints().nth(5).unwrap();
            assert!(sim.page(0).checkpoints().any(|own| own == oldest));
        }
    }
}

fn bytes_per_second(games: &'static [GameEntry], changes_per_second: u32) -> usize {
    let mut sim = Sim::playing(games, 8, far(), 0);
    (0..8).for_each(|tab| sim.play_at_random(tab, changes_per_second));
    sim.keeps_playing = true;
    sim.tabs[7].bytes_received = 0;
    sim.run_for(10_000);
    println!("{} bytes a second", sim.tabs[7].bytes_received / 10);
    sim.tabs[7].bytes_received / 10
}

#[test]
fn one_of_eight_players_receives_a_few_kilobytes_a_second() {
    assert!(bytes_per_second(games::<Snake>(), 3) <= 4000);
    assert!(bytes_per_second(games::<Bomber>(), 6) <= 4000);
    for game in GAME_ENTRIES.chunks(1) {
        assert!(bytes_per_second(game, 20) <= 8000);
    }
}
