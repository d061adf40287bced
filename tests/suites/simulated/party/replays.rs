//! A match can be watched again, from any moment.

use std::collections::BTreeMap;

use parlor_games::Bomber;
use parlor_kit::{Outcome, Rng};
use parlor_party::{Catalog, Command, Phase, Replay};
use parlor_sim::internal::{Link, Sim, games};

use crate::taps::*;

/// The hash of each tick that a replay shows, when played from start to end.
fn hashes(replay: &mut Replay) -> Vec<(u64, u64)> {
    let frame = |position| {
        let party = replay.view(position as f64).unwrap().party;
        (party.tick(), party.hash())
    };
    (0..).map(frame).take(1200).collect()
}

fn bomber_through(fault: fn(&mut Sim)) -> (Sim, BTreeMap<u64, u64>) {
    let mut sim = Sim::playing(games::<Bomber>(), 3, Link::rtt_ms(80), 1);
    (0..3).for_each(|tab| sim.play_at_random(tab, 4));
    let mut live = BTreeMap::new();
    for second in 0..22 {
        sim.run_for(1000);
        live.extend(sim.page(2).checkpoints().map(|at| (at.tick, at.hash)));
        if second == 5 {
            fault(&mut sim);
        }
    }
    (sim, live)
}

#[test]
fn a_saved_replay_shows_the_states_that_the_room_confirmed() {
    let faults: [fn(&mut Sim); 3] = [|_| {}, |sim| sim.close_tab(0), |sim| sim.silence(1, 0)];
    for fault in faults {
        let (mut sim, live) = bomber_through(fault);
        let saved = sim.page(1).replay().unwrap().to_bytes();

        let shown =
            hashes(&mut Replay::from_bytes(&Catalog::of(games::<Bomber>()), &saved).unwrap());

        let both: Vec<_> = shown.iter().filter(|at| live.contains_key(&at.0)).collect();
        assert!(both.len() > 30);
        assert!(both.iter().all(|(tick, hash)| live[tick] == *hash));
        assert!(shown.is_sorted());
    }
}

#[test]
fn seeking_gives_the_same_states_as_playing() {
    let mut replay = bomber_through(|_| {}).0.page(1).replay().unwrap();
    let (played, mut rng) = (hashes(&mut replay), Rng::new(0));

    for position in (0..40).map(|_| rng.below(1200)) {
        let party = replay.view(position.into()).unwrap().party;
        assert_eq!(party.hash(), played[position as usize].1);
    }
}

#[test]
fn a_replay_is_of_the_latest_match_and_stays_after_it() {
    let mut sim = Sim::lobby(GAMES, 2, loopback(), 1);
    assert!(sim.page(1).replay().is_none());
    sim.page(0).command(Command::Rounds(1));
    for taps in [1, 2] {
        sim.start_match();
        (0..taps).for_each(|_| sim.page(1).input(0, TAP));
        win_round(&mut sim, 1);
    }
    sim.page(0).command(Command::Lobby);
    sim.run_for(5000);

    assert!(sim.page(1).replay().is_some());
    let mut replay = sim.page(1).replay().unwrap();
    assert!(matches!(
        replay.view(0.0).unwrap().phase,
        Phase::Countdown(_)
    ));
    assert_eq!(replay.view(f64::MAX).unwrap().party.points(1), 2);
}

#[test]
fn a_damaged_replay_is_refused_or_plays_without_a_panic() {
    let saved = bomber_through(|_| {})
        .0
        .page(1)
        .replay()
        .unwrap()
        .to_bytes();
    assert!(
        Replay::from_bytes(&Catalog::of(games::<Bomber>()), &saved[..saved.len() - 1]).is_none()
    );

    let (mut rng, mut opened) = (Rng::new(0), 0);
    for _ in 0..100 {
        let mut damaged = saved.clone();
        damaged[rng.below(saved.len() as u32) as usize] = rng.seed() as u8;
        if let Some(mut replay) = Replay::from_bytes(&Catalog::of(games::<Bomber>()), &damaged) {
            opened += 1;
            for position in [599.0, 1199.0, -1.0, f64::NAN] {
                replay.view(position);
            }
        }
    }
    assert!(opened > 20);
}

#[test]
fn a_replay_ends_on_the_results_even_when_the_last_round_was_a_draw() {
    let mut sim = playing(2, loopback());
    win_round(&mut sim, 1);
    (0..5).for_each(|_| end_round(&mut sim, 0, DRAW));

    let mut replay = sim.page(0).replay().unwrap();

    let end = replay.view(f64::MAX).unwrap();
    assert_eq!(end.phase, Phase::Results(Outcome::Winner(1)));
    assert!(end.party.standings().is_ended_by_draws());
}

#[test]
fn a_replay_knows_when_play_is_missing_from_it() {
    let mut sim = Sim::lobby(GAMES, 4, loopback(), 1);
    sim.page(0).command(Command::Rounds(1));
    sim.start_match();
    sim.run_for(2000);
    sim.open_tab(1);
    sim.silence(2, 2000);
    sim.cut(3, true);
    sim.run_for(7000);
    win_round(&mut sim, 0);
    let are_partial = |sim: &mut Sim| {
        [0, 1, 2, 3].map(|tab| {
            let saved = sim.page(tab).replay().unwrap().to_bytes();
            Replay::from_bytes(&Catalog::of(GAMES), &saved)
                .unwrap()
                .is_partial()
        })
    };
    assert_eq!(are_partial(&mut sim), [false, true, true, false]);

    sim.start_match();
    win_round(&mut sim, 0);
    assert_eq!(are_partial(&mut sim), [false; 4]);
}
