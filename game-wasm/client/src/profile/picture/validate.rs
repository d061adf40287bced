//! Decides whether a stranger's bytes may be given to the browser's image decoder.
//!
//! A few bytes can claim to be 65,535 pixels a side, so the size is read first. The reading is
//! stricter than any decoder's, so that the two can't disagree about which header counts.

use parlor_wire::limits::MAX_AVATAR_BYTES;

/// A quarter of a megabyte once decoded.
const MAX_SIDE_PX: u32 = 256;

const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
const JPEG_START: &[u8] = b"\xff\xd8";

/// Whether this is a JPEG or PNG that is safe to show.
pub(super) fn is_small_and_still(bytes: &[u8]) -> bool {
    let sides = match bytes.strip_prefix(PNG_START) {
        Some(rest) => png_sides(rest),
        None => bytes.strip_prefix(JPEG_START).and_then(jpeg_sides),
    };
    let fit = |sides: [u32; 2]| sides.iter().all(|side| (1..=MAX_SIDE_PX).contains(side));
    bytes.len() <= MAX_AVATAR_BYTES && sides.is_some_and(fit)
}

fn png_sides(rest: &[u8]) -> Option<[u32; 2]> {
    let is_animated = rest.windows(4).any(|chunk| chunk == b"acTL");
    let side = |at| Some(u32::from_be_bytes(*rest.get(at..)?.first_chunk()?));
    (!is_animated).then_some([side(0)?, side(4)?])
}

fn jpeg_sides(mut rest: &[u8]) -> Option<[u32; 2]> {
    loop {
        let number = |at| Some(u16::from_be_bytes(*rest.get(at..)?.first_chunk()?));
        match number(0)? {
            // The start of a baseline or progressive frame.
            0xffc0..=0xffc2 => return Some([number(5)?.into(), number(7)?.into()]),
            // Tables, application data and comments, each with its length.
            0xffc4 | 0xffdb | 0xffdd | 0xffe0..=0xffef | 0xfffe => {
                let length = number(2).filter(|&length| length >= 2)?;
                rest = rest.get(2 + usize::from(length)..)?;
            }
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32) -> Vec<u8> {
        [PNG_START, &width.to_be_bytes(), &height.to_be_bytes()].concat()
    }

    fn frame(side: u16) -> Vec<u8> {
        let side = side.to_be_bytes();
        [&b"\xff\xc0\0\x11\x08"[..], &side, &side].concat()
    }

    #[test]
    fn small_photos_are_shown() {
        let jpeg = [JPEG_START, b"\xff\xe0\0\x04hi", &frame(112)].concat();
        assert!(is_small_and_still(&jpeg));
        assert!(is_small_and_still(&png(256, 1)));
    }

    #[test]
    fn a_picture_that_would_fill_the_memory_is_not() {
        assert!(!is_small_and_still(&png(16, 60_000)));
        assert!(!is_small_and_still(&[JPEG_START, &frame(60_000)].concat()));
    }

    #[test]
    fn a_small_header_cannot_cover_for_a_huge_one() {
        let (small, huge) = (frame(8), frame(60_000));
        let in_a_comment = [JPEG_START, b"\xff\xfe\0\x0b", &small, &huge].concat();
        let after_a_restart = [JPEG_START, b"\xff\xd0\0\x0b", &huge, &small].concat();
        assert!(!is_small_and_still(&in_a_comment));
        assert!(!is_small_and_still(&after_a_restart));
    }

    #[test]
    fn documents_animations_and_scraps_are_not_pictures() {
        assert!(!is_small_and_still(b"<svg onload='alert(1)'/>"));
        assert!(!is_small_and_still(b"GIF89a\x01\0\x01\0"));
        assert!(!is_small_and_still(&[&png(8, 8)[..], b"acTL"].concat()));
        for whole in [png(8, 8), [JPEG_START, &frame(8)].concat()] {
            assert!((0..whole.len()).all(|cut| !is_small_and_still(&whole[..cut])));
        }
    }
}
