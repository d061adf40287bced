//! Short descriptions of how to play on the device that each player has.

use parlor_kit::{About, Steering};

use super::{Devices, gamepad::ACTION_KEYS};
use crate::platform::{language, t};
use crate::play::controls::mapper::first_button_key;
use crate::room::Role;

/// The device that a player is assumed to use. Their keys work whatever this is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    Keys,
    Touch,
    Gamepad(usize),
}

impl Devices {
    /// Past the last of a big screen's own players, it is a phone.
    pub(crate) fn device(&self, local: usize, locals: usize) -> Device {
        match self.gamepads.of(&self.stations, local, locals).next() {
            Some((number, _)) => Device::Gamepad(number),
            None if local >= locals => Device::Touch,
            None if self.is_touch && local == 0 && self.role != Role::BigScreen => Device::Touch,
            None => Device::Keys,
        }
    }

    pub(crate) fn device_name(&self, local: usize, locals: usize) -> String {
        match self.device(local, locals) {
            Device::Keys => self.steering_keys(local, locals),
            Device::Touch => t!("Touch screen"),
            Device::Gamepad(number) => t!("Gamepad {number}", number),
        }
    }

    /// The name of an action key, on a player's keyboard or gamepad.
    pub(crate) fn action_key_name(&self, local: usize, locals: usize, key: usize) -> String {
        match self.device(local, locals) {
            Device::Keys => self
                .keyboard
                .action_key_name(self.stations.keys_of(local), key),
            Device::Touch => String::new(),
            Device::Gamepad(_) => ACTION_KEYS.get(key).map_or("", |(_, name)| name).into(),
        }
    }

    /// Each thing that a player can do, and how.
    pub(crate) fn describe(
        &self,
        game: &About,
        local: usize,
        locals: usize,
    ) -> Vec<(String, String)> {
        let (controls, device) = (game.controls, self.device(local, locals));
        let has_mouse = device == Device::Keys && self.stations.is_alone(locals);
        // Whoever looks at a big screen sees neither a field nor the labels under their thumbs.
        let is_by_feel = self.role != Role::Player;
        let keys = self.steering_keys(local, locals);
        let steering = match (device, controls.steering) {
            (Device::Keys, Steering::Pointer) if has_mouse => t!("Click, {keys}", keys),
            (Device::Keys, Steering::Stick) if has_mouse => t!("Hold click, {keys}", keys),
            (Device::Keys, _) => keys,
            (Device::Touch, Steering::Turns) => t!("Swipe anywhere"),
            (Device::Touch, Steering::Pointer) if !is_by_feel => {
                t!("Tap the field, or drag the stick")
            }
            (Device::Touch, _) => t!("Drag anywhere"),
            (Device::Gamepad(_), _) => t!("Left stick or D-pad"),
        };
        let is_turning = controls.steering == Steering::Turns;
        let mut rows = vec![(if is_turning { t!("Turn") } else { t!("Move") }, steering)];
        if controls.steering == Steering::Taps {
            let key = self.action_key_name(local, locals, 0);
            match device {
                Device::Touch => rows[0] = (t!("Choose"), t!("Tap the field")),
                _ if has_mouse => rows.push((t!("Choose"), t!("Click or {key}", key))),
                _ => rows.push((t!("Choose"), key)),
            }
        }
        for (index, button) in controls.buttons.iter().enumerate() {
            let key = self.action_key_name(local, locals, first_button_key(controls) + index);
            let how = match (device, has_mouse && index == 0, button.held) {
                (Device::Touch, _, true) => t!("Hold its button"),
                (Device::Touch, ..) if is_by_feel => t!("Tap its button"),
                (Device::Touch, ..) => continue,
                (_, true, true) => t!("Hold {key} or right click", key),
                (_, true, false) => t!("{key} or right click", key),
                (_, false, true) => t!("Hold {key}", key),
                (_, false, false) => key,
            };
            rows.push((language::of_game(game.name, button.label), how));
        }
        let mut gamepads = self.gamepads.of(&self.stations, local, locals);
        let aim = match device {
            _ if controls.buttons.iter().all(|button| !button.aimed) => None,
            Device::Touch => Some(t!("Drag a button")),
            _ if gamepads.any(|(_, pad)| pad.right.is_some()) => Some(t!("Right stick")),
            _ => has_mouse.then(|| t!("Cursor")),
        };
        rows.extend(aim.map(|how| (t!("Aim"), how)));
        rows
    }

    fn steering_keys(&self, local: usize, locals: usize) -> String {
        let (set, is_alone) = (self.stations.keys_of(local), self.stations.is_alone(locals));
        self.keyboard.steering_name(set, is_alone)
    }
}
