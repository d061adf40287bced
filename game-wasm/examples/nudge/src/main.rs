//! Nudge: drive into the ball as often as you can. It has a little of everything in the kit, and
//! `docs/kit.md` quotes it.

use std::cmp::Reverse;

use parlor_sdk::{palette::*, *};
use serde::{Deserialize, Serialize};

games![Nudge];

const GOAL: &str = "Hit the ball as often as you can.";
const CONTROLS: Controls = Controls::new(Steering::Stick).with_buttons(&[Button::held("Boost")]);
const TRANSLATIONS: &str = include_str!("nudge.json");
const FIELD: Vec2 = vec2(40.0, 30.0);
const SCREEN: Vec2 = vec2(24.0, 16.0);

const SECONDS: GameOption = GameOption::number("Seconds", 10..=60, 30);
const BALL: GameOption = GameOption::choice("Ball", &["Heavy", "Light"], 0);
const TOGETHER: GameOption = GameOption::switch("Ten hits together", false);

const CARS: Image = include_image!("../../../games/rally/assets/cars.png").in_frames(8, 2);
const WHISTLE: Sound = include_sound!("../../../games/football/assets/whistle.wav");
const ENGINE: Sound = include_sound!("../../../games/rally/assets/engine.wav");
const MUSIC: Sound = include_sound!("../../../games/football/assets/music.wav");
const HIT: Effect = Effect::new(&[]).with_sound(WHISTLE).with_sparks(8, 1.5);

#[derive(Clone, Serialize, Deserialize)]
struct Nudge {
    cars: Vec<Car>,
    ball: Vec2,
    ball_speed: Vec2,
    kick: f32,
    is_together: bool,
    ticks_left: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Car {
    at: Vec2,
    speed: Vec2,
    team: Option<Team>,
    hits: u8,
}

impl Nudge {
    /// By the cars of a team, or else by all.
    fn hits(&self, team: Option<Team>) -> u32 {
        let counts = |car: &&Car| team.is_none() || car.team == team;
        let cars = self.cars.iter().filter(counts);
        cars.map(|car| u32::from(car.hits)).sum()
    }

    fn ending(&self) -> Outcome {
        if self.is_together {
            return match self.hits(None) {
                10.. => Outcome::AllWin,
                _ => Outcome::AllLose,
            };
        }
        if self.cars[0].team.is_none() {
            let most_hits = |seat| Reverse(self.score(seat));
            return Outcome::Ranked(Ranking::by(self.cars.len(), most_hits));
        }
        match [0, 1].map(|number| self.hits(Some(Team::new(number)))) {
            [blue, orange] if blue > orange => Outcome::Team(Team::new(0)),
            [blue, orange] if orange > blue => Outcome::Team(Team::new(1)),
            _ => Outcome::Draw,
        }
    }
}

/// The nearest position that is `margin` from every edge of the field.
fn inside(at: Vec2, margin: f32) -> Vec2 {
    let fit = |value: f32, side: f32| value.clamp(margin, side - margin);
    vec2(fit(at.x, FIELD.x), fit(at.y, FIELD.y))
}

impl Game for Nudge {
    const ABOUT: About = About::new("Nudge", GOAL, CONTROLS)
        .with_seats(2..=6)
        .with_teams(Teams::optional(2))
        .with_options(&[SECONDS, BALL, TOGETHER])
        .without_rounds()
        .with_images(&[CARS])
        .with_sounds(&[WHISTLE, ENGINE, MUSIC])
        .with_translations(TRANSLATIONS);

