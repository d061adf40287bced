//! Short descriptions of how to play on the device that each player has.

use parlor_kit::{Controls, Steering};

use super::devices::Devices;
use super::gamepad::ACTIONS;
use super::input_mapper::first_button_key;

/// The device that a player is assumed to use. Their keys work whatever this is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Device {
    Keys,
    Touch,
    Gamepad(usize),
}

impl Devices {
    pub(super) fn device(&self, local: usize, locals: usize) -> Device {
        match self.gamepads.number(local, locals) {
            Some(number) => Device::Gamepad(number),
            None if self.is_touch && local == 0 => Device::Touch,
            None => Device::Keys,
        }
    }

    pub(super) fn device_name(&self, local: usize, locals: usize) -> String {
        match self.device(local, locals) {
            Device::Keys => self.keyboard.steering_name(local, locals),
            Device::Touch => "Touch screen".into(),
            Device::Gamepad(number) => format!("Gamepad {number}"),
        }
    }

    /// The name of an action key, on a player's keyboard or gamepad.
    pub(super) fn action_key_name(&self, local: usize, locals: usize, key: usize) -> String {
        match self.device(local, locals) {
            Device::Keys => self.keyboard.action_key_name(local, key),
            Device::Touch => String::new(),
            Device::Gamepad(_) => ACTIONS.get(key).map_or("", |(_, name)| name).into(),
        }
    }

    pub(super) fn describe(
        &self,
        controls: Controls,
        local: usize,
        locals: usize,
    ) -> Vec<(&'static str, String)> {
        let device = self.device(local, locals);
        let has_mouse = device == Device::Keys && locals == 1;
        let keys = self.keyboard.steering_name(local, locals);
        let steering = match (device, controls.steering) {
            (Device::Keys, Steering::Pointer) if has_mouse => format!("Click, {keys}"),
            (Device::Keys, Steering::Stick) if has_mouse => format!("Hold click, {keys}"),
            (Device::Keys, _) => keys,
            (Device::Touch, Steering::Turns) => "Swipe anywhere".into(),
            (Device::Touch, Steering::Pointer) => "Tap the field, or drag the stick".into(),
            (Device::Touch, _) => "Drag anywhere".into(),
            (Device::Gamepad(_), _) => "Left stick or D-pad".into(),
        };
        let is_turning = controls.steering == Steering::Turns;
        let mut rows = vec![(if is_turning { "Turn" } else { "Move" }, steering)];
        if controls.steering == Steering::Taps {
            let name = self.action_key_name(local, locals, 0);
            match device {
                Device::Touch => rows[0] = ("Choose", "Tap the field".into()),
                _ if has_mouse => rows.push(("Choose", format!("Click or {name}"))),
                _ => rows.push(("Choose", name)),
            }
        }
        for (index, button) in controls.buttons.iter().enumerate() {
            let name = self.action_key_name(local, locals, first_button_key(controls) + index);
            let how = match device {
                Device::Touch if button.held => "its button".into(),
                // Each has a button on the screen, with its label.
                Device::Touch => continue,
                _ if has_mouse && index == 0 => format!("{name} or right click"),
                _ => name,
            };
            let hold = if button.held { "Hold " } else { "" };
            rows.push((button.label, format!("{hold}{how}")));
        }
        if controls.buttons.iter().any(|button| button.aimed) {
            match device {
                Device::Touch => rows.push(("Aim", "Drag a button".into())),
                Device::Gamepad(_) if self.gamepads.can_aim(local, locals) => {
                    rows.push(("Aim", "Right stick".into()));
                }
                _ if has_mouse => rows.push(("Aim", "Cursor".into())),
                _ => {}
            }
        }
        rows
    }
}
