//! A game's images and sound files, as the page gets them from it.

use parlor_kit::{About, Asset};

/// The most images that a game may have, and the most sound files.
pub(crate) const MAX_OF_A_KIND: usize = 64;

/// The longest path of an asset.
pub(crate) const MAX_PATH_BYTES: usize = 255;

/// One image or sound file.
#[derive(Debug, PartialEq, Eq)]
pub struct AssetFile {
    /// What drawings and cues call it.
    pub path: String,
    /// Whether it is an image.
    pub is_image: bool,
    /// The file. Nothing has checked it.
    pub bytes: Vec<u8>,
}

impl AssetFile {
    /// The most that a game has.
    pub const LIMIT: u8 = 2 * MAX_OF_A_KIND as u8;

    /// Adds the asset with this index to `out`, or nothing if there is none.
    pub(crate) fn write(out: &mut Vec<u8>, about: &About, index: usize) {
        let images = about.images.iter().map(|it| (it.file, true));
        let sounds = about.sounds.iter().map(|it| (it.0, false));
        if let Some((Asset { path, bytes }, is_image)) = images.chain(sounds).nth(index) {
            crate::append(out, &(path, is_image));
            out.extend_from_slice(bytes);
        }
    }

    /// Reads a game's answer. `None` if it has no such asset.
    pub fn read(answer: &[u8]) -> Option<Self> {
        let ((path, is_image), bytes) = postcard::take_from_bytes::<(&str, bool)>(answer).ok()?;
        (path.len() <= MAX_PATH_BYTES).then(|| Self {
            path: path.into(),
            is_image,
            bytes: bytes.into(),
        })
    }
}
