//! A game's card: the picture of it on a menu, which a page shows without having the game.

use crate::asset::media::image_header;
use crate::{FileError, MAX_CARD_PIXELS};

/// The largest card. A menu fetches a dozen at once.
pub const MAX_CARD_BYTES: usize = 64 << 10;

/// An image that is fit to be a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// What the name of such a file ends in.
    pub extension: &'static str,
    /// The image's file.
    pub bytes: Vec<u8>,
}

impl Card {
    /// Checks its header and its size, and decodes nothing.
    pub fn read(file: &[u8]) -> Result<Self, FileError> {
        let header = image_header(file).ok_or(FileError::Card)?;
        let side = header.width.max(header.height);
        if file.len() > MAX_CARD_BYTES || side > MAX_CARD_PIXELS.into() {
            return Err(FileError::Card);
        }
        let (extension, bytes) = (header.extension, file.into());
        Ok(Self { extension, bytes })
    }
}