    fn new(setup: &Setup) -> Self {
        let step = std::f32::consts::TAU / setup.seats as f32;
        let car = |seat| Car {
            at: FIELD / 2.0 + Vec2::from_angle(step * seat as f32) * 6.0,
            team: setup.team(seat),
            ..Car::default()
        };
        Self {
            cars: (0..setup.seats).map(car).collect(),
            ball: FIELD / 2.0,
            ball_speed: Vec2::default(),
            ticks_left: u32::from(setup.option(SECONDS)) * TICKS_PER_SECOND,
            kick: [0.3, 0.5][usize::from(setup.option(BALL))],
            is_together: setup.is_on(TOGETHER),
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (seat, (car, input)) in self.cars.iter_mut().zip(inputs).enumerate() {
            let power = if input.is_held(0) { 0.02 } else { 0.01 };
            car.speed = car.speed * 0.92 + input.tilt() * power;
            car.at = inside(car.at + car.speed, 0.5);
            if (self.ball - car.at).length() < 1.0 && self.ball_speed.length() < 0.2 {
                self.ball_speed = (self.ball - car.at).with_length(self.kick);
                car.hits = car.hits.saturating_add(1);
                cues.play(&HIT, Some(seat), self.ball);
                cues.log(format_args!("seat {seat} has {} hits", car.hits));
            }
        }
        let rolled = self.ball + self.ball_speed;
        self.ball = inside(rolled, 2.0);
        self.ball_speed = self.ball_speed * if self.ball == rolled { 0.96 } else { -0.96 };
        self.ticks_left -= 1;
    }

    fn score(&self, seat: usize) -> u32 {
        self.cars[seat].hits.into()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks_left == 0).then(|| self.ending())
    }

    fn is_valid(&self, seats: usize) -> bool {
        // A NaN fails each comparison.
        let fits = |at: Vec2, speed: Vec2| at.length() <= FIELD.length() && speed.length() < 1.0;
        self.cars.len() == seats
            && self.cars.iter().all(|car| fits(car.at, car.speed))
            && fits(self.ball, self.ball_speed)
            && self.kick.abs() < 1.0
            && self.ticks_left <= 60 * TICKS_PER_SECOND
    }

    fn size(&self) -> Vec2 {
        FIELD
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(self.cars[seat].at)
    }

    fn bot(&self, seat: usize, level: Level) -> Input {
        let tilt = Tilt::new(self.ball - self.cars[seat].at);
        Input::from(tilt).with_held(0, level == Level::Hard)
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        (index == 0).then_some(self.ball)
    }

    fn camera(&self, scene: &Scene<Self>) -> Option<Camera> {
        Some(Camera::new(scene.object(self, 0)?, SCREEN, 1.0))
    }

    fn music(&self) -> Option<Sound> {
        Some(MUSIC)
    }

    fn sound_loops(&self, scene: &Scene<Self>) -> Vec<SoundLoop> {
        let cars = self.cars.iter().zip(scene.players);
        let engine = |car: &Car| SoundLoop::new(ENGINE, 0.3, 0.8 + 4.0 * car.speed.length());
        let local = cars.filter(|(_, player)| player.is_here);
        local.map(|(car, _)| engine(car)).collect()
    }

    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        canvas.rect(Vec2::default(), FIELD, 0.4, FLOOR);
        let dot = |n: u16| vec2((n % 19 + 1).into(), (n / 19 + 1).into()) * 2.0;
        canvas.rects(
            &Vec::from_iter((0..19 * 14).map(dot)),
            vec2(0.2, 0.2),
            0.1,
            WALL,
        );
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        for (seat, at) in scene.positions(self) {
            let (player, heading) = (scene.players[seat], self.cars[seat].speed.angle());
            canvas.circle(at, 0.8, player.color().faded(0.4));
            let sprite = CARS.frame(player.look.number());
            canvas.image(sprite, at, vec2(1.6, 1.6), heading);
        }
        if let Some(ball) = scene.object(self, 0) {
            canvas.circle(ball, 0.4, CREAM);
        }
    }

    fn draw_overlay(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        let seconds = self.ticks_left.div_ceil(TICKS_PER_SECOND).to_string();
        canvas.aligned_text(&seconds, vec2(SCREEN.x - 0.5, 1.0), Align::Right, 1.0, GOLD);
        for (seat, player) in scene.players.iter().enumerate() {
            let row = vec2(0.5, 1.0 + seat as f32);
            canvas.name(seat, row, Align::Left, 0.6, player.color());
        }

        // An arrow that points the way that the ball rolls.
        canvas.save();
        canvas.translate(SCREEN - vec2(1.5, 1.5));
        canvas.rotate(self.ball_speed.angle());
        canvas.scale(vec2(1.0, 0.5));
        canvas.clip(&[vec2(1.0, 0.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)]);
        canvas.glow(vec2(1.0, 0.0), 3.0, GOLD);
        canvas.restore();
    }
}

#[test]
fn is_fit_for_the_network() {
    assert_deterministic::<Nudge>(0..4);
    assert_survives_faults::<Nudge>(0..2);
    assert_survives_damage::<Nudge>(0..4);
}
