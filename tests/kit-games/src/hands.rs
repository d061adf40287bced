//! A game that writes on the field all that its drawing is told of the device and of each seat.

use parlor_kit::*;
use serde::{Deserialize, Serialize};

/// It never ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hands;

impl Game for Hands {
    const ABOUT: About = About::new("Hands", "Keep it hidden.", Controls::new(Steering::Held));

    fn new(_: &Setup) -> Self {
        Self
    }

    fn tick(&mut self, _: &[Input], _: &mut Cues) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn is_valid(&self, _seats: usize) -> bool {
        true
    }

    fn size(&self) -> Vec2 {
        vec2(16.0, 9.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(vec2(2.0 + seat as f32, 7.0))
    }

    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas) {
        let word = |player: &Player| match player {
            Player { is_local: true, .. } => "local",
            Player { is_here: true, .. } => "here",
            Player { is_bot: true, .. } => "bot",
            _ => "elsewhere",
        };
        let seats = Vec::from_iter(scene.players.iter().map(word)).join(" ");
        let device = if scene.is_big_screen { "big" } else { "small" };
        canvas.text(
            &format!("Seen on {device}: {seats}"),
            vec2(8.0, 3.0),
            0.6,
            palette::CREAM,
        );
    }
}
