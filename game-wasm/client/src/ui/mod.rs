//! The parts of the page that belong to no one screen.

mod animated_element;
pub(crate) mod carried_box;
pub(crate) mod context_loss;
mod dialog;
pub(crate) mod events;
mod layout;
pub(crate) mod tab_title;
mod tap_guard;
pub(crate) mod text_box;
pub(crate) mod toast;

pub(crate) use self::{animated_element::AnimatedElement, carried_box::CarriedBox, dialog::Dialog};
pub(crate) use self::{events::Cause::*, events::PageEvent, layout::Layout, tap_guard::TapGuard};
