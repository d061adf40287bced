//! A game file: one game's rules and drawing as a WebAssembly module that imports nothing.
//!
//! `docs/game-files.md` specifies it. A file of any released [`VERSION`] must keep playing, so the
//! bytes that these modules write can only be added to, under a new version.
//!
//! | Module | Holds | Used by |
//! |---|---|---|
//! | `description`, `rules` | The game's name, seats, controls and options, readable without running it | All |
//! | `call`, `report`, `cues`, `drawing`, `asset` | What the page asks, and what the game answers | The game and the page |
//! | `version_1`, `version_2` | The calls for an earlier file | The page |
//! | `guest`, `description_writer` | The module's exports and its description | The game |
//! | `mistakes` | The sentences for what a game gets wrong while it runs | The game |
//! | `media` | How large an image or a sound is once decoded | All |
//! | `container`, `translations`, `card`, `list` | The checks of a whole file, and its entry in the list of games | The packer and the relay |
//! | `meter` | Gives a module its budget | The packer and the relay |

mod asset;
mod call;
#[cfg(feature = "check")]
mod card;
#[cfg(feature = "check")]
mod container;
mod cues;
mod description;
mod description_writer;
mod drawing;
pub mod guest;
mod intern;
#[cfg(feature = "check")]
mod list;
mod media;
#[cfg(feature = "check")]
mod meter;
mod mistakes;
mod report;
mod rules;
#[cfg(feature = "check")]
mod translations;
mod version_1;
mod version_2;

pub use asset::{AssetFile, DecodedSize};
pub use call::{Call, OptionValues, RoundSetup, ScenePlayer, SceneSetup, SeatControl, Step};
#[cfg(feature = "check")]
pub use card::{Card, MAX_CARD_BYTES};
#[cfg(feature = "check")]
pub use container::{FileError, GameFile, add_description};
pub use description::{Description, DescriptionError};
pub use drawing::{Drawing, MAX_SHAPES, Surface};
#[cfg(feature = "check")]
pub use list::ListEntry;
pub use mistakes::outcome_mistake;
pub use report::{Report, ReportError};
pub use rules::{MAX_NAME_BYTES, assert_describable};

/// The version of the interface that this crate writes, and the latest that it reads.
pub const VERSION: u8 = 3;

/// The largest file.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// The most memory that a game's module may declare.
pub const MAX_MEMORY_BYTES: usize = 64 << 20;

/// The most that a game's state may take when serialised.
pub const MAX_STATE_BYTES: usize = 30 * 1024;

/// What one call may cost, where an addition costs one. A loop spends it in a small part of a host's
/// lease, and the built-in games use under a tenth.
pub const BUDGET: u32 = 300_000_000;

/// The longest side of a card, which is sharp on a menu at twice the density.
pub const MAX_CARD_PIXELS: u16 = 640;

/// The size of the buffer that holds a call, and then its answer.
pub const BUFFER_BYTES: usize = 1 << 20;

/// Names one version of one game: the first 8 bytes of its file's SHA-256.
pub type GameId = u64;

/// Where a page finds the list of games, relative to itself.
pub const LIST_PATH: &str = "games.json";

/// A header on the list while the relay has yet to read some of its files.
pub const INCOMPLETE_HEADER: &str = "parlor-incomplete";

/// Where a page finds a game's file, relative to itself.
pub fn file_path(id: GameId) -> String {
    format!("games/{id:016x}.parlor")
}

/// Adds plain data to `out`.
fn append(out: &mut Vec<u8>, value: &impl serde::Serialize) {
    *out = postcard::to_extend(value, std::mem::take(out)).unwrap_or_default();
}
