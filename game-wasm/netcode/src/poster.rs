//! A still of a game being played, to show what it is like.

use parlor_kit::TICKS_PER_SECOND;

use crate::{Party, Title, View};

/// Enough to fill the picture, and few enough to tell apart.
const SEATS: usize = 4;

/// The players have spread out, and are probably all still there.
const TICKS: u32 = 5 * TICKS_PER_SECOND;

/// Bots a few seconds into a round. It is the same every time.
pub struct Poster(Party);

impl Poster {
    /// The poster of the game with this index among `titles`.
    pub fn new(titles: &'static [Title], game: usize) -> Self {
        let mut party = Party::of_bots(titles, game, SEATS);
        for _ in 0..TICKS {
            party.advance(&[]);
        }
        Self(party)
    }

    /// The picture.
    pub fn view(&self) -> Option<View<'_>> {
        View::new(&self.0, None, &self.0, 1.0)
    }
}
