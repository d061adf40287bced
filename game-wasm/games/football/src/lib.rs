//! Football: two sides of discs, one ball, and a kick that is charged by holding it.
//!
//! The rules measure from the centre spot, so that both halves round the same way. Speeds are in
//! units a second.

mod ball;
mod body;
mod bot;
mod draw;
mod effects;
mod footballer;
mod movement;
mod phase;
mod pitch;
#[cfg(test)]
mod tests;

use parlor_sdk::{
    About, Button, Canvas, Controls, Cues, Game, GameOption, Input, Level, MAX_SEATS, Outcome, Rng,
    Scene, Setup, Sound, Steering, TICKS_PER_SECOND, Teams, Vec2,
};
use serde::{Deserialize, Serialize};

use crate::ball::{Ball, Liveliness};
use crate::footballer::Footballer;
use crate::phase::Phase;
use crate::pitch::{Pitch, Side};

const GOALS: GameOption = GameOption::number("Goals to win", 1..=9, 3);
const MINUTES: GameOption = GameOption::number("Minutes", 1..=9, 2);
const BALL: GameOption = GameOption::choice("Ball", &["Heavy", "Normal", "Lively"], 1);

/// The index of the one button.
const KICK: usize = 0;

/// The index of the one object.
const BALL_OBJECT: usize = 0;

const SECOND: u16 = TICKS_PER_SECOND as u16;

/// A match of Football, for one to four a side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Football {
    pitch: Pitch,
    ball: Ball,
    players: Vec<Footballer>,
    phase: Phase,
    phase_ticks: u16,
    /// Each side's goals.
    goals: [u8; 2],
    goal_limit: u8,
    /// The ticks of play that are left. At 0 the next goal wins.
    clock: u16,
    /// The clock is a cup's, so it never stops or jumps, and the match is over when it reaches 0.
    has_cup_clock: bool,
    /// For the bots alone, and new on each tick.
    seed: u64,
}

impl Game for Football {
    const ABOUT: About = About::new(
        "Football",
        "Put the ball in the other team's goal. Tap Kick to pass, or hold it and let go to shoot.",
        Controls::new(Steering::Stick).with_buttons(&[Button::held("Kick")]),
    )
    .with_seats(2..=MAX_SEATS)
    .with_teams(Teams::always(2))
    .with_options(&[GOALS, MINUTES, BALL])
    .with_sounds(&[effects::MUSIC, effects::CROWD, effects::WHISTLE])
    .without_rounds();

    fn new(setup: &Setup) -> Self {
        let mut rng = Rng::new(setup.seed);
        let side_of = |seat| Side::BOTH[setup.team(seat).map_or(seat, |it| it.number()) % 2];
        let mut seats: Vec<_> = (0..setup.seats).collect();
        rng.shuffle(&mut seats);
        let mut players = vec![Footballer::new(Side::Left, 0); setup.seats];
        let mut counts = [0; 2];
        for seat in seats {
            let count = &mut counts[side_of(seat) as usize];
            players[seat] = Footballer::new(side_of(seat), *count);
            *count += 1;
        }
        let own_ticks = u32::from(setup.option(MINUTES)) * 60 * TICKS_PER_SECOND;
        let ticks = setup.time_limit_ticks.unwrap_or(own_ticks);
        let mut game = Self {
            pitch: Pitch::new(counts[0].max(counts[1])),
            ball: Ball::new(Liveliness::ALL[usize::from(setup.option(BALL))]),
            players,
            phase: Phase::Play,
            phase_ticks: 0,
            goals: [0; 2],
            goal_limit: setup.option(GOALS),
            clock: ticks.try_into().unwrap_or(u16::MAX),
            has_cup_clock: setup.time_limit_ticks.is_some(),
            seed: rng.seed(),
        };
        game.line_up(Side::BOTH[rng.below(2) as usize]);
        game
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.seed = self.seed.wrapping_add(1);
        self.advance(inputs, cues);
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.phase == Phase::FullTime && self.phase_ticks >= phase::FULL_TIME_TICKS
            || self.has_cup_clock && self.clock == 0;
        let win = |side: Side| Outcome::Team(side.team());
        is_over.then(|| self.leader().map_or(Outcome::Draw, win))
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.pitch.is_valid()
            && self.ball.body.is_valid(self.pitch)
            && self.players.len() == seats
            && self.players.iter().all(|it| it.is_valid(self.pitch))
            && !matches!(self.phase, Phase::Goal(goal) if !goal.is_valid(seats))
    }

    fn size(&self) -> Vec2 {
        self.pitch.field_size()
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.pitch.draw_position(self.players.get(seat)?.body.at))
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        (index == BALL_OBJECT).then(|| self.pitch.draw_position(self.ball.body.at))
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::pitch::goals(self.pitch, canvas);
        draw::pitch::cheering(scene, canvas);
        draw::score::scoreboard(scene.confirmed, canvas);
        draw::marks(self, scene, canvas);
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        draw::pitch::ground(self.pitch, canvas);
    }

    fn draw_overlay(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        draw::play(self, scene, canvas);
        draw::score::announcement(scene, canvas);
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        let player = self.players.get(seat);
        player.map_or_else(Input::default, |player| bot::play(self, player, level))
    }

    fn score(&self, seat: usize) -> u32 {
        self.players.get(seat).map_or(0, |it| it.goals.into())
    }

    fn hurry(&mut self) {
        if !self.has_cup_clock {
            self.cut_time();
        }
    }

    fn music(&self) -> Option<Sound> {
        Some(effects::MUSIC)
    }
}
