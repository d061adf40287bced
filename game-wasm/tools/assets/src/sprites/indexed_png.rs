//! Writes a picture as a PNG file with a palette, which is a third of the size.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tiny_skia::{Pixmap, PremultipliedColorU8};

const PALETTE_SIZE: usize = 256;

/// The commonest colours are kept exactly, so only the edges of shapes change.
pub(super) fn encode(picture: &Pixmap) -> anyhow::Result<Vec<u8>> {
    let channels = |it: &PremultipliedColorU8| [it.red(), it.green(), it.blue(), it.alpha()];
    let mut counts = BTreeMap::new();
    for pixel in picture.pixels() {
        counts.entry(channels(pixel)).or_insert((*pixel, 0)).1 += 1;
    }
    let mut common: Vec<_> = counts.values().collect();
    common.sort_by_key(|(_, count)| Reverse(*count));
    let palette: Vec<_> = common.iter().take(PALETTE_SIZE).map(|it| it.0).collect();

    let nearest = |color: [u8; 4]| {
        let error = |index: &usize| {
            let pairs = channels(&palette[*index]).into_iter().zip(color);
            pairs
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        (0..palette.len()).min_by_key(error).unwrap_or(0) as u8
    };
    let indices: BTreeMap<_, _> = counts.keys().map(|it| (*it, nearest(*it))).collect();
    let pixels: Vec<_> = picture
        .pixels()
        .iter()
        .map(|it| indices[&channels(it)])
        .collect();

    let colors = || palette.iter().map(PremultipliedColorU8::demultiply);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(
        colors().flat_map(|it| [it.red(), it.green(), it.blue()]),
    ));
    encoder.set_trns(Vec::from_iter(colors().map(|it| it.alpha())));
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_compression(png::Compression::Best);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
