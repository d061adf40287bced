//! What a screen is: its own state, the events that it handles, and a view derived from both it and
//! the [`Model`]. The screen's structure is in `www/index.html`, and its view fills that in.

use std::any::Any;

use super::{Model, Services};
use crate::party_view::PartyView;
use crate::ui::{Layout, PageEvent};

pub(crate) trait Screen {
    fn layout(&self) -> Layout;

    /// Runs on every frame, whether or not the screen is due.
    fn update(&mut self, _: &Model) {}

    /// Takes each event that comes while the screen is due. The result is ignored: it is an
    /// `Option` so that `?` can pass over an event that doesn't apply.
    fn handle(&mut self, _: &PageEvent, _: &mut Model) -> Option<()> {
        None
    }

    /// What to show on this frame. `party` is that of the replay, or else of the room.
    fn view(&self, model: &Model, party: Option<PartyView>) -> Option<Box<dyn ScreenView>>;
}

/// A plain value that derives `PartialEq`. It is painted when it differs from the last, after each
/// event, and a few times a second in any case.
pub(crate) trait ScreenView: AnyEq {
    /// Reads from `services` what is too slow to derive on every frame, such as stored scores.
    fn paint(&self, services: &Services);
}

/// Equality between the views of any two screens.
pub(crate) trait AnyEq: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> AnyEq for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn ScreenView {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}
