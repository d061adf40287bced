//! A game that uses teams, options, turns, objects, a camera and assets, and makes the mistakes that a test asks for.

use parlor_kit::{palette::GOLD, *};
use serde::{Deserialize, Serialize};

const fn asset(path: &'static str, bytes: &'static [u8]) -> Asset {
    Asset { path, bytes }
}

const BALL: Image = Image::new(asset("ball.png", b"ball"));
const POP: Sound = Sound(asset("pop.wav", b"pop"));
/// Only the first is listed.
const SOUNDS: [Sound; 3] = [
    POP,
    Sound(asset("bang.wav", b"bang")),
    Sound(asset("pop.wav", b"another pop")),
];
static EFFECTS: [Effect; 3] = [effect(0), effect(1), effect(2)];
const ZOOM: GameOption = GameOption::number("Zoom", 0..=9, 2);

const fn effect(sound: usize) -> Effect {
    Effect::new(&[]).with_sound(SOUNDS[sound])
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Golf<const TURN_SECONDS: u8 = 10> {
    pub(crate) ticks: u8,
    pub(crate) zoom: u8,
    pub(crate) team: Option<Team>,
    pub(crate) turn: Option<usize>,
    /// The outcome after the first tick.
    pub(crate) ending: Option<Outcome>,
    /// Indices among the sounds.
    pub(crate) cue: usize,
    pub(crate) music: usize,
    pub(crate) engine: usize,
}

impl<const TURN_SECONDS: u8> Game for Golf<TURN_SECONDS> {
    const ABOUT: About = {
        let mut about = About::new("Golf", "", Controls::new(Steering::Taps));
        about.turn_seconds = TURN_SECONDS;
        let about = about.with_teams(Teams::optional(2)).with_options(&[ZOOM]);
        about.with_images(&[BALL]).with_sounds(&[POP])
    };

    fn new(setup: &Setup) -> Self {
        Self {
            zoom: setup.option(ZOOM),
            team: setup.team(1),
            ..Self::default()
        }
    }

    fn tick(&mut self, _: &[Input], cues: &mut Cues) {
        self.ticks += 1;
        cues.play(&EFFECTS[self.cue], Some(1), vec2(self.ticks.into(), 0.0));
        cues.log(format_args!("tick {}", self.ticks));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.filter(|_| self.ticks > 0)
    }

    fn is_valid(&self, _: usize) -> bool {
        true
    }

    fn size(&self) -> Vec2 {
        vec2(90.0, 60.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        (seat == 0).then_some(vec2(1.0, 2.0))
    }

    fn is_out(&self, seat: usize) -> bool {
        seat == 0
    }

    fn whose_turn(&self) -> Option<usize> {
        self.turn
    }

    fn object(&self, index: usize) -> Option<Vec2> {
        (index == 1).then(|| vec2(self.ticks.into(), 5.0))
    }

    fn camera(&self, scene: &Scene<Self>) -> Option<Camera> {
        let ball = scene.object(self, 1)?;
        Some(Camera::new(ball, vec2(9.0, 6.0), self.zoom.into()))
    }

    fn music(&self) -> Option<Sound> {
        Some(SOUNDS[self.music])
    }

    fn sound_loops(&self, _: &Scene<Self>) -> Vec<SoundLoop> {
        let mut loops = vec![SoundLoop::new(SOUNDS[self.engine], 0.5, 2.0)];
        loops.extend([SoundLoop::new(POP, 7.0, f32::NAN); 8]);
        loops
    }

    fn draw(&self, _: &Scene<Self>, canvas: &mut dyn Canvas) {
        canvas.image(BALL, vec2(1.0, 2.0), vec2(3.0, 4.0), 5.0);
    }

    fn draw_overlay(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        let color = scene.players[1].team.map_or(GOLD, Team::color);
        canvas.name(1, vec2(4.0, 5.0), Align::Right, 3.0, color);
    }
}
