//! The one look that all games share, and how players are told apart within it.

use std::f32::consts::TAU;

use crate::{Canvas, Color, MAX_SEATS, Vec2};

/// The colours of the page, for games to match.
pub mod palette {
    use crate::Color;

    /// The page behind the field, and outlines.
    pub const NIGHT: Color = Color::hex(0x14_12_26);
    /// The field.
    pub const FLOOR: Color = Color::hex(0x22_1f_3d);
    /// Every other tile of the field.
    pub const FLOOR_ALT: Color = Color::hex(0x27_24_46);
    /// Whatever is solid.
    pub const WALL: Color = Color::hex(0x57_52_8c);
    /// Text and highlights.
    pub const CREAM: Color = Color::hex(0xff_f6_e5);
    /// Prizes, and the heart of a flame.
    pub const GOLD: Color = Color::hex(0xff_c8_45);
    /// Whatever kills.
    pub const DANGER: Color = Color::hex(0xff_53_3d);
}

/// A player's colour and emblem. No two players in a room share either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look(usize);

/// Colour, then the emblem: its name, corners, and how far out every other corner lies.
const LOOKS: [(u32, &str, u8, f32); MAX_SEATS] = [
    (0x4c_d9_c0, "circle", 16, 1.0),
    (0xff_7a_a8, "triangle", 3, 1.0),
    (0xff_dd_57, "star", 10, 0.45),
    (0x6f_a8_ff, "square", 4, 1.0),
    (0xa6_e8_5c, "diamond", 4, 0.6),
    (0xff_9d_4d, "spark", 8, 0.35),
    (0xc4_92_ff, "hexagon", 6, 1.0),
    (0xe8_ec_f5, "arrow", 6, 0.25),
];

impl Look {
    /// The look with this number. There are [`MAX_SEATS`], and then they repeat.
    pub fn new(number: usize) -> Self {
        Self(number % MAX_SEATS)
    }

    /// This look's number, by which a game can choose a pattern of its own.
    pub fn number(self) -> usize {
        self.0
    }

    /// The colour, which is light enough to read on [`palette::FLOOR`].
    pub fn color(self) -> Color {
        Color::hex(LOOKS[self.0].0)
    }

    /// The emblem's name.
    pub fn emblem_name(self) -> &'static str {
        LOOKS[self.0].1
    }

    /// The emblem's outline, within the circle of `radius` around `centre`.
    pub fn emblem(self, centre: Vec2, radius: f32) -> Vec<Vec2> {
        let (_, name, corners, inner) = LOOKS[self.0];
        let first = if name == "square" { -0.125 } else { -0.25 };
        let corner = |index: u8| {
            let reach = [radius, radius * inner][usize::from(index % 2)];
            centre + Vec2::from_angle((first + f32::from(index) / f32::from(corners)) * TAU) * reach
        };
        (0..corners).map(corner).collect()
    }

    /// Draws the emblem.
    pub fn draw_emblem(self, canvas: &mut dyn Canvas, centre: Vec2, radius: f32, color: Color) {
        canvas.polygon(&self.emblem(centre, radius), color);
    }
}
