//! A game's file, and what a game answers.

use parlor_file::{
    AssetFile, Card, DecodedSize, Description, Drawing, GameFile, MAX_STATE_BYTES, Report,
    add_description,
};
use parlor_games::Snake;
use parlor_kit::{Game, MAX_OBJECTS, MAX_SEATS};

const DESCRIPTION: &[u8] = b"\x02\x01A\0\x01\x08\0\0\0\0\0\0\0\0\0";

/// The start of a drawing that has no camera, music, sound loops or overlay.
const NO_HEAD: &[u8] = &[0; 4];

/// The bytes as a file, as a module, as a description, and as the code of a small game. The last
/// three get a right checksum.
pub fn game_files(bytes: &[u8]) {
    const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";
    check_file(bytes.into());
    check_file(add_description(
        &[EMPTY_MODULE, bytes].concat(),
        DESCRIPTION,
    ));
    check_file(add_description(&module_with_code(&[]), bytes));
    check_file(add_description(&module_with_code(bytes), DESCRIPTION));
    let _ = Card::read(bytes);
    // As they are, and as the part of a description from its teams on. Each that is read is leaked,
    // up to a limit.
    for description in [bytes, &[&DESCRIPTION[..9], bytes].concat()] {
        if let Some((_, about)) = Description::about(description) {
            let mut options = about.options.iter();
            assert!(options.all(|it| it.values().contains(&it.default)));
            assert!(about.teams.is_none_or(|it| about.max_seats % it.count == 0));
        }
    }
}

/// A file that is accepted has a description that a page can read, and is still valid with its
/// budget. True if it was given one.
fn check_file(bytes: Vec<u8>) -> bool {
    let Ok(file) = GameFile::read(bytes) else {
        return false;
    };
    assert!(Description::take(&file.description).is_ok_and(|(_, rest)| rest.is_empty()));
    let metered = file.metered().map(|it| GameFile::read(it).unwrap());
    (metered.inspect(|it| assert_eq!(it.description, file.description))).is_ok()
}

/// A game whose calls run `code`, which may use a memory and a table. A real game's module takes
/// so long to check that a fuzzer would try only a few inputs a second.
fn module_with_code(code: &[u8]) -> Vec<u8> {
    use wasm_encoder::*;
    let (mut types, mut functions) = (TypeSection::new(), FunctionSection::new());
    let (mut exports, mut bodies) = (ExportSection::new(), CodeSection::new());
    let all = [
        ("parlor_open", 1, &[][..]),
        ("parlor_call", 1, code),
        ("parlor_panic", 0, &[]),
    ];
    for (index, (name, parameters, code)) in (0..).zip(all) {
        types
            .ty()
            .function(vec![ValType::I32; parameters], [ValType::I32]);
        functions.function(index);
        exports.export(name, ExportKind::Func, index);
        let mut body = Function::new([]);
        // After `unreachable`, anything may be left on the stack.
        body.raw(code.iter().copied())
            .instructions()
            .unreachable()
            .end();
        bodies.function(&body);
    }
    exports.export("memory", ExportKind::Memory, 0);
    let mut module = Module::new();
    module.section(&types).section(&functions);
    // The sections for a table of one function and a memory of one page.
    for (id, data) in [(4, &[1, 0x70, 1, 1, 1][..]), (5, &[1, 1, 1, 1])] {
        module.section(&RawSection { id, data });
    }
    module.section(&exports).section(&bodies);
    module.finish()
}

/// The bytes as a drawing, a report and an asset.
pub fn answers(bytes: &[u8]) {
    drawing(bytes);
    drawing(&[NO_HEAD, bytes].concat());
    report(bytes);
    assert!(AssetFile::read(bytes).is_none_or(|it| it.path.len() <= 255));
    for start in [&b""[..], b"\xff\xd8", b"RIFF\0\0\0\0WAVE", b"ID3"] {
        for is_image in [true, false] {
            DecodedSize::default().add(&[start, bytes].concat(), is_image);
        }
    }
}

/// What is painted can be read again, and the camera and the loops can be used.
fn drawing(bytes: &[u8]) {
    let Ok(drawing) = Drawing::read(bytes.into()) else {
        return;
    };
    for list in drawing.repainted(&Snake::ABOUT) {
        assert!(Drawing::read([NO_HEAD, &list].concat()).is_ok());
    }
    if let Some(camera) = drawing.camera() {
        assert!(camera.zoom > 0.0 && camera.to_screen(camera.screen).length().is_finite());
    }
    for (_, volume, pitch) in drawing.loops() {
        assert!((0.0..=1.0).contains(&volume) && (0.25..=4.0).contains(&pitch));
    }
}

/// Every number that comes out of a report is finite. The first byte chooses the seats.
fn report(bytes: &[u8]) {
    let Some((&seats, rest)) = bytes.split_first() else {
        return;
    };
    let seats = usize::from(seats) % (MAX_SEATS + 1);
    let size = [0, 1_f32.to_bits(), 1_f32.to_bits()].map(u32::to_le_bytes);
    let with_size = [size.as_flattened(), rest].concat();
    let after_state = [size.as_flattened(), &vec![0; 4 + 28 * seats], rest].concat();
    for answer in [rest.into(), with_size, after_state] {
        let Ok(report) = Report::read(answer, seats) else {
            continue;
        };
        let ticks = report.cues(3);
        let mut lines = ticks.iter().map(|cues| cues.parts().1);
        assert!(lines.all(|it| it.len() <= 8 && it.iter().all(|line| line.len() <= 400)));
        let positions = (0..=MAX_SEATS).flat_map(|seat| report.position(seat));
        let objects = (0..=MAX_OBJECTS).flat_map(|index| report.object(index));
        let places = ticks.into_iter().flatten().map(|cue| cue.at);
        let mut all = positions.chain(objects).chain(places);
        assert!(all.all(|it| it.length().is_finite()) && report.size().length().is_finite());
        assert!((0.0..=1.0).contains(&report.recharge(0, 2)));
        assert!(report.is_out(seats) && report.state().len() <= MAX_STATE_BYTES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_small_game_reaches_the_meter_with_valid_code_and_not_otherwise() {
        const ENDLESS_LOOP: &[u8] = &[0x03, 0x40, 0x0c, 0, 0x0b];
        let is_metered = |code| check_file(add_description(&module_with_code(code), DESCRIPTION));

        assert!(is_metered(ENDLESS_LOOP) && !is_metered(&ENDLESS_LOOP[..4]));
    }

    #[test]
    fn a_real_module_with_a_damaged_byte_is_refused_or_gets_its_budget() {
        const SAMPLE: &[u8] = include_bytes!("../../fixtures/samples/showcase-2.parlor");
        let mut rng = fastrand::Rng::with_seed(0);
        let metered = (0..40).filter(|_| {
            let mut damaged = SAMPLE.to_vec();
            damaged[rng.usize(..SAMPLE.len())] = rng.u8(..);
            check_file(add_description(&damaged, DESCRIPTION))
        });

        assert!((1..40).contains(&metered.count()));
    }
}
