//! A game's file, and what a game answers.

use parlor_file::{Description, Drawing, GameFile, Report, add_description};
use parlor_games::Snake;
use parlor_kit::{Game, MAX_OBJECTS, MAX_SEATS};

const SAMPLE: &[u8] = include_bytes!("../../samples/coins-1.parlor");

/// The bytes as a file, as a module, as a description, and as damage to a real module. The last
/// three get a right checksum. Whatever is accepted has a description that a page can read.
pub fn game_files(bytes: &[u8]) {
    const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";
    const DESCRIPTION: &[u8] = b"\x01\x01A\x00\x01\x08\x00\x00\x00";
    let mut files = vec![
        bytes.into(),
        add_description(&[EMPTY_MODULE, bytes].concat(), DESCRIPTION),
        add_description(EMPTY_MODULE, bytes),
    ];
    // Checking a real module is slow, so only short inputs damage one.
    if bytes.len() <= 12 {
        let mut damaged = SAMPLE.to_vec();
        for &[high, low, byte] in bytes.as_chunks().0 {
            damaged[usize::from(u16::from_be_bytes([high, low])) % SAMPLE.len()] = byte;
        }
        files.push(add_description(&damaged, DESCRIPTION));
    }
    for file in files.into_iter().flat_map(GameFile::read) {
        assert!(Description::take(&file.description).is_ok_and(|(_, rest)| rest.is_empty()));
    }
}

/// The bytes as a drawing, and as a report. What is painted can be read again, and every number
/// that comes out of a report is finite.
pub fn answers(bytes: &[u8]) {
    for drawing in [1, 2]
        .map(|version| Drawing::read(bytes.into(), version))
        .iter()
        .flatten()
    {
        assert!(Drawing::read(drawing.repainted(&Snake::ABOUT), 1).is_ok());
        assert!(
            drawing
                .camera()
                .is_none_or(|it| it.zoom > 0.0 && it.centre.length().is_finite())
        );
        assert!(
            drawing
                .loops()
                .all(|(_, volume, pitch)| volume <= 1.0 && pitch >= 0.25)
        );
    }

    let Some((&seats, rest)) = bytes.split_first() else {
        return;
    };
    // With a field of 1 by 1, and then as it is.
    let head = [0, 1_f32.to_bits(), 1_f32.to_bits()].map(u32::to_le_bytes);
    for answer in [[head.as_flattened(), rest].concat(), rest.into()] {
        let Ok(report) = Report::read(
            answer,
            1 + seats / 128,
            usize::from(seats) % (MAX_SEATS + 1),
        ) else {
            continue;
        };
        let positions = (0..=MAX_SEATS).flat_map(|seat| report.position(seat));
        let places = report.cues(3).into_iter().flatten().map(|cue| cue.at);
        let objects = (0..=MAX_OBJECTS).flat_map(|index| report.object(index));
        let mut all = positions
            .chain(objects)
            .chain(places)
            .chain([report.size()]);
        assert!(all.all(|it| it.length().is_finite()));
        assert!((0.0..=1.0).contains(&report.recharge(0, 2)));
    }
}
