//! Gamepads in the browser's standard layout: the left stick or the D-pad steers, the right stick
//! aims.

use parlor_kit::{Dir, Vec2};

use super::stations::{MenuPress, Station, Stations};
use crate::play::controls::mapper::held_input::{Source, aim_along};
use crate::play::controls::mapper::{InputMapper, stick::DEAD_ZONE, stick::REST};
use crate::profile::MAX_LOCALS;

pub(crate) const D_PAD: [(u32, Dir); 4] = [
    (1 << 12, Dir::Up),
    (1 << 13, Dir::Down),
    (1 << 14, Dir::Left),
    (1 << 15, Dir::Right),
];

/// Each action has a face button, and a trigger or bumper for when the thumb is busy aiming. Only
/// a game of taps can need the fourth.
pub(crate) const ACTION_KEYS: [(u32, &str); 4] = [
    (1 << 0 | 1 << 7, "A / RT"),
    (1 << 1 | 1 << 6, "B / LT"),
    (1 << 2 | 1 << 4 | 1 << 5, "X / RB"),
    (1 << 3, "Y"),
];

const START: u32 = 1 << 9;

/// One gamepad at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GamepadState {
    /// The browser's number for it.
    pub(crate) id: u32,
    pub(crate) left: Vec2,
    /// `None` if it has no right stick, or the browser doesn't know which axes that is.
    pub(crate) right: Option<Vec2>,
    /// One bit for each button that is down.
    pub(crate) buttons: u32,
}

/// The gamepads in use, earliest used first. A disconnected one leaves a gap for the next, so that
/// an empty battery does not move anyone else's gamepad to another player.
#[derive(Default)]
pub(crate) struct Gamepads([Option<GamepadState>; MAX_LOCALS]);

impl Gamepads {
    /// Takes the state of every connected gamepad. There is no `mapper` outside a match.
    pub(crate) fn handle(
        &mut self,
        mut mapper: Option<&mut InputMapper>,
        stations: &mut Stations,
        states: &[GamepadState],
    ) {
        for slot in 0..self.0.len() {
            let before = self.0[slot];
            let is_free = |id| self.0.iter().flatten().all(|used| used.id != id);
            // Headsets and mice are sometimes listed as gamepads, but never report a pressed
            // button.
            let now = states.iter().copied().find(|pad| match before {
                Some(before) => pad.id == before.id,
                None => is_free(pad.id) && (pad.buttons != 0 || tilt(pad.left).is_some()),
            });
            self.0[slot] = now;
            let Some(id) = now.or(before).map(|pad| pad.id) else {
                continue;
            };
            let (before, now) = (before.unwrap_or_default(), now.unwrap_or_default());
            if let Some(mapper) = mapper.as_deref_mut()
                && let Some(local) = stations.player_of_gamepad(slot, id, mapper.locals())
            {
                apply_changes(mapper, local, Source::Gamepad(slot), before, now);
            }
            let pressed = now.buttons & !before.buttons;
            if let Some(key) = ACTION_KEYS.iter().position(|(bits, _)| pressed & bits != 0) {
                stations.handle_action_key(Station::Gamepad(id), key);
            } else if pressed & START != 0 {
                stations.press(MenuPress::Start);
            }
        }
    }

    /// Makes whatever is still being steered count as new.
    pub(crate) fn release(&mut self) {
        for pad in self.0.iter_mut().flatten() {
            pad.left = Vec2::default();
            pad.buttons &= !D_PAD.iter().map(|(bit, _)| bit).sum::<u32>();
        }
    }

    /// A player's gamepads, each with its number from 1.
    pub(crate) fn of(
        &self,
        stations: &Stations,
        local: usize,
        locals: usize,
    ) -> impl Iterator<Item = (usize, GamepadState)> {
        let pads = (1..)
            .zip(self.0)
            .filter_map(|(number, pad)| Some((number, pad?)));
        pads.filter(move |(number, pad)| {
            stations.player_of_gamepad(number - 1, pad.id, locals) == Some(local)
        })
    }
}

impl GamepadState {
    /// Where its right stick points.
    pub(crate) fn aim(self) -> Option<Vec2> {
        tilt(self.right?)
    }
}

fn tilt(stick: Vec2) -> Option<Vec2> {
    (stick.length() > DEAD_ZONE).then_some(stick)
}

fn apply_changes(
    mapper: &mut InputMapper,
    local: usize,
    source: Source,
    before: GamepadState,
    now: GamepadState,
) {
    // A stick at rest leaves the steering to the player's mouse or thumb.
    if now.left != before.left && now.left.length().max(before.left.length()) > REST {
        mapper.tilt_stick(local, now.left);
    }
    let changed = now.buttons ^ before.buttons;
    for (bit, dir) in D_PAD.into_iter().filter(|(bit, _)| changed & bit != 0) {
        mapper.hold(local, source, dir, now.buttons & bit != 0);
    }
    for (key, (bits, _)) in ACTION_KEYS.into_iter().enumerate() {
        let is_pressed = changed & now.buttons & bits != 0;
        if is_pressed || (changed & bits != 0 && now.buttons & bits == 0) {
            let aim = now.aim().map(aim_along);
            mapper.handle_action_key(local, source, key, is_pressed, aim);
        }
    }
}
