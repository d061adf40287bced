//! Maps keys to players and inputs. Keys are known by their position, whatever is printed on them.

use parlor_kit::{Aim, Dir};

use super::stations::Stations;
use crate::platform::t;
use crate::play::controls::mapper::{InputMapper, first_button_key, held_input::Source};
use crate::profile::MAX_LOCALS;

/// One player's corner of the keyboard: up, left, down, right, then the action keys. No set has
/// a modifier, which would trigger shortcuts, or a number pad, which laptops lack.
#[rustfmt::skip]
const SETS: [[&str; 8]; MAX_LOCALS] = [
    ["KeyW", "KeyA", "KeyS", "KeyD", "Space", "KeyE", "KeyQ", "KeyR"],
    ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Enter", "Slash", "Period", "Comma"],
    ["KeyI", "KeyJ", "KeyK", "KeyL", "KeyO", "KeyU", "KeyP", "KeyY"],
    ["KeyG", "KeyV", "KeyB", "KeyN", "KeyH", "KeyF", "KeyC", "KeyX"],
];

const DIRS: [Dir; 4] = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];

/// The set that also steers a lone player.
const ARROWS: usize = 1;

#[derive(Default)]
pub(crate) struct Keyboard {
    is_down: [[bool; 8]; SETS.len()],
    /// What each key was last seen to type.
    labels: [[Option<char>; 8]; SETS.len()],
}

impl Keyboard {
    /// A key went down, repeated or went up. `mouse` is where the first player's mouse aims.
    /// Returns whether the key belongs to the game.
    pub(crate) fn handle(
        &mut self,
        mapper: &mut InputMapper,
        stations: &Stations,
        code: &str,
        is_down: bool,
        mouse: Option<Aim>,
    ) -> bool {
        let Some((set, key)) = find(code) else {
            return false;
        };
        let is_shared = stations.is_alone(mapper.locals()) && set == ARROWS && key < DIRS.len();
        let Some(local) = stations.player_of_keys(if is_shared { 0 } else { set }) else {
            return false;
        };
        let action_keys = first_button_key(mapper.controls) + mapper.controls.buttons.len();
        if local >= mapper.locals() || key >= DIRS.len() + action_keys {
            return false;
        }
        if std::mem::replace(&mut self.is_down[set][key], is_down) != is_down {
            let (source, aim) = (Source::Keys(set), mouse.filter(|_| local == 0));
            match DIRS.get(key) {
                Some(dir) => mapper.hold(local, source, *dir, is_down),
                None => mapper.handle_action_key(local, source, key - DIRS.len(), is_down, aim),
            }
        }
        true
    }

    pub(crate) fn release(&mut self) {
        self.is_down = Default::default();
    }

    /// Notes that the key at `code` typed `text`, so that it is named as this keyboard prints it.
    pub(crate) fn learn_label(&mut self, code: &str, text: &str) {
        if let (Some((set, key)), [typed]) = (find(code), text.as_bytes())
            && typed.is_ascii_graphic()
        {
            self.labels[set][key] = Some(typed.to_ascii_uppercase().into());
        }
    }

    /// A set's keys that steer.
    pub(crate) fn steering_name(&self, set: usize, is_alone: bool) -> String {
        if set == ARROWS {
            return t!("Arrows");
        }
        let letters = [0, 1, 2, 3].map(|key| self.name(set, key)).join(" ");
        match is_alone {
            // On a narrow card, the letters stay on one line.
            true => t!("Arrows or {keys}", letters.replace(' ', "\u{a0}")),
            false => letters,
        }
    }

    /// One of a set's action keys.
    pub(crate) fn action_key_name(&self, set: usize, key: usize) -> String {
        self.name(set, DIRS.len() + key)
    }

    fn name(&self, set: usize, key: usize) -> String {
        let Some(code) = SETS.get(set).and_then(|codes| codes.get(key)) else {
            return String::new();
        };
        match (self.labels[set][key], *code) {
            (Some(label), _) => label.into(),
            (_, "Space") => t!("Space"),
            (_, "Enter") => t!("Enter"),
            (_, "Slash") => "/".into(),
            (_, "Period") => ".".into(),
            (_, "Comma") => ",".into(),
            (_, code) => code.strip_prefix("Key").unwrap_or(code).into(),
        }
    }
}

/// The set that has this action key, and its index among that set's.
pub(crate) fn find_action_key(code: &str) -> Option<(usize, usize)> {
    let (set, key) = find(code)?;
    Some((set, key.checked_sub(DIRS.len())?))
}

fn find(code: &str) -> Option<(usize, usize)> {
    let within = |set: usize| Some((set, SETS[set].iter().position(|key| *key == code)?));
    (0..SETS.len()).find_map(within)
}
