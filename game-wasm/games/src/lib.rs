//! Snake, Bomber and Arena. Each has a folder with its rules, bot and drawing.

#[allow(dead_code)]
mod ending;
