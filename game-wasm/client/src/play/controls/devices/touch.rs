//! Touch input, which belongs to the first player. Where a finger lands decides its gesture until
//! it lifts, so any number can be down at once. Positions and lengths are in CSS pixels on the
//! stage.

use parlor_kit::{Dir, Steering, Vec2};

use crate::play::controls::mapper::held_input::{Source, aim_along};
use crate::play::controls::mapper::{InputMapper, stick::along, stick::nearest_dir};

/// A finger that means to tap wanders less than this.
const SLOP: f32 = 14.0;

/// A thumb curves as it swipes, so a second turn in one stroke must be longer and straighter.
const NEXT_SWIPE: f32 = 28.0;

/// Past this, the stick's base follows the thumb, so that turning round is always a short move.
const STICK_REACH: f32 = 40.0;

/// One finger to steer and one for each action.
const MAX_FINGERS: usize = 4;

#[derive(Default)]
pub(crate) struct Fingers(Vec<Finger>);

#[derive(Clone, Copy)]
pub(crate) struct Finger {
    id: i32,
    pub(crate) gesture: Gesture,
    pub(crate) anchor: Vec2,
    pub(crate) at: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gesture {
    /// Swipes, with the last turn of this stroke.
    Swipe(Option<Dir>),
    Stick,
    /// Holds a target to walk to.
    Walk,
    /// Holds this action button, and drags from it to aim.
    Aim(usize),
}

impl Fingers {
    /// A finger landed, perhaps on an action button.
    pub(crate) fn handle_down(
        &mut self,
        mapper: &mut InputMapper,
        id: i32,
        at: Vec2,
        button: Option<usize>,
    ) {
        let controls = mapper.controls;
        let is_aimed = |button: usize| controls.buttons.get(button).is_some_and(|it| it.aimed);
        let gesture = match (button, controls.steering) {
            (Some(button), _) if is_aimed(button) => Gesture::Aim(button),
            (Some(button), _) => return mapper.press(0, Source::Pointer(id), button, None),
            (None, Steering::Taps) => return mapper.tap(at),
            (None, Steering::Turns) => Gesture::Swipe(None),
            (None, Steering::Pointer) if mapper.transform.covers(at) => Gesture::Walk,
            (None, _) => Gesture::Stick,
        };
        // A thumb that just misses a button must not take the steering from the other thumb.
        let is_taken =
            matches!(gesture, Gesture::Stick | Gesture::Walk) && self.steering().is_some();
        if !is_taken && self.0.len() < MAX_FINGERS {
            self.0.push(Finger {
                id,
                gesture,
                anchor: at,
                at,
            });
            self.handle_move(mapper, id, at);
        }
    }

    pub(crate) fn handle_move(&mut self, mapper: &mut InputMapper, id: i32, at: Vec2) {
        let Some(finger) = self.0.iter_mut().find(|finger| finger.id == id) else {
            return;
        };
        finger.at = at;
        let vector = at - finger.anchor;
        match finger.gesture {
            Gesture::Swipe(last) => {
                let dir = nearest_dir(vector);
                if vector.length() > last.map_or(SLOP, |_| NEXT_SWIPE) {
                    finger.anchor = at;
                    let is_straight = along(vector, dir) > 0.85 * vector.length();
                    if last.is_none_or(|last| last != dir && is_straight) {
                        finger.gesture = Gesture::Swipe(Some(dir));
                        mapper.turn(0, dir);
                    }
                }
            }
            Gesture::Stick => {
                if vector.length() > STICK_REACH {
                    finger.anchor = at - vector * (STICK_REACH / vector.length());
                }
                mapper.tilt_stick(0, (at - finger.anchor) / STICK_REACH);
            }
            Gesture::Walk => mapper.point(0, Some(mapper.transform.to_field(at))),
            Gesture::Aim(_) => {}
        }
    }

    /// Points again on each frame, since a camera moves the field under a still finger.
    pub(crate) fn handle_frame(&self, mapper: &mut InputMapper) {
        if let Some(finger) = self.steering().filter(|it| it.gesture == Gesture::Walk) {
            mapper.point(0, Some(mapper.transform.to_field(finger.at)));
        }
    }

    /// A finger lifted, or the system took it away, in which case it fires nothing.
    pub(crate) fn handle_up(&mut self, mapper: &mut InputMapper, id: i32, is_cancelled: bool) {
        let source = Source::Pointer(id);
        if let Some(index) = self.0.iter().position(|finger| finger.id == id) {
            let finger = self.0.remove(index);
            match finger.gesture {
                Gesture::Stick => mapper.tilt_stick(0, Vec2::default()),
                Gesture::Walk => mapper.point(0, None),
                Gesture::Aim(button) if !is_cancelled => {
                    mapper.press(0, source, button, finger.drag().map(aim_along))
                }
                Gesture::Aim(_) | Gesture::Swipe(_) => {}
            }
        }
        mapper.let_go(source, None);
    }

    pub(crate) fn release(&mut self) {
        self.0.clear();
    }

    /// The finger on the stick or on a target to walk to.
    pub(crate) fn steering(&self) -> Option<Finger> {
        let steers = |finger: &Finger| matches!(finger.gesture, Gesture::Stick | Gesture::Walk);
        self.0.iter().copied().find(steers)
    }

    /// The direction in which an action button is being dragged.
    pub(crate) fn aim(&self) -> Option<Vec2> {
        let aims = |finger: &&Finger| matches!(finger.gesture, Gesture::Aim(_));
        self.0.iter().filter(aims).find_map(Finger::drag)
    }
}

impl Finger {
    fn drag(&self) -> Option<Vec2> {
        Some(self.at - self.anchor).filter(|vector| vector.length() > SLOP)
    }
}
