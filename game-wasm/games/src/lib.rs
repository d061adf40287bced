//! The built-in games. Each has a folder with its rules, bot and drawing.

mod arena;
mod bomber;
mod cells;
mod comets;
mod effects;
mod ending;
mod football;
mod grid;
mod paint;
mod rally;
mod sides;
mod snake;
#[cfg(test)]
mod testing;

pub use arena::Arena;
pub use bomber::Bomber;
pub use comets::Comets;
pub use football::Football;
pub use rally::Rally;
pub use snake::Snake;
