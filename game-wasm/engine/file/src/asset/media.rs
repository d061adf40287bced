//! Reads from an image's or a sound file's headers how large it is once decoded. A game's own files
//! are measured while it compiles, so these functions are `const`.

/// A page decodes every sound to so many samples a second.
const DECODED_RATE: u64 = 44_100;

/// What an image's header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageHeader {
    /// What the name of such a file ends in.
    pub(crate) extension: &'static str,
    pub(crate) width: u64,
    pub(crate) height: u64,
}

/// `None` unless it is a PNG, JPEG or WebP file.
pub(crate) const fn image_header(file: &[u8]) -> Option<ImageHeader> {
    let (extension, size) = if has(file, 0, b"\x89PNG") && has(file, 12, b"IHDR") {
        ("png", Some((big(file, 16, 4), big(file, 20, 4))))
    } else if has(file, 0, b"\xff\xd8") {
        ("jpg", jpeg_size(file))
    } else if has(file, 0, b"RIFF") && has(file, 8, b"WEBP") {
        ("webp", webp_size(file))
    } else {
        return None;
    };
    match size {
        Some((width @ 1.., height @ 1..)) => Some(ImageHeader {
            extension,
            width,
            height,
        }),
        _ => None,
    }
}

const fn jpeg_size(file: &[u8]) -> Option<(u64, u64)> {
    let mut at = 2;
    while at < file.len() {
        match big(file, at + 1, 1) {
            // Padding, and stray bytes that decoders pass over too.
            _ if file[at] != 0xff => at += 1,
            0 | 0xff => at += 1,
            // The start of a frame, of any kind.
            0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf => {
                return Some((big(file, at + 7, 2), big(file, at + 5, 2)));
            }
            // Tables, comments and the like, each with its length.
            0xc4 | 0xcc | 0xdb | 0xdd | 0xe0..=0xfe => at += 2 + big(file, at + 2, 2) as usize,
            _ => return None,
        }
    }
    None
}

const fn webp_size(file: &[u8]) -> Option<(u64, u64)> {
    const SIDE: u64 = 0x3fff;
    Some(if has(file, 12, b"VP8X") {
        (1 + little(file, 24, 3), 1 + little(file, 27, 3))
    } else if has(file, 12, b"VP8L") {
        let bits = little(file, 21, 4);
        (1 + (bits & SIDE), 1 + (bits >> 14 & SIDE))
    } else if has(file, 12, b"VP8 ") {
        (little(file, 26, 2) & SIDE, little(file, 28, 2) & SIDE)
    } else {
        return None;
    })
}

/// The most samples that it decodes to, in all its channels. `None` unless it is uncompressed or
/// MP3, which is all that every browser plays.
pub(crate) const fn decoded_samples(file: &[u8]) -> Option<u64> {
    if is_wav(file) {
        wav_samples(file)
    } else if let Some(start) = mp3_start(file) {
        Some(samples_of_frames(file, start))
    } else {
        None
    }
}

pub(crate) const fn is_wav(file: &[u8]) -> bool {
    has(file, 0, b"RIFF") && has(file, 8, b"WAVE")
}

const fn wav_samples(file: &[u8]) -> Option<u64> {
    let mut at = 12;
    while !has(file, at, b"fmt ") {
        let next = at as u64 + 8 + little(file, at + 4, 4).next_multiple_of(2);
        if next >= file.len() as u64 {
            return None;
        }
        at = next as usize;
    }
    let encoding = match little(file, at + 8, 2) {
        0xfffe => little(file, at + 32, 2),
        encoding => encoding,
    };
    match (
        encoding,
        little(file, at + 12, 4),
        little(file, at + 22, 2) / 8,
    ) {
        // Integers, floats, A-law and µ-law. The length that a file states may be wrong.
        (1 | 3 | 6 | 7, rate @ 1.., sample_bytes @ 1..=8) => {
            Some(file.len() as u64 / sample_bytes * DECODED_RATE / rate)
        }
        (0x55, ..) => Some(samples_of_frames(file, at)),
        _ => None,
    }
}

/// Where an MP3 file's sound starts: at the first frame, after its tags, that another one follows.
pub(crate) const fn mp3_start(file: &[u8]) -> Option<usize> {
    let mut at = 0;
    while has(file, at, b"ID3") {
        // A tag's length has seven bits to the byte.
        let bits = big(file, at + 6, 4) as usize;
        at += 10 + (bits & 0x7f | bits >> 1 & 0x3f80 | bits >> 2 & 0x1f_c000);
    }
    while at < file.len() {
        if file[at] == 0xff
            && let Some((length, _)) = mp3_frame(big(file, at, 4))
            && mp3_frame(big(file, at + length, 4)).is_some()
        {
            return Some(at);
        }
        at += 1;
    }
    None
}

/// Of the MP3 frames from `at` on. Like a decoder, it passes over whatever lies between them.
const fn samples_of_frames(file: &[u8], mut at: usize) -> u64 {
    let mut samples = 0;
    while at < file.len() {
        if file[at] == 0xff
            && let Some((length, in_frame)) = mp3_frame(big(file, at, 4))
        {
            (at, samples) = (at + length, samples + in_frame);
        } else {
            at += 1;
        }
    }
    samples
}

