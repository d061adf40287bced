//! What stands beside a track.

/// In the order of the sprite sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scenery {
    Oak,
    AppleTree,
    Bale,
    Cactus,
    Boulder,
    Barrel,
    Pine,
    Crystal,
    Snowman,
    Flag,
    ChequeredFlag,
    Balloon,
}

impl Scenery {
    /// The radius of the part that a car hits.
    pub(crate) const RADIUS: f32 = 0.65;
}
