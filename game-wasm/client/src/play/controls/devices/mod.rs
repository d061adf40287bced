//! Routes what the browser reports to the device that it concerns. Only `gamepad_reader` knows of
//! web-sys.

pub(super) mod gamepad;
pub(super) mod gamepad_reader;
pub(super) mod hints;
mod keyboard;
mod mouse;
pub(super) mod stations;
pub(super) mod touch;

use parlor_kit::{Controls, Input, Steering, Vec2};

use self::gamepad::{GamepadState, Gamepads};
use self::keyboard::{Keyboard, find_action_key};
use self::stations::{Station, Stations};
use self::touch::{Fingers, Gesture};
use self::{hints::Device, mouse::Mouse};
use super::mapper::{InputMapper, held_input::Source};
use crate::play::field::FieldTransform;
use crate::profile::MAX_LOCALS;
use crate::room::Role;

/// Something that a pointer did, in CSS pixels on the stage.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pointer {
    /// The mouse is here, with these buttons down.
    Mouse(Vec2, u16),
    /// This pointer went down on this player's action button, and only presses it.
    Click(i32, usize, usize),
    /// A finger landed, perhaps on an action button.
    Down(i32, Vec2, Option<usize>),
    Move(i32, Vec2),
    /// A finger lifted, or a click ended.
    Up(i32),
    Cancel(i32),
}

#[derive(Default)]
pub(super) struct Devices {
    /// `None` outside a match.
    pub(super) mapper: Option<InputMapper>,
    /// The previous match's mapper, which still has the releases of whatever was held at its end.
    previous_mapper: Option<InputMapper>,
    pub(super) transform: FieldTransform,
    pub(super) keyboard: Keyboard,
    pub(super) gamepads: Gamepads,
    pub(super) fingers: Fingers,
    mouse: Mouse,
    pub(super) stations: Stations,
    pub(super) role: Role,
    /// Whether the first player is using a touch screen.
    pub(super) is_touch: bool,
}

impl Devices {
    /// The controls in play, and for how many.
    pub(super) fn game(&self) -> Option<(Controls, usize)> {
        let mapper = self.mapper.as_ref()?;
        Some((mapper.controls, mapper.locals()))
    }

    /// Starts or stops playing. Returns whether anything changed.
    pub(super) fn set_game(&mut self, controls: Option<Controls>, locals: usize) -> bool {
        let game = controls.zip(Some(locals.min(MAX_LOCALS)).filter(|locals| *locals > 0));
        if game == self.game() {
            return false;
        }
        self.release();
        let mapper = game.map(|(controls, locals)| InputMapper::new(controls, locals));
        self.previous_mapper = std::mem::replace(&mut self.mapper, mapper);
        true
    }

    /// Returns whether the key belongs to the game.
    pub(super) fn handle_key(&mut self, code: &str, is_down: bool, now_ms: f64) -> bool {
        let aim = self.mouse.aim(&self.transform, now_ms);
        let mapper = self.mapper.as_mut();
        let is_ours = mapper.is_some_and(|mapper| {
            self.keyboard
                .handle(mapper, &self.stations, code, is_down, aim)
        });
        // With several players, the key may be another player's.
        self.is_touch &=
            !(is_ours && is_down && self.game().is_some_and(|(_, locals)| locals == 1));
        is_ours
    }

    /// A key that the page has no use for went down. At a big screen it may join or vote.
    pub(super) fn handle_menu_key(&mut self, code: &str) {
        if let Some((set, key)) = find_action_key(code) {
            self.stations.handle_action_key(Station::Keys(set), key);
        }
    }

    pub(super) fn handle_pointer(&mut self, pointer: Pointer, now_ms: f64) {
        let Some(mapper) = &mut self.mapper else {
            return;
        };
        match pointer {
            // There is no field to point at.
            Pointer::Mouse(..) if self.role == Role::Controller => {}
            Pointer::Mouse(at, buttons) => self.mouse.handle(mapper, at, buttons, now_ms),
            Pointer::Click(id, local, button) => {
                mapper.press(local, Source::Pointer(id), button, None)
            }
            Pointer::Down(id, at, button) => self.fingers.handle_down(mapper, id, at, button),
            Pointer::Move(id, at) => self.fingers.handle_move(mapper, id, at),
            Pointer::Up(id) => self.fingers.handle_up(mapper, id, false),
            Pointer::Cancel(id) => self.fingers.handle_up(mapper, id, true),
        }
    }

    /// Takes this frame's field transform and gamepad states.
    pub(super) fn handle_frame(
        &mut self,
        transform: FieldTransform,
        gamepads: &[GamepadState],
        now_ms: f64,
    ) {
        self.transform = transform;
        if let Some(mapper) = &mut self.mapper {
            mapper.handle_frame(transform, now_ms);
            self.mouse.handle_frame(mapper);
            self.fingers.handle_frame(mapper);
        }
        self.gamepads
            .handle(self.mapper.as_mut(), &mut self.stations, gamepads);
    }

    /// Releases everything, for when the browser may not report that a key or finger has lifted.
    pub(super) fn release(&mut self) {
        self.keyboard.release();
        self.gamepads.release();
        self.fingers.release();
        self.mouse.release();
        if let Some(mapper) = &mut self.mapper {
            mapper.release();
        }
    }

    /// The oldest input that has not been taken yet, and whose it is.
    pub(super) fn poll_input(&mut self) -> Option<(usize, Input)> {
        let mut queues = self.previous_mapper.iter_mut().chain(&mut self.mapper);
        queues.find_map(InputMapper::poll_input)
    }

    /// The point on the stage that is being held as a target to walk to.
    pub(super) fn marker(&self) -> Option<Vec2> {
        let finger = self
            .fingers
            .steering()
            .filter(|it| it.gesture == Gesture::Walk);
        let mouse = self.mouse.held_at();
        let (controls, _) = self.game()?;
        (finger.map(|finger| finger.at).or(mouse))
            .filter(|_| matches!(controls.steering, Steering::Pointer | Steering::Stick))
    }

    /// Where on the field a player's cursor is, if it is to be shown.
    pub(super) fn cursor(&self, local: usize) -> Option<Vec2> {
        let mapper = self.mapper.as_ref()?;
        let (position, is_in_use) = mapper.cursor(local)?;
        // Everyone who shares a touch screen can tap it.
        let is_needed = self.device(0, mapper.locals()) != Device::Touch;
        is_in_use.unwrap_or(is_needed).then_some(position)
    }

    /// Whether a player is holding a button that the game has declared as held.
    pub(super) fn is_held(&self, local: usize, button: usize) -> bool {
        (self.mapper.as_ref()).is_some_and(|mapper| mapper.is_held(local, button))
    }

    /// The direction in which a thumb or a stick is aiming for a player.
    pub(super) fn aim(&self, local: usize) -> Option<Vec2> {
        let (controls, locals) = self.game()?;
        let thumb = self.fingers.aim().filter(|_| local == 0);
        let mut gamepads = self.gamepads.of(&self.stations, local, locals);
        let aim = thumb.or(gamepads.find_map(|(_, pad)| pad.aim()));
        aim.filter(|_| controls.buttons.iter().any(|button| button.aimed))
    }
}
