//! Arena's rules, one scenario each. Positions are in units from the middle of the floor.

use parlor_sdk::last_standing::END_DELAY_TICKS;
use parlor_sdk::{Aim, Dir, Press, Steer, TICKS_PER_SECOND, vec2};

use crate::disc::{FULL_HEALTH, SHIELD_TICKS};
use crate::*;

mod bots;
mod fairness;
mod invalid_data;
mod options;
mod spells;
mod teams;

const SECOND: u32 = TICKS_PER_SECOND;

fn point(x: f32, y: f32) -> Point {
    vec2(x, y).into()
}

/// A round whose players stand at `positions`.
fn standing_at(positions: &[(f32, f32)]) -> Arena {
    standing_with(Setup::new(positions.len(), 0), positions)
}

fn standing_with(setup: Setup, positions: &[(f32, f32)]) -> Arena {
    let mut round = Arena::new(&setup);
    for (disc, (x, y)) in round.discs.iter_mut().zip(positions) {
        let placed = Disc::new(point(*x, *y));
        (disc.at, disc.facing) = (placed.at, placed.facing);
    }
    round
}

fn cast(spell: Spell, aim: Option<Aim>) -> Input {
    Press::Button(spell as u8, aim).into()
}

fn toward(dir: Dir) -> Aim {
    Aim::along(Vec2::from(dir).into())
}

fn fire(dir: Dir) -> Input {
    cast(Spell::Fire, Some(toward(dir)))
}

impl Arena {
    /// One tick, on which the first seats do something.
    fn step(&mut self, inputs: &[Input]) {
        let mut inputs = inputs.to_vec();
        inputs.resize(self.discs.len(), Input::default());
        self.tick(&inputs, &mut Cues::default());
        assert!(self.is_valid(self.discs.len()), "{self:?}");
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(&[]));
    }

    fn aim_at(&self, x: f32, y: f32) -> Aim {
        Aim::at(point(x, y) + self.island.middle())
    }

    fn percent(&self, seat: usize) -> u16 {
        self.discs[seat].health / (FULL_HEALTH / 100)
    }

    #[track_caller]
    fn assert_at(&self, seat: usize, x: f32, y: f32) {
        let at = Vec2::from(self.discs[seat].at);
        assert!((at - vec2(x, y)).length() < 0.1, "seat {seat} is at {at:?}");
    }
}

#[test]
fn one_click_walks_all_the_way_there_and_stops() {
    let mut round = standing_at(&[(0.0, 0.0), (-4.0, 0.0)]);
    round.step(&[Steer::Toward(round.aim_at(3.0, 4.0)).into()]);
    round.wait(SECOND - 1);
    round.assert_at(0, 1.8, 2.4);

    round.wait(SECOND);
    assert_eq!(
        (round.discs[0].at, round.discs[0].goal),
        (point(3.0, 4.0), None)
    );
}

#[test]
fn a_key_takes_over_from_a_click_and_the_walk_ends_with_it() {
    let mut round = standing_at(&[(0.0, 0.0), (-4.0, 0.0)]);
    round.step(&[Steer::Toward(round.aim_at(3.0, 0.0)).into()]);
    for _ in 0..SECOND {
        round.step(&[Steer::Toward(toward(Dir::Up)).into()]);
    }
    round.wait(SECOND);
    round.assert_at(0, 0.0, -3.0);
}

#[test]
fn discs_that_walk_into_each_other_stand_off_and_neither_gains_ground() {
    let mut round = standing_at(&[(-2.0, 0.0), (2.0, 0.0)]);
    round.step(&[
        Steer::Toward(round.aim_at(4.0, 0.0)).into(),
        Steer::Toward(round.aim_at(-4.0, 0.0)).into(),
    ]);
    round.wait(2 * SECOND);
    round.assert_at(0, -0.6, 0.0);
    assert_eq!(round.discs[0].at, -round.discs[1].at);
}

#[test]
fn lava_takes_14_percent_a_second_and_the_floor_none() {
    let mut round = standing_at(&[(6.6, 0.0), (-6.4, 0.0)]);
    round.wait(SECOND);
    assert_eq!([round.percent(0), round.percent(1)], [86, 100]);
}

#[test]
fn the_floor_waits_then_shrinks_to_nothing_and_dying_together_is_a_draw() {
    let mut round = standing_at(&[(-1.0, 0.0), (1.0, 0.0)]);
    let full = round.island.radius();
    round.wait(8 * SECOND);
    assert_eq!(round.island.radius(), full);
    round.wait(67 * SECOND / 2);
    assert_eq!(round.island.radius(), full / 2);

    round.wait(45 * SECOND);
    assert_eq!(round.outcome(), Some(Outcome::Draw));
    assert_eq!([round.score(0), round.score(1)], [0, 0]);
}

#[test]
fn the_last_hitter_gets_the_kill_when_the_lava_finishes_it() {
    let mut round = standing_at(&[(5.0, 0.0), (5.0, -2.0), (2.0, 0.0), (-4.0, 0.0)]);
    round.step(&[Input::default(), fire(Dir::Down)]);
    round.wait(SECOND);
    round.step(&[
        Input::default(),
        Input::default(),
        cast(Spell::Fire, Some(round.aim_at(5.0, 2.4))),
    ]);
    round.wait(9 * SECOND);

    assert_eq!(round.position(0), None);
    assert_eq!([0, 1, 2, 3].map(|seat| round.score(seat)), [0, 0, 1, 0]);
}

#[test]
fn two_who_land_the_last_hit_together_both_get_the_kill() {
    let mut round = standing_at(&[(-3.0, 0.0), (3.0, 0.0), (0.0, 0.0)]);
    round.discs[2].health = FULL_HEALTH / 6;
    round.step(&[fire(Dir::Right), fire(Dir::Left)]);
    round.wait(SECOND);
    assert_eq!([0, 1, 2].map(|seat| round.score(seat)), [1, 1, 0]);
}

#[test]
fn two_who_shoot_each_other_down_on_one_tick_draw_with_a_kill_each() {
    let mut round = standing_at(&[(-3.0, -0.3), (3.0, 0.3)]);
    round.discs.iter_mut().for_each(|disc| disc.health = 1);
    round.step(&[fire(Dir::Right), fire(Dir::Left)]);
    round.wait(2 * SECOND);
    assert_eq!(
        (round.outcome(), round.score(0), round.score(1)),
        (Some(Outcome::Draw), 1, 1)
    );
}

#[test]
fn a_winner_who_is_in_the_lava_burns_no_more() {
    let mut round = standing_at(&[(7.0, 0.0), (-7.0, 0.0)]);
    (round.discs[0].health, round.discs[1].health) = (1, 20);
    round.wait(1 + u32::from(END_DELAY_TICKS));
    assert_eq!(round.outcome(), Some(Outcome::Winner(1)));
    assert!(round.position(1).is_some());
}

/// The bots' play with its aims taken out at times, so that the rules' own choices are tried too.
fn mixed_inputs(round: &Arena) -> Vec<Input> {
    let mut inputs: Vec<_> = (0..round.discs.len())
        .map(|seat| round.bot(seat, Level::Hard))
        .collect();
    for input in inputs.iter_mut().filter(|_| round.ticks.is_multiple_of(2)) {
        if let Some(Press::Button(_, aim)) = &mut input.press {
            *aim = None;
        }
    }
    inputs
}
