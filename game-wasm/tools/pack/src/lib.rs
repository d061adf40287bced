//! Builds game files, and the page that plays them.
//!
//! A release depends on the sources and the compiler, and not on where either is installed.

mod card_place;
mod cargo;
mod games;
#[cfg(feature = "page")]
mod page;
mod source_paths;

pub use card_place::CardPlace;
pub use cargo::Cargo;
pub use games::{Games, PackedGame};
#[cfg(feature = "page")]
pub use page::{Page, copy_page};
