//! Each of the three checks that authors get can fail.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use parlor_kit::*;
use parlor_sim::{assert_deterministic, assert_survives_damage, assert_survives_faults};
use serde::{Deserialize, Serialize};

const ITERATES_A_MAP: u8 = 0;
const READS_A_GLOBAL: u8 = 1;
const TRUSTS_AN_INDEX: u8 = 2;
const DIVIDES_BY_ZERO: u8 = 3;
const GROWS: u8 = 4;
const TRUSTS_A_POINT: u8 = 5;
const HAS_NO_SUCH_TEAM: u8 = 6;
const HAS_NO_AREA: u8 = 7;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Flawed<const FLAW: u8> {
    ticks: u8,
    taken: u32,
    lane: usize,
    speed: f32,
    at: Point,
    trail: Vec<u8>,
}

impl<const FLAW: u8> Game for Flawed<FLAW> {
    const ABOUT: About = <crate::taps::Taps<4, 0>>::ABOUT;

    fn new(_: &Setup) -> Self {
        Self::default()
    }

    fn tick(&mut self, _: &[Input], _: &mut Cues) {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        self.ticks = self.ticks.wrapping_add(1);
        match (FLAW, self.ticks) {
            (ITERATES_A_MAP, 42) => {
                let coins: HashMap<u32, u32> = (0..30).map(|coin| (coin, coin)).collect();
                self.taken = (coins.values()).fold(0, |sum: u32, coin| sum.wrapping_mul(31) ^ coin);
            }
            (READS_A_GLOBAL, 42) => self.taken = CALLS.fetch_add(1, Ordering::Relaxed),
            (TRUSTS_AN_INDEX, _) => self.taken = [1, 2][self.lane],
            (DIVIDES_BY_ZERO, 42) => self.speed /= self.taken as f32,
            (GROWS, 42) => self.trail = vec![0; 40_000],
            (TRUSTS_A_POINT, _) => self.at = self.at * 4 / 4,
            _ => {}
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (FLAW == HAS_NO_SUCH_TEAM).then_some(Outcome::Team(Team::new(1)))
    }

    fn is_valid(&self, _: usize) -> bool {
        true
    }

    fn size(&self) -> Vec2 {
        vec2(1.0, if FLAW == HAS_NO_AREA { 0.0 } else { 1.0 })
    }

    fn position(&self, _: usize) -> Option<Vec2> {
        None
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}
}

fn failure(check: fn()) -> String {
    let panic = std::panic::catch_unwind(check).expect_err("the check passed");
    *panic.downcast().unwrap()
}

#[test]
fn a_game_that_iterates_over_a_hash_map_is_shown_the_tick_and_the_difference() {
    let message = failure(|| assert_deterministic::<Flawed<ITERATES_A_MAP>>(0..1));

    assert!(message.contains("at tick 42,"), "{message}");
    assert!(message.contains("\n-    taken: "), "{message}");
    assert!(message.contains("\n+    taken: "), "{message}");
}

#[test]
fn a_game_that_reads_a_global_fails_the_simulator_with_its_seed() {
    let message = failure(|| assert_survives_faults::<Flawed<READS_A_GLOBAL>>(7..8));

    assert!(message.starts_with("seed 7 failed: tab "), "{message}");
}

#[test]
fn an_answer_that_a_page_would_refuse_fails_the_simulator() {
    let message = failure(|| assert_survives_faults::<Flawed<HAS_NO_AREA>>(0..1));

    assert!(message.contains("size() must be over 0"), "{message}");
}

#[test]
fn a_game_that_trusts_a_snapshot_fails_the_damage_check() {
    let message = failure(|| assert_survives_damage::<Flawed<TRUSTS_AN_INDEX>>(0..1));

    assert!(message.contains("index out of bounds"), "{message}");
}

#[test]
fn an_overflow_inside_the_kit_is_put_down_to_a_weak_is_valid() {
    let message = failure(|| assert_survives_damage::<Flawed<TRUSTS_A_POINT>>(0..1));

    assert!(message.contains("is_valid is too weak"), "{message}");
}

#[test]
fn a_nan_is_shown_with_its_tick_and_its_field() {
    let message = failure(|| assert_deterministic::<Flawed<DIVIDES_BY_ZERO>>(0..1));

    assert!(
        message.contains("tick 42, the state holds a NaN"),
        "{message}"
    );
    assert!(
        message.replace('-', "").ends_with("speed: NaN,"),
        "{message}"
    );
}

#[test]
fn a_win_for_a_team_that_is_not_playing_is_named() {
    let message = failure(|| assert_deterministic::<Flawed<HAS_NO_SUCH_TEAM>>(0..1));

    assert!(
        message.contains("names team 1, and the round has 0"),
        "{message}"
    );
}

#[test]
fn each_check_says_in_one_line_that_a_state_is_too_large() {
    let checks: [fn(); 3] = [
        || assert_deterministic::<Flawed<GROWS>>(0..1),
        || assert_survives_faults::<Flawed<GROWS>>(0..1),
        || assert_survives_damage::<Flawed<GROWS>>(0..1),
    ];
    for message in checks.map(failure) {
        assert!(message.contains(" bytes, and may take 30720"), "{message}");
        assert!(
            !message.contains('\n') && !message.contains("is_valid"),
            "{message}"
        );
    }
}

#[test]
fn a_seed_always_gives_the_same_run() {
    use parlor_sim::internal::{Tally, games, trial};
    let [first, again, other] = [3, 3, 4].map(|seed| {
        let mut tally = Tally::new();
        trial(games::<parlor_games::Snake>(), seed, &mut tally);
        tally
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}
