//! Small games that each use one part of the kit, for the browser tests.

mod hands;
mod input_log;
mod pendulums;
mod showcase;

pub use hands::Hands;
pub use input_log::InputLog;
pub use pendulums::Pendulums;
pub use showcase::Showcase;
