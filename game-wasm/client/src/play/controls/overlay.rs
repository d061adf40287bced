//! The controls that can be seen: action buttons with their recharge, the thumb stick, the marker
//! under a held pointer, the arrow of an aim, and cursors. The page is only written to when one
//! changes.

use parlor_kit::{Steering, Vec2, vec2};
use parlor_party::View;

use super::devices::{Devices, hints::Device, touch::Gesture};
use super::mapper::first_button_key;
use crate::platform::{El, language};
use crate::play::field::SeatAppearance;
use crate::profile::local_name;
use crate::ui::AnimatedElement;

pub(super) struct Overlay {
    root: El,
    panels: El,
    stick: AnimatedElement<4>,
    marker: AnimatedElement<2>,
    players: Vec<Panel>,
    /// The devices, the game and the language that the panels were labelled for.
    labelled: Option<(Vec<Device>, &'static str, u32)>,
}

struct Panel {
    element: El,
    buttons: Vec<ActionButton>,
    arrow: AnimatedElement<3>,
    cursor: AnimatedElement<3>,
}

struct ActionButton {
    recharge: AnimatedElement<1>,
    /// On while the button is held.
    label: AnimatedElement<0>,
}

impl Overlay {
    pub(super) fn new(root: &El) -> Self {
        Self {
            root: root.clone(),
            panels: root.at(".panels"),
            stick: AnimatedElement::new(root.at(".stick"), ["--x", "--y", "--dx", "--dy"]),
            marker: AnimatedElement::new(root.at(".marker"), ["--x", "--y"]),
            players: Vec::new(),
            labelled: None,
        }
    }

    /// The game has changed.
    pub(super) fn reset(&mut self) {
        self.labelled = None;
    }

    /// Lays out the buttons again if the game, the language or anyone's device has changed.
    pub(super) fn arrange(&mut self, devices: &Devices, game: &'static str) {
        let locals = devices.game().map_or(0, |(_, locals)| locals);
        let in_use: Vec<_> = (0..locals)
            .map(|local| devices.device(local, locals))
            .collect();
        let is_touch = in_use.first() == Some(&Device::Touch);
        let labelled = Some((in_use, game, language::generation()));
        if self.labelled == labelled {
            return;
        }
        let steering = match devices.game().map(|(controls, _)| controls.steering) {
            Some(Steering::Turns) => "turns",
            Some(Steering::Held) => "held",
            Some(Steering::Pointer) => "pointer",
            Some(Steering::Stick) => "stick",
            Some(Steering::Taps) => "taps",
            _ => "none",
        };
        self.root.set("data-steering", steering);
        self.root.flag("data-touch", is_touch);
        self.panels.0.set_text_content(None);
        self.players = (0..locals)
            .map(|local| self.add_panel(devices, game, local, locals))
            .collect();
        self.labelled = labelled;
    }

    pub(super) fn show(&mut self, devices: &Devices, view: &View, appearances: &[SeatAppearance]) {
        let finger = devices.fingers.steering();
        let thumb = finger.filter(|it| it.gesture == Gesture::Stick);
        self.stick.show(thumb.map(|thumb| {
            let offset = thumb.at - thumb.anchor;
            [thumb.anchor.x, thumb.anchor.y, offset.x, offset.y]
        }));
        self.marker.show(devices.marker().map(|at| [at.x, at.y]));
        for (local, panel) in self.players.iter_mut().enumerate() {
            let seat = appearances.iter().position(|it| it.local == Some(local));
            for (index, button) in panel.buttons.iter_mut().enumerate() {
                let recharge = seat.map_or(0.0, |seat| view.recharge(seat, index));
                let percent = (recharge * 100.0).ceil();
                button.recharge.show((percent > 0.0).then_some([percent]));
                let is_held = devices.is_held(local, index);
                button.label.show(is_held.then_some([]));
            }
            let cursor = devices.cursor(local).zip(seat).map(|(position, seat)| {
                panel.element.color(Some(appearances[seat].look.color()));
                let at = devices.transform.to_stage(position);
                let next = devices.transform.to_stage(position + vec2(1.0, 0.0));
                [at.x, at.y, next.x - at.x]
            });
            panel.cursor.show(cursor);
            let from = devices.transform.locals[local]
                .map(|position| devices.transform.to_stage(position));
            let arrow = |(from, vector): (Vec2, Vec2)| {
                [from.x, from.y, vector.y.atan2(vector.x).to_degrees()]
            };
            panel.arrow.show(from.zip(devices.aim(local)).map(arrow));
        }
    }

    fn add_panel(&self, devices: &Devices, game: &str, local: usize, locals: usize) -> Panel {
        let panel = self.panels.append("panel", locals);
        let (buttons, first_key) = devices.game().map_or((&[][..], 0), |(controls, _)| {
            (controls.buttons, first_button_key(controls))
        });
        if locals > 1 && !buttons.is_empty() {
            panel.at(".whose").text(&local_name(local));
        }
        let add_button = |(index, button): (usize, &parlor_kit::Button)| {
            let element = panel.at(".actions").append("action", buttons.len());
            element.set("data-local", &local.to_string());
            element.set("data-button", &index.to_string());
            element.at("b").text(&language::of_game(game, button.label));
            let key = devices.action_key_name(local, locals, first_key + index);
            element.at("kbd").text_or_hide(&key);
            ActionButton {
                label: AnimatedElement::new(element.at("b"), []),
                recharge: AnimatedElement::new(element, ["--wait"]),
            }
        };
        Panel {
            buttons: buttons.iter().enumerate().map(add_button).collect(),
            arrow: AnimatedElement::new(panel.at(".aim"), ["--x", "--y", "--degrees"]),
            cursor: AnimatedElement::new(panel.at(".cursor"), ["--x", "--y", "--size"]),
            element: panel,
        }
    }
}
