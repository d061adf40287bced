//! Maps what each player on this device is holding to the inputs that their game asks for. Every
//! change is queued in sequence, however short it was.

mod cursor;
pub(super) mod held_input;
pub(super) mod stick;

use std::collections::VecDeque;

use parlor_kit::{Aim, Controls, Dir, Input, Press, Steering, Vec2};

use self::held_input::{HeldInput, Source};
use self::{cursor::Cursor, stick::Stick};
use crate::play::field::FieldTransform;

/// The queue is emptied on every frame, so only a stalled page comes near this. The oldest go first.
const MAX_QUEUED: usize = 256;

/// More than a player has fingers to hold buttons with.
const MAX_HOLDS: usize = 16;

/// The held inputs of everyone on this device, for one game.
pub(super) struct InputMapper {
    pub(super) controls: Controls,
    players: Vec<Player>,
    queue: VecDeque<(usize, Input)>,
    /// The player for whom a finger or a click taps the field.
    pub(super) tapping_player: usize,
    /// Those of the last frame.
    pub(super) transform: FieldTransform,
    now_ms: f64,
}

#[derive(Clone, Default)]
struct Player {
    held: HeldInput,
    cursor: Cursor,
    /// The last input that was queued, without its press.
    sent: Input,
}

impl InputMapper {
    pub(super) fn new(controls: Controls, locals: usize) -> Self {
        Self {
            controls,
            players: vec![Player::default(); locals],
            queue: VecDeque::new(),
            tapping_player: 0,
            transform: FieldTransform::default(),
            now_ms: 0.0,
        }
    }

    pub(super) fn locals(&self) -> usize {
        self.players.len()
    }

    /// Moves the cursors whose directions are being held.
    pub(super) fn handle_frame(&mut self, transform: FieldTransform, now_ms: f64) {
        (self.transform, self.now_ms) = (transform, now_ms);
        for player in &mut self.players {
            if let (Steering::Taps, Some((dir, _))) = (self.controls.steering, player.held.dirs()) {
                player.cursor.repeat(&transform, dir, now_ms);
            }
        }
    }

    /// A direction key went down or up.
    pub(super) fn hold(&mut self, local: usize, source: Source, dir: Dir, is_down: bool) {
        self.change(local, |held| {
            held.keys.retain(|key| *key != (source, dir));
            held.keys.extend(is_down.then_some((source, dir)));
            is_down.then_some(dir)
        });
    }

    /// A stick is at `vector`, whose length is 1 at its full reach and 0 once it is released.
    pub(super) fn tilt_stick(&mut self, local: usize, vector: Vec2) {
        self.change(local, |held| {
            let before = held.stick.map(|stick| stick.dir);
            held.stick = Stick::moved(held.stick, vector);
            let now = held.stick.map(|stick| stick.dir);
            now.filter(|_| now != before)
        });
    }

    /// A pointer is held at this position on the field, or was released.
    pub(super) fn point(&mut self, local: usize, position: Option<Vec2>) {
        self.change(local, |held| {
            held.position = position.map(|position| Aim::at(position.into()));
            None
        });
    }

    /// A swipe or a click asks for a turn.
    pub(super) fn turn(&mut self, local: usize, dir: Dir) {
        self.change(local, |_| Some(dir));
    }

    /// A finger or a click landed on this point of the stage.
    pub(super) fn tap(&mut self, at: Vec2) {
        let (local, position) = (self.tapping_player, self.transform.to_field(at));
        if let Some(player) = self.players.get_mut(local)
            && self.transform.covers(at)
        {
            player.cursor.follow(position);
            self.send(local, Some(Press::Tap(position.into())));
        }
    }

    /// One of the action keys of a keyboard or a gamepad went down or up.
    pub(super) fn handle_action_key(
        &mut self,
        local: usize,
        source: Source,
        key: usize,
        is_down: bool,
        aim: Option<Aim>,
    ) {
        let cursor = self.cursor(local).map(|(position, _)| position.into());
        match (key.checked_sub(first_button_key(self.controls)), is_down) {
            (Some(button), true) => self.press(local, source, button, aim.or(cursor.map(Aim::at))),
            (Some(button), false) => self.let_go(source, Some(button)),
            (None, true) => {
                if let Some(player) = self.players.get_mut(local) {
                    player.cursor.is_in_use = Some(true);
                }
                self.send(local, cursor.map(Press::Tap));
            }
            (None, false) => {}
        }
    }

    /// An action button went down. One that the game does not have does nothing.
    pub(super) fn press(&mut self, local: usize, source: Source, button: usize, aim: Option<Aim>) {
        let declared = self.controls.buttons.get(button);
        let Some((declared, player)) = declared.zip(self.players.get_mut(local)) else {
            return;
        };
        if declared.held && player.held.buttons.len() < MAX_HOLDS {
            player.held.buttons.push((source, button));
        }
        let aim = aim.filter(|_| declared.aimed);
        self.send(local, Some(Press::Button(button as u8, aim)));
    }

    /// `source` has let go of this button, or else of any. Another may still hold it.
    pub(super) fn let_go(&mut self, source: Source, button: Option<usize>) {
        for local in 0..self.locals() {
            self.change(local, |held| {
                (held.buttons).retain(|it| *it != (source, button.unwrap_or(it.1)));
                None
            });
        }
    }

    /// Releases everything.
    pub(super) fn release(&mut self) {
        for local in 0..self.locals() {
            self.players[local].held = HeldInput::default();
            self.send(local, None);
        }
    }

    /// The oldest input that has not been taken yet, and whose it is.
    pub(super) fn poll_input(&mut self) -> Option<(usize, Input)> {
        self.queue.pop_front()
    }

    pub(super) fn is_held(&self, local: usize, button: usize) -> bool {
        (self.players.get(local)).is_some_and(|player| player.sent.is_held(button))
    }

    /// In a game of taps, where a player's cursor is and [whether it is in use](Cursor::is_in_use).
    pub(super) fn cursor(&self, local: usize) -> Option<(Vec2, Option<bool>)> {
        let cursor = self.players.get(local)?.cursor;
        (self.controls.steering == Steering::Taps)
            .then(|| (cursor.position(&self.transform), cursor.is_in_use))
    }

    /// `edit` returns a direction that it has just begun to hold.
    fn change(&mut self, local: usize, edit: impl FnOnce(&mut HeldInput) -> Option<Dir>) {
        let begun = (self.players.get_mut(local)).and_then(|player| edit(&mut player.held));
        if let (Steering::Taps, Some(dir)) = (self.controls.steering, begun) {
            let cursor = &mut self.players[local].cursor;
            cursor.step(&self.transform, dir, self.now_ms);
        }
        let turn = begun.filter(|_| self.controls.steering == Steering::Turns);
        self.send(local, turn.map(Press::Turn));
    }

    fn send(&mut self, local: usize, press: Option<Press>) {
        let Some(player) = self.players.get_mut(local) else {
            return;
        };
        let input = player.held.input(self.controls.steering, press);
        if std::mem::replace(&mut player.sent, input.without_press()) != input {
            if self.queue.len() == MAX_QUEUED {
                self.queue.pop_front();
            }
            self.queue.push_back((local, input));
        }
    }
}

/// Which action key is the game's first button. In a game of taps, the main key taps.
pub(super) fn first_button_key(controls: Controls) -> usize {
    (controls.steering == Steering::Taps).into()
}
