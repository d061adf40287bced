//! Random numbers that are part of a game's state.

use serde::{Deserialize, Serialize};

use crate::Point;

/// A random generator that gives the same numbers on every platform. Keep it in the state.
///
/// A bot, which can't change the state, makes a fresh one from the tick and its seat.
///
/// ```
/// # use parlor_kit::{Point, Rng};
/// let (mut here, mut there) = (Rng::new(7), Rng::new(7));
/// assert_eq!(here.below(6), there.below(6));
///
/// let field = Point::new(9, 5) * Point::UNIT;
/// let place = here.point(field);
/// assert_eq!(place, place.inside(field));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    /// A generator. Seeds that are close give unrelated numbers.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Any number, such as a seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.draw(|source| source.u64(..))
    }

    /// A number from 0 up to but excluding `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.draw(|source| source.u32(..bound.max(1)))
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order. Shuffle the starting places, so that no seat always gets
    /// the same one.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Any position that is [inside](Point::inside) a field of `size`.
    pub fn point(&mut self, size: Point) -> Point {
        let first = Point::default().inside(size);
        let span = size.inside(size) - first;
        let (x, y) = (self.below(span.x as u32), self.below(span.y as u32));
        first + Point::new(x as i32, y as i32)
    }

    fn draw<T>(&mut self, from: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut source = fastrand::Rng::with_seed(self.0);
        let drawn = from(&mut source);
        self.0 = source.get_seed();
        drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_shows_every_face_about_as_often() {
        let (mut rng, mut faces) = (Rng::new(0), [0; 6]);
        for _ in 0..6000 {
            faces[rng.below(6) as usize] += 1;
        }
        assert!(
            faces.iter().all(|count| (900..1100).contains(count)),
            "{faces:?}"
        );
    }

    #[test]
    fn there_is_nothing_to_pick_from_nothing() {
        assert_eq!(Rng::new(1).pick::<u8>(&[]), None);
    }
}