/// The length of the frame with this header, and the samples that it decodes to.
const fn mp3_frame(header: u64) -> Option<(usize, u64)> {
    /// In kbit/s, from index 1: for MPEG 1, and for the later versions.
    const BIT_RATES: [[u16; 14]; 2] = [
        [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
        ],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ];
    let is_layer_3 = header & 0xffe6_0000 == 0xffe2_0000;
    let (version, bit_rate, rate) = (header >> 19 & 3, header >> 12 & 15, header >> 10 & 3);
    if !is_layer_3 || version == 1 || bit_rate == 0 || bit_rate == 15 || rate == 3 {
        return None;
    }
    let is_later = (version != 3) as usize;
    let bit_rate = 1000 * BIT_RATES[is_later][bit_rate as usize - 1] as u64;
    let rate = [44_100, 48_000, 32_000][rate as usize] >> [2, 0, 1, 0][version as usize];
    let (in_channel, padding) = (1152 >> is_later, header >> 9 & 1);
    let channels = if header >> 6 & 3 == 3 { 1 } else { 2 };
    let length = in_channel / 8 * bit_rate / rate + padding;
    Some((
        length as usize,
        (channels * in_channel * DECODED_RATE).div_ceil(rate),
    ))
}

const fn has(file: &[u8], at: usize, tag: &[u8]) -> bool {
    big(file, at, tag.len()) == big(tag, 0, tag.len())
}

/// A big-endian number. Bytes past the end count as 0.
const fn big(file: &[u8], at: usize, bytes: usize) -> u64 {
    let (mut number, mut index) = (0, at);
    while index < at + bytes {
        number = number << 8
            | if index < file.len() {
                file[index] as u64
            } else {
                0
            };
        index += 1;
    }
    number
}

const fn little(file: &[u8], at: usize, bytes: usize) -> u64 {
    big(file, at, bytes).swap_bytes() >> (64 - 8 * bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames of silence with this header, each of this length.
    fn mp3(header: u32, length: usize, frames: usize) -> Vec<u8> {
        let mut frame = header.to_be_bytes().to_vec();
        frame.resize(length, 0);
        frame.repeat(frames)
    }

    #[test]
    fn each_kind_of_image_gives_its_size() {
        let webp = |chunk: &[u8]| [b"RIFF\0\0\0\0WEBP", chunk].concat();
        // A thumbnail in its Exif data, and padding, come before a progressive frame.
        let jpeg = b"\xff\xd8\xff\xe1\0\x0b\xff\xc0\0\x11\x08\0\x01\0\x01\xff\xff\xc2\0\x11\x08\x01\0\x04\0";
        for (file, extension) in [
            (
                include_bytes!("../../../../games/rally/assets/cars.png").to_vec(),
                "png",
            ),
            (jpeg.to_vec(), "jpg"),
            (webp(b"VP8 \0\0\0\0\0\0\0\x9d\x01\x2a\0\x04\0\x01"), "webp"),
            (webp(b"VP8L\0\0\0\0\x2f\xff\xc3\x3f\0"), "webp"),
            (webp(b"VP8X\0\0\0\0\0\0\0\0\xff\x03\0\xff\0\0"), "webp"),
        ] {
            let header = image_header(&file).map(|it| (it.extension, it.width, it.height));
            assert_eq!(header, Some((extension, 1024, 256)));
        }
        for other in [&b""[..], b"GIF89a\x01\0\x01\0", &jpeg[..16], b"\x89PNG"] {
            assert_eq!(image_header(other), None);
        }
    }

    #[test]
    fn a_wav_file_is_measured_by_its_length_at_the_rate_that_it_is_decoded_to() {
        let wav = |encoding: u8, rate: u32| {
            let list = b"RIFF\0\0\0\0WAVELIST\x03\0\0\0abc\0fmt \x10\0\0\0";
            let format = [
                &[encoding, 0, 2, 0][..],
                &rate.to_le_bytes(),
                &[0, 0, 0, 0, 4, 0, 16, 0],
            ];
            let mut file = [&list[..], &format.concat()].concat();
            file.resize(16_000, 0);
            decoded_samples(&file)
        };

        assert_eq!(wav(1, 8000), Some(44_100));
        assert_eq!([wav(1, 0), wav(17, 8000)], [None; 2]);
    }

    #[test]
    fn an_mp3_file_is_measured_by_its_frames_whatever_its_tags() {
        let (stereo, thin) = (mp3(0xfffb_9000, 417, 100), mp3(0xffe3_18c0, 72, 125));
        assert_eq!(decoded_samples(&stereo), Some(2 * 1152 * 100));
        // Nine seconds of mono, at 8 kbit/s.
        assert_eq!(decoded_samples(&thin).map(|it| it / 44_100), Some(9));

        let tag = [&b"ID3\x03\0\0\0\0\x01\x01"[..], &[0xff; 129], &[0; 50]].concat();
        assert_eq!(
            decoded_samples(&[&tag[..], &stereo].concat()),
            decoded_samples(&stereo)
        );
        let damaged = [&stereo[..], b"TAG", &stereo].concat();
        assert_eq!(decoded_samples(&damaged), Some(2 * 2 * 1152 * 100));
        assert_eq!(
            mp3_start(&[&tag[..], &stereo[400..]].concat()),
            Some(tag.len() + 17)
        );
        assert_eq!(
            decoded_samples(&[&tag[..], b"fLaC", &stereo[..417]].concat()),
            None
        );
    }
}
