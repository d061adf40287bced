//! Directions, and vectors in fixed and in floating point.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Dir {
    Up,
    Right,
    Down,
    Left,
}

impl Dir {
    /// Clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// One step this way as (x, y), with y downwards.
    pub fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The direction after `quarters` quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters % 4) % 4]
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// A fixed-point position or movement, for rules. Division rounds towards zero, so mirrored
/// movements stay mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    /// Rightwards, in [`Point::UNIT`]s to the field unit.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    /// The length of one field unit.
    pub const UNIT: i32 = 4096;

    /// The point at (x, y).
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The dot product, saturating.
    pub fn dot(self, other: Self) -> i64 {
        let product = |a, b| i64::from(a) * i64::from(b);
        product(self.x, other.x).saturating_add(product(self.y, other.y))
    }

    /// The length, rounded down and saturating.
    pub fn length(self) -> i32 {
        // Several times as fast as `isqrt`. Past 2^52 the float's root can be one too large.
        let square = self.dot(self) as u64;
        let root = (square as f64).sqrt() as u64;
        let root = root - u64::from(root * root > square);
        root.try_into().unwrap_or(i32::MAX)
    }

    /// This times `numerator / denominator`, without overflow in between. Zero if the denominator
    /// is.
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |value| {
            let product = i64::from(value) * i64::from(numerator);
            product.checked_div(denominator.into()).unwrap_or(0) as i32
        };
        Self::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.length())
    }

    /// The same vector after a quarter turn clockwise.
    pub const fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The position `step` nearer to `goal`, or `goal` itself if that is no further.
    ///
    /// ```
    /// # use parlor_kit::Point;
    /// let goal = Point::new(30, 40);
    /// assert_eq!(Point::default().step_toward(goal, 10), Point::new(6, 8));
    /// assert_eq!(Point::default().step_toward(goal, 99), goal);
    /// ```
    pub fn step_toward(self, goal: Self, step: i32) -> Self {
        let way = goal - self;
        self + way.with_length(step.min(way.length()))
    }

    /// The nearest position where a player, one unit across, is wholly on a field of `size`.
    ///
    /// ```
    /// # use parlor_kit::Point;
    /// let (field, half) = (Point::new(4, 4) * Point::UNIT, Point::UNIT / 2);
    /// assert_eq!(Point::new(-1, i32::MAX).inside(field), Point::new(half, 7 * half));
    /// ```
    pub fn inside(self, size: Self) -> Self {
        let edge = Self::UNIT / 2;
        let fit = |value: i32, size: i32| value.min(size.saturating_sub(edge)).max(edge);
        Self::new(fit(self.x, size.x), fit(self.y, size.y))
    }
}

/// A position, movement or size in field units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

/// The vector (x, y).
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The unit vector at `radians` clockwise from rightwards.
    pub fn from_angle(radians: f32) -> Self {
        vec2(radians.cos(), radians.sin())
    }

    /// The length.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The angle clockwise from rightwards, from -π to π.
    pub fn angle(self) -> f32 {
        self.y.atan2(self.x)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The same direction at another length. Zero stays zero, and never becomes a NaN.
    pub fn with_length(self, length: f32) -> Self {
        match self.length() {
            now if now > 0.0 => self / now * length,
            _ => Self::default(),
        }
    }

    /// The same vector after a quarter turn clockwise.
    pub const fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    /// The point `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.x as f32, point.y as f32) / Point::UNIT as f32
    }
}

impl From<Vec2> for Point {
    fn from(place: Vec2) -> Self {
        let scaled = place * Self::UNIT as f32;
        Self::new(scaled.x as i32, scaled.y as i32)
    }
}

impl From<Dir> for Vec2 {
    fn from(dir: Dir) -> Self {
        let (x, y) = dir.step();
        vec2(x as f32, y as f32)
    }
}

macro_rules! arithmetic {
    ($vector:ident, $scalar:ty) => {
        arithmetic!($vector, Add::add, Self, |a, b| (a.x + b.x, a.y + b.y));
        arithmetic!($vector, Sub::sub, Self, |a, b| (a.x - b.x, a.y - b.y));
        arithmetic!($vector, Mul::mul, $scalar, |a, k| (a.x * k, a.y * k));
        arithmetic!($vector, Div::div, $scalar, |a, k| (a.x / k, a.y / k));

        impl Neg for $vector {
            type Output = Self;
            fn neg(self) -> Self {
                Self::default() - self
            }
        }

        impl AddAssign for $vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $vector {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
    ($vector:ident, $op:ident::$method:ident, $right:ty, |$a:ident, $b:ident| $result:expr) => {
        impl $op<$right> for $vector {
            type Output = Self;
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                let (x, y) = $result;
                Self { x, y }
            }
        }
    };
}

arithmetic!(Point, i32);
arithmetic!(Vec2, f32);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resized_vector_keeps_its_direction_and_its_mirror_image() {
        assert_eq!(Point::new(30, -40).with_length(7), Point::new(4, -5));
        assert_eq!(Point::new(-30, 40).with_length(7), Point::new(-4, 5));
        assert_eq!(Point::default().with_length(7), Point::default());
    }

    #[test]
    fn a_length_is_exact_at_every_size_and_just_below_a_whole_number() {
        let mut rng = crate::Rng::new(0);
        for bits in (1..31).cycle().take(100_000) {
            let [x, y] = [(); 2].map(|()| rng.below(1 << bits) as i32);
            // The square of this one's length is one short of a square number.
            let near = Point::new(2 * (x >> 15).pow(2), 2 * (x >> 15));
            for point in [Point::new(x, y), Point::new(x, 0), near] {
                assert_eq!(i64::from(point.length()), point.dot(point).isqrt());
            }
        }
    }

    #[test]
    fn the_longest_vector_has_a_length() {
        assert_eq!(Point::new(i32::MIN, i32::MIN).length(), i32::MAX);
    }
}
