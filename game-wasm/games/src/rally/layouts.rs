//! The three tracks, as data. Straights run in the eight directions that keys can point in.

use parlor_kit::{Color, Vec2, vec2};

use super::sprites::Scenery;
use super::surface::Surface::{self, Arrows, Dirt, Ice, Mud, Pit, Planks, Ramp, Snow, Tarmac};

pub(super) struct Layout {
    /// From the starting line, round, and back to it.
    pub(super) road: &'static [Corner],
    /// It starts and ends on the road, with no checkpoint between.
    pub(super) short_cut: &'static [Corner],
    pub(super) short_cut_width: f32,
    /// Pits lie under the roads, and other patches on them.
    pub(super) patches: &'static [Patch],
    /// What stands beside the road, each as likely as the next.
    pub(super) scenery: [Scenery; 4],
    pub(super) rough_color: Color,
    pub(super) pit_color: Color,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) at: Vec2,
    /// From the end of this bend to the end of the next.
    pub(super) surface: Surface,
    pub(super) is_checkpoint: bool,
}

/// All that is within `radius` of a line.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) surface: Surface,
    pub(super) ends: [Vec2; 2],
    pub(super) radius: f32,
}

impl Patch {
    /// How far `at` is past the edge. Negative inside.
    pub(super) fn outside(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends;
        let way = to - from;
        let share = ((at - from).dot(way) / way.dot(way)).clamp(0.0, 1.0);
        (at - from.lerp(to, share)).length() - self.radius
    }

    pub(super) fn centre(&self) -> Vec2 {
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

pub(super) static LAYOUTS: [Layout; 3] = [ORCHARD, CANYON, GLACIER];

/// Tarmac and a farm track, with planks across a pond.
const ORCHARD: Layout = Layout {
    road: &[
        corner(30, 48, Tarmac),
        corner(46, 48, Tarmac),
        corner(55, 39, Tarmac),
        corner(64, 48, Tarmac),
        checkpoint(76, 48, Tarmac),
        checkpoint(76, 8, Tarmac),
        corner(61, 8, Tarmac),
        corner(50, 19, Tarmac),
        corner(41, 19, Tarmac),
        corner(30, 8, Tarmac),
        checkpoint(8, 8, Dirt),
        corner(8, 21, Dirt),
        checkpoint(24, 21, Dirt),
        corner(24, 35, Dirt),
        corner(8, 35, Tarmac),
        checkpoint(8, 48, Tarmac),
        corner(30, 48, Tarmac),
    ],
    short_cut: &[corner(67, 8, Planks), corner(24, 8, Planks)],
    short_cut_width: 1.7,
    patches: &[
        patch(Pit, (50.5, 8.0), (40.5, 8.0), 4.4),
        patch(Mud, (77.3, 35.0), (77.3, 33.0), 1.3),
        patch(Mud, (74.7, 23.0), (74.7, 21.0), 1.3),
        patch(Arrows, (74.6, 34.6), (74.6, 33.4), 0.9),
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
        corner(29, 8, Tarmac),
        corner(47, 8, Dirt),
        checkpoint(47, 23, Dirt),
        corner(62, 23, Dirt),
        corner(62, 8, Dirt),
        checkpoint(77, 8, Dirt),
        corner(77, 49, Dirt),
        corner(44, 49, Dirt),
        checkpoint(31, 36, Dirt),
        corner(19, 48, Dirt),
        checkpoint(7, 48, Tarmac),
        checkpoint(7, 8, Tarmac),
        corner(29, 8, Tarmac),
    ],
    short_cut: &[
        corner(77, 21, Dirt),
        corner(77, 28, Dirt),
        corner(56, 49, Dirt),
        corner(49, 49, Dirt),
    ],
    short_cut_width: 2.0,
    patches: &[
        patch(Pit, (60.5, 34.5), (69.0, 43.0), 2.3),
        patch(Ramp, (68.3, 36.7), (67.9, 37.1), 0.95),
        patch(Arrows, (8.4, 31.6), (8.4, 30.4), 0.9),
        patch(Mud, (5.7, 24.0), (5.7, 22.0), 1.3),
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
        corner(54, 48, Snow),
        corner(7, 48, Snow),
        checkpoint(7, 8, Snow),
        corner(24, 8, Snow),
        corner(24, 21, Ice),
        checkpoint(36, 33, Snow),
        corner(48, 21, Snow),
        checkpoint(48, 8, Snow),
        checkpoint(76, 8, Ice),
        corner(76, 19, Ice),
        corner(67, 28, Snow),
        corner(76, 37, Snow),
        checkpoint(76, 48, Snow),
        corner(54, 48, Snow),
    ],
    short_cut: &[
        corner(36, 48, Ice),
        corner(29, 48, Ice),
        corner(7, 26, Ice),
        corner(7, 19, Ice),
    ],
    short_cut_width: 2.3,
    patches: &[
        patch(Pit, (19.6, 38.0), (17.0, 35.4), 4.6),
        patch(Arrows, (60.4, 6.7), (61.6, 6.7), 0.9),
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
