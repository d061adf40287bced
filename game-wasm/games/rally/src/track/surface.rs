//! What a car can be on, and how it drives there.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Surface {
    Tarmac,
    Planks,
    Dirt,
    Snow,
    Ice,
    Mud,
    /// The grass, sand or deep snow beside the road.
    Rough,
    /// Gives a boost.
    Arrows,
    /// Launches a jump.
    Ramp,
    /// Water or a chasm, which a car falls into.
    Pit,
}

impl Surface {
    /// The share of a slide that the tyres stop in one tick.
    pub(crate) fn grip(self) -> f32 {
        match self {
            Self::Ice => 0.028,
            Self::Snow => 0.075,
            Self::Dirt => 0.09,
            _ => 0.14,
        }
    }

    /// The share of its top speed that a car can keep up.
    pub(crate) fn pace(self) -> f32 {
        match self {
            Self::Mud => 0.45,
            Self::Rough => 0.55,
            _ => 1.0,
        }
    }

    pub(crate) fn is_slow(self) -> bool {
        self.pace() < 1.0
    }
}
