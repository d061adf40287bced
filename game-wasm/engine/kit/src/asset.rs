//! Images and sound files, which are compiled into the game.

/// An asset reaches the page in one answer, which holds a MiB.
const MAX_BYTES: usize = 1_000_000;

/// A picture from a PNG, JPEG or WebP file, or one frame of a sprite sheet. Declare each with
/// [`include_image!`](crate::include_image), and list it in
/// [`About::with_images`](crate::About::with_images).
#[derive(Clone, Copy, Debug)]
pub struct Image {
    #[doc(hidden)]
    pub file: Asset,
    columns: u8,
    rows: u8,
    frame: usize,
    opacity: f32,
}

/// A WAV or MP3 file. Declare each with [`include_sound!`](crate::include_sound), and list it in
/// [`About::with_sounds`](crate::About::with_sounds).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound(#[doc(hidden)] pub Asset);

/// A file, which is known by its path.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Asset {
    pub path: &'static str,
    pub bytes: &'static [u8],
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.path)
    }
}

impl Asset {
    pub const fn is_small(self) -> bool {
        self.bytes.len() <= MAX_BYTES
    }
}

impl Image {
    #[doc(hidden)]
    pub const fn new(file: Asset) -> Self {
        Self {
            file,
            columns: 1,
            rows: 1,
            frame: 0,
            opacity: 1.0,
        }
    }

    /// The same file as a sprite sheet: a grid of equal frames, numbered row by row from 0.
    pub const fn in_frames(mut self, columns: u8, rows: u8) -> Self {
        assert!(
            columns > 0 && rows > 0,
            "a sprite sheet has at least one column and one row"
        );
        (self.columns, self.rows) = (columns, rows);
        self
    }

    /// One frame of the sheet. After the last they repeat, so a count of ticks animates it.
    pub const fn frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }

    /// This image with its opacity multiplied by `share`, from 0 to 1.
    pub fn faded(self, share: f32) -> Self {
        let opacity = self.opacity * share.clamp(0.0, 1.0);
        Self { opacity, ..self }
    }

    /// The frame's left, top, width and height as shares of the file's size, and the opacity.
    #[doc(hidden)]
    pub fn part(self) -> [f32; 5] {
        let (columns, rows) = (usize::from(self.columns), usize::from(self.rows));
        let (width, height) = (1.0 / columns as f32, 1.0 / rows as f32);
        let (column, row) = (self.frame % columns, self.frame / columns % rows);
        let (left, top) = (column as f32 * width, row as f32 * height);
        [left, top, width, height, self.opacity]
    }
}

/// A sound that repeats for as long as the game asks for it, such as an engine's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundLoop {
    /// What repeats.
    pub sound: Sound,
    /// From 0 to 1.
    pub volume: f32,
    /// How fast it plays, from 0.25 to 4: at 2 it is an octave higher.
    pub pitch: f32,
}

impl SoundLoop {
    /// The sound at this volume and pitch.
    pub const fn new(sound: Sound, volume: f32, pitch: f32) -> Self {
        Self {
            sound,
            volume,
            pitch,
        }
    }
}

/// The [`Image`] in a PNG, JPEG or WebP file of at most 1 MB. The path is relative to the source
/// file, as for [`include_bytes!`].
///
/// ```
/// # use parlor_kit::{Image, include_image};
/// const CARS: Image = include_image!("../../../games/rally/assets/cars.png").in_frames(8, 2);
/// ```
///
/// Any other file is a build error that names it. So is a sprite sheet with no frames:
///
/// ```compile_fail,E0080
/// # use parlor_kit::{Image, include_image};
/// const CARS: Image = include_image!("../../../games/rally/assets/cars.png").in_frames(8, 0);
/// ```
#[macro_export]
macro_rules! include_image {
    ($path:literal) => {
        $crate::Image::new($crate::include_asset!($path))
    };
}

/// The [`Sound`] in a WAV or MP3 file of at most 1 MB. The path is relative to the source file, as
/// for [`include_bytes!`].
///
/// ```
/// # use parlor_kit::{Sound, include_sound};
/// const ENGINE: Sound = include_sound!("../../../games/rally/assets/engine.wav");
/// ```
///
/// Any other file is a build error that names it.
#[macro_export]
macro_rules! include_sound {
    ($path:literal) => {
        $crate::Sound($crate::include_asset!($path))
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! include_asset {
    ($path:literal) => {
        const {
            // A constant's bytes may be compiled in once for each use.
            static BYTES: [u8; include_bytes!($path).len()] = *include_bytes!($path);
            let asset = $crate::Asset {
                path: $path,
                bytes: &BYTES,
            };
            assert!(asset.is_small(), "{}", concat!($path, " is over 1 MB"));
            asset
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn asset(bytes: &'static [u8]) -> Asset {
        Asset { path: "", bytes }
    }

    #[test]
    fn frames_are_numbered_row_by_row_and_repeat() {
        let sheet = Image::new(asset(&[])).in_frames(4, 2);

        assert_eq!(sheet.frame(5).part(), [0.25, 0.5, 0.25, 0.5, 1.0]);
        assert_eq!(sheet.frame(13).part(), sheet.frame(5).part());
    }

    #[test]
    fn a_file_may_take_a_million_bytes() {
        let is_small = |length| asset(vec![0; length].leak()).is_small();

        assert_eq!([1_000_000, 1_000_001].map(is_small), [true, false]);
    }
}
