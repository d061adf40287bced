//! The mouse or trackpad, which is the first player's. The main button steers towards the cursor
//! or taps, and the other one is the first action.

use parlor_kit::{Aim, Dir, Steering, Vec2};

use crate::play::controls::mapper::stick::{along, nearest_dir};
use crate::play::controls::mapper::{InputMapper, held_input::Source};
use crate::play::field::FieldTransform;

const STEER: u16 = 1;
const ACT: u16 = 2;

/// A cursor that has been still for longer was merely left there by someone who plays with keys.
const AIMS_FOR_MS: f64 = 4000.0;

/// A player this near the cursor, in field units, has arrived.
const NEAR: f32 = 0.4;

/// A cursor this far from the player, in field units, is a stick at its full reach. The dead zone is
/// then the player's own body.
const STICK_REACH: f32 = 1.5;

#[derive(Default)]
pub(crate) struct Mouse {
    /// Where the cursor is on the stage, and when it last did anything.
    cursor: Option<(Vec2, f64)>,
    buttons: u16,
    /// Where the player was on the last frame, and which way they were going.
    player: Option<Vec2>,
    heading: Option<Dir>,
}

impl Mouse {
    /// The cursor moved or its `buttons`, one bit each, changed.
    pub(crate) fn handle(&mut self, mapper: &mut InputMapper, at: Vec2, buttons: u16, now_ms: f64) {
        let before = std::mem::replace(&mut self.buttons, buttons);
        let (pressed, position) = (buttons & !before, mapper.transform.to_field(at));
        self.cursor = Some((at, now_ms));
        if (buttons | before) & STEER != 0 {
            self.steer(mapper, self.held_at().map(|_| position));
        }
        if let Some(player) = self.player.filter(|_| pressed & STEER != 0) {
            mapper.turn(0, self.side_of(position - player));
        }
        if pressed & STEER != 0 && mapper.controls.steering == Steering::Taps {
            mapper.tap(at);
        }
        if pressed & ACT != 0 {
            mapper.press(0, Source::Mouse, 0, self.aim(&mapper.transform, now_ms));
        } else if before & !buttons & ACT != 0 {
            mapper.let_go(Source::Mouse, None);
        }
    }

    /// Steers again on each frame, since the player and the camera move under a still cursor.
    pub(crate) fn handle_frame(&mut self, mapper: &mut InputMapper) {
        let before = std::mem::replace(&mut self.player, mapper.transform.locals[0]);
        match before.zip(self.player) {
            Some((before, now)) if before != now => self.heading = Some(nearest_dir(now - before)),
            Some(_) => {}
            None => self.heading = None,
        }
        if let Some(at) = self.held_at() {
            self.steer(mapper, Some(mapper.transform.to_field(at)));
        }
    }

    pub(crate) fn release(&mut self) {
        self.buttons = 0;
    }

    /// The field position under the cursor, if the mouse is in use.
    pub(crate) fn aim(&self, transform: &FieldTransform, now_ms: f64) -> Option<Aim> {
        let (at, used_ms) = self.cursor?;
        let is_in_use = self.buttons != 0 || now_ms - used_ms < AIMS_FOR_MS;
        is_in_use.then(|| Aim::at(transform.to_field(at).into()))
    }

    /// Where the cursor is while it steers.
    pub(crate) fn held_at(&self) -> Option<Vec2> {
        let (at, _) = self.cursor?;
        (self.buttons & STEER != 0).then_some(at)
    }

    fn steer(&self, mapper: &mut InputMapper, position: Option<Vec2>) {
        let way = (position.zip(self.player))
            .map(|(position, player)| position - player)
            .filter(|way| way.length() > NEAR)
            .unwrap_or_default();
        match mapper.controls.steering {
            Steering::Held => mapper.tilt_stick(0, way),
            Steering::Stick => mapper.tilt_stick(0, way / STICK_REACH),
            Steering::Pointer => mapper.point(0, position),
            _ => {}
        }
    }

    /// A click always means a turn: to the side of the player's path on which it falls.
    fn side_of(&self, vector: Vec2) -> Dir {
        match self.heading.map(|heading| heading.turned(1)) {
            Some(right) if along(vector, right) > 0.0 => right,
            Some(right) => right.opposite(),
            None => nearest_dir(vector),
        }
    }
}
