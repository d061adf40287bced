//! Turns keys, mouse, touch and gamepads into the inputs that a game has declared, for up to four
//! players on one device. Event callbacks only queue; the frame loop takes the inputs, in order.

mod cursor;
mod devices;
mod gamepad;
mod gamepad_reader;
mod held_input;
mod hints;
mod input_mapper;
mod keyboard;
mod listen;
mod mouse;
mod overlay;
mod stations;
mod stick;
#[cfg(test)]
mod tests;
mod touch;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use parlor_kit::{About, Input};
use parlor_party::View;

use crate::role::Role;
use crate::stage::{FieldTransform, SeatAppearance};
use crate::{dom, storage};
use devices::Devices;
use overlay::Overlay;
pub(crate) use stations::MenuPress;

/// Where a big screen's tab keeps who has joined at it, through a reload.
const STATIONS: &str = "stations";

/// Every input device, and the controls drawn over the stage.
pub(crate) struct InputDevices {
    devices: Rc<RefCell<Devices>>,
    overlay: Overlay,
    _listeners: Vec<EventListener>,
}

impl InputDevices {
    /// Starts listening.
    pub(crate) fn new() -> Self {
        let root = &dom::find("#stage");
        let devices = Rc::new(RefCell::new(Devices::default()));
        devices.borrow_mut().is_touch = dom::media_query("(pointer: coarse)").matches();
        Self {
            overlay: Overlay::new(root),
            _listeners: listen::listen(root, &devices),
            devices,
        }
    }

    pub(crate) fn set_role(&mut self, role: Role) {
        let devices = &mut *self.devices.borrow_mut();
        match (std::mem::replace(&mut devices.role, role), role) {
            (Role::BigScreen, Role::BigScreen) => {}
            (_, Role::BigScreen) => {
                devices.stations.joined = Some(storage::load_for_tab(STATIONS).unwrap_or_default());
            }
            (Role::BigScreen, _) => {
                devices.stations = Default::default();
                storage::save_for_tab(STATIONS, &());
            }
            _ => {}
        }
    }

    /// At a big screen, how many have joined by pressing a button.
    pub(crate) fn joined(&self) -> Option<usize> {
        self.devices.borrow().stations.joined.as_ref().map(Vec::len)
    }

    /// Keeps those who have joined through a reload.
    pub(crate) fn save_joined(&self) {
        if let Some(joined) = &self.devices.borrow().stations.joined {
            storage::save_for_tab(STATIONS, joined);
        }
    }

    /// Takes the last of them out.
    pub(crate) fn remove_joined(&mut self) {
        self.devices
            .borrow_mut()
            .stations
            .joined
            .as_mut()
            .map(Vec::pop);
    }

    /// What they have pressed since the last call.
    pub(crate) fn take_menu_presses(&mut self) -> Vec<MenuPress> {
        std::mem::take(&mut self.devices.borrow_mut().stations.presses)
    }

    /// Sets the game and the number of players. With `None`, the page gets every key.
    pub(crate) fn set_game(&mut self, game: Option<&'static About>, locals: usize) {
        let controls = game.map(|game| game.controls);
        if self.devices.borrow_mut().set_game(controls, locals) {
            self.overlay.reset();
        }
        self.overlay
            .arrange(&self.devices.borrow(), game.map_or("", |it| it.name));
    }

    /// A finger or a click taps for the player on this device whose turn it is, or else the first.
    pub(crate) fn set_turn(&mut self, local: Option<usize>) {
        let mut devices = self.devices.borrow_mut();
        devices.set_tapping_player(local.unwrap_or(0));
    }

    /// Reads the gamepads, then calls `send` with each input since the last call and its player's
    /// index.
    pub(crate) fn poll(
        &mut self,
        transform: FieldTransform,
        now_ms: f64,
        mut send: impl FnMut(usize, Input),
    ) {
        let mut devices = self.devices.borrow_mut();
        devices.handle_frame(transform, &gamepad_reader::read_gamepads(), now_ms);
        while let Some((local, input)) = devices.poll_input() {
            send(local, input);
        }
    }

    /// Brings the on-screen controls up to date. `appearances` has an entry for each seat.
    pub(crate) fn show(&mut self, view: &View, appearances: &[SeatAppearance]) {
        self.overlay.show(&self.devices.borrow(), view, appearances);
    }

    /// What a player can do and how, on the device that they have.
    pub(crate) fn describe(
        &self,
        game: &About,
        local: usize,
        locals: usize,
    ) -> Vec<(String, String)> {
        self.devices.borrow().describe(game, local, locals)
    }

    /// A player's keys or gamepad, in a word or two.
    pub(crate) fn device_name(&self, local: usize, locals: usize) -> String {
        self.devices.borrow().device_name(local, locals)
    }
}
