//! The cursor with which keys and gamepads tap. It steps through the centres of the field's unit
//! cells, and stays on the part of the field that shows.

use parlor_kit::{Dir, Vec2, vec2};

use crate::play::field::FieldTransform;

/// A direction repeats once it has been held for longer than any single press.
const REPEAT_AFTER_MS: f64 = 320.0;

/// Slow enough to stop on the cell that one wants.
const REPEAT_EVERY_MS: f64 = 110.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// Any position in its cell, once it has been used.
    within: Option<Vec2>,
    repeats_at_ms: f64,
    /// Whether it was used more lately than a mouse or a finger, once either has been.
    pub(crate) is_in_use: Option<bool>,
}

impl Cursor {
    /// It starts in the middle, and returns there if a camera leaves it behind.
    pub(crate) fn position(&self, transform: &FieldTransform) -> Vec2 {
        let centre = |it: Vec2| vec2(it.x.floor() + 0.5, it.y.floor() + 0.5);
        (self.within.map(centre))
            .filter(|it| transform.covers(transform.to_stage(*it)))
            .unwrap_or_else(|| centre(transform.camera.centre))
    }

    /// A direction has been pressed.
    pub(crate) fn step(&mut self, transform: &FieldTransform, dir: Dir, now_ms: f64) {
        let next = self.position(transform) + dir.into();
        if transform.covers(transform.to_stage(next)) {
            self.within = Some(next);
        }
        self.repeats_at_ms = now_ms + REPEAT_AFTER_MS;
        self.is_in_use = Some(true);
    }

    /// A direction is still held.
    pub(crate) fn repeat(&mut self, transform: &FieldTransform, dir: Dir, now_ms: f64) {
        if now_ms >= self.repeats_at_ms {
            self.step(transform, dir, now_ms);
            self.repeats_at_ms = now_ms + REPEAT_EVERY_MS;
        }
    }

    /// A mouse or a finger has tapped here, so keys carry on from here.
    pub(crate) fn follow(&mut self, position: Vec2) {
        (self.within, self.is_in_use) = (Some(position), Some(false));
    }
}
