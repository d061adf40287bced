//! A game that draws and plays one of everything, in places that a test can look at.
//!
//! The camera follows the players, who walk right together, towards a white disc four units away.

use parlor_kit::*;
use serde::{Deserialize, Serialize};

const SHEET: Image = include_image!("../assets/red-blue.png").in_frames(2, 1);
const DAMAGED: Image = include_image!("../assets/cut-short.png");
const BEEP: Sound = include_sound!("../assets/beep.wav");
const PRESSED: Effect = Effect::new(&[]).with_sound(BEEP);
const GREEN: GameOption = GameOption::switch("Green", true);
const BUTTONS: &[Button] = &[Button::new("Beep"), Button::new("Win")];
const STEPS: u8 = 8;

/// With `IS_DAMAGED`, it also has an image that can't be decoded.
#[derive(Clone, Serialize, Deserialize)]
pub struct Showcase<const IS_DAMAGED: bool> {
    steps: u8,
    is_green: bool,
    winner: Option<usize>,
}

impl<const IS_DAMAGED: bool> Game for Showcase<IS_DAMAGED> {
    const ABOUT: About = About::new(
        if IS_DAMAGED { "Damaged" } else { "Showcase" },
        "Look and listen.",
        Controls::new(Steering::Stick).with_buttons(BUTTONS),
    )
    .without_rounds()
    .with_teams(Teams::optional(2))
    .with_options(&[GREEN])
    .with_images(if IS_DAMAGED {
        &[DAMAGED, SHEET]
    } else {
        &[SHEET]
    })
    .with_sounds(&[BEEP]);

    fn new(setup: &Setup) -> Self {
        Self {
            steps: 0,
            is_green: setup.is_on(GREEN),
            winner: None,
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (seat, input) in inputs.iter().enumerate() {
            self.steps = STEPS.min(self.steps + u8::from(input.tilt().x > 0.0));
            match input.press {
                Some(Press::Button(0, _)) => cues.play(&PRESSED, Some(seat), Vec2::default()),
                Some(_) => self.winner = Some(seat),
                None => {}
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Winner)
    }

    fn is_valid(&self, _seats: usize) -> bool {
        self.steps <= STEPS
    }

    fn size(&self) -> Vec2 {
        vec2(100.0, 20.0)
    }

    fn position(&self, _seat: usize) -> Option<Vec2> {
        Some(vec2(46.0 + f32::from(self.steps) / 2.0, 10.0))
    }

    fn camera(&self, _: &Scene<Self>) -> Option<Camera> {
        Some(Camera::new(self.position(0)?, vec2(16.0, 9.0), 1.0))
    }

    fn music(&self) -> Option<Sound> {
        Some(BEEP)
    }

    fn sound_loops(&self, _: &Scene<Self>) -> Vec<SoundLoop> {
        Vec::from_iter((self.steps > 0).then_some(SoundLoop::new(BEEP, 1.0, 2.0)))
    }

    fn draw(&self, _: &Scene<Self>, canvas: &mut dyn Canvas) {
        canvas.circle(vec2(50.0, 10.0), 1.0, Color::hex(0xff_ff_ff));
    }

    fn draw_overlay(&self, _: &Scene<Self>, canvas: &mut dyn Canvas) {
        let square = vec2(2.0, 2.0);
        let color = Color::hex(if self.is_green { 0xff_00 } else { 0xff_ff_00 });
        if IS_DAMAGED {
            canvas.image(DAMAGED, vec2(1.0, 7.0), square, 0.0);
        }
        canvas.image(SHEET.frame(0), vec2(1.0, 1.0), square, 0.0);
        canvas.image(SHEET.frame(1), vec2(3.0, 1.0), square, 0.0);

        canvas.save();
        canvas.translate(vec2(6.0, 1.0));
        canvas.rotate(std::f32::consts::FRAC_PI_2);
        canvas.scale(square);
        canvas.rect(Vec2::default(), vec2(1.0, 0.5), 0.0, color);
        canvas.restore();

        canvas.name(0, vec2(15.0, 8.0), Align::Right, 0.6, color);
        canvas.clip(&[vec2(8.0, 0.0), vec2(10.0, 0.0), vec2(8.0, 2.0)]);
        canvas.rect(vec2(8.0, 0.0), square, 0.0, color);
    }
}
