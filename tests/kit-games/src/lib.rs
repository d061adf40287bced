//! Small games that each use one part of the kit, for the browser tests.

mod input_log;
mod pendulums;
mod showcase;

pub use input_log::InputLog;
pub use pendulums::Pendulums;
pub use showcase::Showcase;
