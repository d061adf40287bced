//! Reads the browser's gamepads into the standard layout.
//!
//! A gamepad that the browser doesn't know has an empty `mapping`, and its maker's own order of
//! axes. The left stick is always first and the D-pad is usually a hat switch. Any other axis may be
//! a trigger, which rests at -1 and would look like a tilted stick, so such a gamepad doesn't aim.

use parlor_kit::vec2;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use super::gamepad::{D_PAD, GamepadState};
use crate::platform::dom;

/// The standard layout has 17 buttons; the rest are the maker's own.
const BUTTONS: usize = 17;

/// Browsers number axes from the USB usage X, and the hat switch is the ninth after it.
const HAT_AXIS: usize = 9;

/// Every connected gamepad. Some browsers show none to a page on plain http.
pub(crate) fn read_gamepads() -> Vec<GamepadState> {
    let Ok(gamepads) = dom::window().navigator().get_gamepads() else {
        return Vec::new();
    };
    let connected = gamepads.iter().filter(|pad| pad.is_object());
    connected.map(|pad| read(&pad.unchecked_into())).collect()
}

fn read(pad: &Gamepad) -> GamepadState {
    let axis = |axis: JsValue| axis.as_f64().unwrap_or(0.0) as f32;
    let axes = Vec::from_iter(pad.axes().iter().map(axis));
    let bit = |(index, button): (usize, JsValue)| {
        u32::from(button.unchecked_into::<GamepadButton>().pressed()) << index
    };
    let buttons = pad.buttons();
    let buttons = buttons.iter().take(BUTTONS).enumerate().map(bit).sum();
    match pad.mapping() {
        GamepadMappingType::Standard => standard(pad.index(), &axes, buttons),
        _ => unmapped(pad.index(), &axes, buttons),
    }
}

pub(crate) fn standard(id: u32, axes: &[f32], buttons: u32) -> GamepadState {
    let stick = |first: usize| Some(vec2(*axes.get(first)?, *axes.get(first + 1)?));
    GamepadState {
        id,
        left: stick(0).unwrap_or_default(),
        right: stick(2),
        buttons,
    }
}

pub(crate) fn unmapped(id: u32, axes: &[f32], mut buttons: u32) -> GamepadState {
    if let Some(&hat) = axes.get(HAT_AXIS) {
        let eighths = hat_eighths(hat);
        for (bit, dir) in D_PAD {
            let is_down =
                eighths.is_some_and(|it| matches!((it + 8 - 2 * dir as u8) % 8, 7 | 0 | 1));
            buttons = if is_down {
                buttons | bit
            } else {
                buttons & !bit
            };
        }
    }
    GamepadState {
        right: None,
        ..standard(id, axes, buttons)
    }
}

/// Where a hat switch points, in eighths of a turn clockwise from up. The eight are spread evenly
/// from -1 to 1. At rest it is above 1, and before its first report it is 0, between two of them.
fn hat_eighths(axis: f32) -> Option<u8> {
    let eighths = (axis + 1.0) * 3.5;
    (0..8).find(|&it| (f32::from(it) - eighths).abs() < 0.25)
}
