//! Generates the built-in games' asset files. They are committed, so a build doesn't run this.

mod sound;
mod sprites;

use anyhow::Context;
use sound::{effects, songs, wav};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/assets");

/// Each file's name and contents.
fn outputs() -> anyhow::Result<Vec<(&'static str, Vec<u8>)>> {
    Ok(vec![
        ("football-music.wav", wav(&songs::FOOTBALL.render())?),
        ("rally-music.wav", wav(&songs::RALLY.render())?),
        ("comets-music.wav", wav(&songs::COMETS.render())?),
        ("crowd.wav", wav(&effects::crowd())?),
        ("whistle.wav", wav(&effects::whistle())?),
        ("engine.wav", wav(&effects::engine())?),
        ("skid.wav", wav(&effects::skid())?),
        ("rally-cars.png", sprites::cars()?),
        ("rally-scenery.png", sprites::scenery()?),
    ])
}

fn main() -> anyhow::Result<()> {
    for (name, bytes) in outputs()? {
        let path = format!("{FOLDER}/{name}");
        std::fs::write(&path, &bytes).with_context(|| format!("can't write {path}"))?;
        println!("{name}: {} bytes", bytes.len());
    }
    Ok(())
}
