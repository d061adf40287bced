//! The three tracks, as data. Straights run in the eight directions that keys can point in.

use parlor_sdk::{Color, Vec2, vec2};

use super::{
    scenery::Scenery,
    surface::Surface::{self, Arrows, Dirt, Ice, Mud, Pit, Planks, Ramp, Snow, Tarmac},
};

pub(crate) struct Layout {
    /// From the starting line, round, and back to it.
    pub(crate) road: &'static [Corner],
    /// It starts and ends on the road, with no checkpoint between.
    pub(crate) short_cut: &'static [Corner],
    pub(crate) short_cut_width: f32,
    /// Pits lie under the roads, and other patches on them.
    pub(crate) patches: &'static [Patch],
    /// What stands beside the road, each as likely as the next.
    pub(crate) scenery: [Scenery; 4],
    pub(crate) rough_color: Color,
    pub(crate) pit_color: Color,
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) at: Vec2,
    /// From the end of this bend to the end of the next.
    pub(crate) surface: Surface,
    pub(crate) is_checkpoint: bool,
}

/// All that is within `radius` of a line.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) surface: Surface,
    pub(crate) ends: [Vec2; 2],
    pub(crate) radius: f32,
}

impl Patch {
    /// How far `at` is past the edge. Negative inside.
    pub(crate) fn outside(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends;
        let way = to - from;
        let share = ((at - from).dot(way) / way.dot(way)).clamp(0.0, 1.0);
        (at - from.lerp(to, share)).length() - self.radius
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.ends[0].lerp(self.ends[1], 0.5)
    }
}

const fn corner(x: u8, y: u8, surface: Surface) -> Corner {
    Corner {
        at: vec2(x as f32, y as f32),
        surface,
        is_checkpoint: false,
    }
}

const fn checkpoint(x: u8, y: u8, surface: Surface) -> Corner {
    Corner {
        is_checkpoint: true,
        ..corner(x, y, surface)
    }
}

const fn patch(surface: Surface, from: (f32, f32), to: (f32, f32), radius: f32) -> Patch {
    Patch {
        surface,
        ends: [vec2(from.0, from.1), vec2(to.0, to.1)],
        radius,
    }
}

pub(crate) static LAYOUTS: [Layout; 3] = [ORCHARD, CANYON, GLACIER];

/// Tarmac and a farm track, with planks across a pond.
const ORCHARD: Layout = Layout {
    road: &[
        corner(32, 50, Tarmac),
        corner(48, 50, Tarmac),
        corner(57, 41, Tarmac),
        corner(66, 50, Tarmac),
        checkpoint(78, 50, Tarmac),
        checkpoint(78, 10, Tarmac),
        corner(63, 10, Tarmac),
        corner(52, 21, Tarmac),
        corner(43, 21, Tarmac),
        corner(32, 10, Tarmac),
        checkpoint(10, 10, Dirt),
        corner(10, 23, Dirt),
        checkpoint(26, 23, Dirt),
        corner(26, 37, Dirt),
        corner(10, 37, Tarmac),
        checkpoint(10, 50, Tarmac),
        corner(32, 50, Tarmac),
    ],
    short_cut: &[corner(69, 10, Planks), corner(26, 10, Planks)],
    short_cut_width: 1.7,
    patches: &[
        patch(Pit, (51.0, 10.0), (44.0, 10.0), 4.1),
        patch(Mud, (79.3, 37.0), (79.3, 35.0), 1.3),
        patch(Mud, (76.7, 25.0), (76.7, 23.0), 1.3),
        patch(Arrows, (76.6, 36.6), (76.6, 35.4), 0.9),
    ],
    scenery: [
        Scenery::Oak,
        Scenery::AppleTree,
        Scenery::AppleTree,
        Scenery::Bale,
    ],
    rough_color: Color::hex(0x25_5a_48),
    pit_color: Color::hex(0x2b_62_b8),
};

/// Dirt and a stretch of tarmac, with a jump over a chasm.
const CANYON: Layout = Layout {
    road: &[
        corner(31, 10, Tarmac),
        corner(49, 10, Dirt),
        checkpoint(49, 25, Dirt),
        corner(64, 25, Dirt),
        corner(64, 10, Dirt),
        checkpoint(79, 10, Dirt),
        corner(79, 51, Dirt),
        corner(46, 51, Dirt),
        checkpoint(33, 38, Dirt),
        corner(21, 50, Dirt),
        checkpoint(9, 50, Tarmac),
        checkpoint(9, 10, Tarmac),
        corner(31, 10, Tarmac),
    ],
    short_cut: &[
        corner(79, 23, Dirt),
        corner(79, 30, Dirt),
        corner(58, 51, Dirt),
        corner(51, 51, Dirt),
    ],
    short_cut_width: 2.0,
    patches: &[
        patch(Pit, (62.5, 36.5), (71.0, 45.0), 2.3),
        patch(Ramp, (70.3, 38.7), (69.9, 39.1), 0.95),
        patch(Arrows, (10.4, 33.6), (10.4, 32.4), 0.9),
        patch(Mud, (7.7, 26.0), (7.7, 24.0), 1.3),
    ],
    scenery: [
        Scenery::Cactus,
        Scenery::Cactus,
        Scenery::Boulder,
        Scenery::Barrel,
    ],
    rough_color: Color::hex(0xa8_70_4a),
    pit_color: Color::hex(0x1c_12_26),
};

/// Snow and ice, with a strip of ice across a lake.
const GLACIER: Layout = Layout {
    road: &[
        corner(56, 50, Snow),
        corner(9, 50, Snow),
        checkpoint(9, 10, Snow),
        corner(26, 10, Snow),
        corner(26, 23, Ice),
        checkpoint(38, 35, Snow),
        corner(50, 23, Snow),
        checkpoint(50, 10, Snow),
        checkpoint(78, 10, Ice),
        corner(78, 21, Ice),
        corner(69, 30, Snow),
        corner(78, 39, Snow),
        checkpoint(78, 50, Snow),
        corner(56, 50, Snow),
    ],
    short_cut: &[
        corner(38, 50, Ice),
        corner(31, 50, Ice),
        corner(9, 28, Ice),
        corner(9, 21, Ice),
    ],
    short_cut_width: 2.3,
    patches: &[
        patch(Pit, (21.6, 40.0), (19.0, 37.4), 4.6),
        patch(Arrows, (62.4, 8.7), (63.6, 8.7), 0.9),
    ],
    scenery: [
        Scenery::Pine,
        Scenery::Pine,
        Scenery::Crystal,
        Scenery::Snowman,
    ],
    rough_color: Color::hex(0xa9_b8_e2),
    pit_color: Color::hex(0x17_2c_66),
};
