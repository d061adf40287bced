//! A game's report of a state: the state's bytes, all that the page needs to know of it, and the
//! cues of the ticks that led to it.
//!
//! This is the only way in which Parlor learns anything about a state. So a new fact about a game is
//! a method of [`Game`], and a field here.

use std::fmt;
use std::ops::RangeInclusive;

use parlor_kit::{Cues, Game, MAX_OBJECTS, Outcome, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::description::rules::MAX_BUTTONS;
use crate::drawing::{MAX_NUMBER, finite};
use crate::{MAX_STATE_BYTES, append, cues};

/// A report starts with 32-bit words: a winner, the field's width and height, and the state's length.
const HEAD_WORDS: usize = 4;
/// Then come words for each seat: whether it has a position, its x and y, its score, and each button's recharge.
const SEAT_WORDS: usize = 4 + MAX_BUTTONS;

const FIELD_SIDES: RangeInclusive<f32> = 1.0 / MAX_NUMBER..=MAX_NUMBER;

/// A report that has been checked. Every number that it gives is finite.
pub struct Report {
    bytes: Vec<u8>,
    seats: usize,
    details: Details,
    cues_start: usize,
}

/// The facts of varying size. They come after the words and the state, and before the cues.
#[derive(Default, Serialize, Deserialize)]
struct Details {
    outcome: Option<Outcome>,
    /// A bit for each seat that is out although it has a position, or in although it has none.
    out_unlike_position: u8,
    /// The seat that is to move.
    turn: Option<u8>,
    /// The index and position of each object.
    objects: Vec<(u8, Vec2)>,
    /// Each logged line, after the index of its tick.
    lines: Vec<(u8, String)>,
}

/// What is wrong with a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportError {
    /// It is shorter than it says.
    Short,
    /// The state has this many bytes.
    StateTooLarge(usize),
    /// The field has no area, or no end.
    FieldSize,
}

impl fmt::Display for ReportError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Short => formatter.write_str("its answer can't be read"),
            Self::StateTooLarge(bytes) => write!(
                formatter,
                "its state takes {bytes} bytes, and may take {MAX_STATE_BYTES}"
            ),
            Self::FieldSize => formatter.write_str("size() must be over 0, and at most a million"),
        }
    }
}

/// The game's side.
impl Report {
    /// Adds the report of `game`, whose bytes are `state`, to `out`.
    pub(crate) fn write<G: Game>(
        out: &mut Vec<u8>,
        game: &G,
        state: &[u8],
        seats: usize,
        cues: Vec<Cues>,
    ) {
        let objects = (0..MAX_OBJECTS).filter_map(|it| Some((it as u8, game.object(it)?)));
        let mut details = Details {
            outcome: game.outcome(),
            out_unlike_position: 0,
            turn: game.whose_turn().and_then(|seat| seat.try_into().ok()),
            objects: objects.collect(),
            lines: cues::lines(&cues),
        };
        let Vec2 { x, y } = game.size();
        let head: [u32; HEAD_WORDS] = [0, x.to_bits(), y.to_bits(), state.len() as u32];
        out.extend_from_slice(head.map(u32::to_le_bytes).as_flattened());
        for seat in 0..seats {
            let mut words = [0; SEAT_WORDS];
            if let Some(Vec2 { x, y }) = game.position(seat) {
                words[..3].copy_from_slice(&[1, x.to_bits(), y.to_bits()]);
            }
            details.out_unlike_position |= u8::from(game.is_out(seat) == (words[0] == 1)) << seat;
            words[3] = game.score(seat);
            for button in 0..G::ABOUT.controls.buttons.len() {
                words[4 + button] = game.recharge(seat, button).to_bits();
            }
            out.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
        }
        out.extend_from_slice(state);
        append(out, &details);
        cues::write(out, cues);
    }
}

/// The page's side.
impl Report {
    /// Checks a game's answer about a round for this many seats.
    pub fn read(bytes: Vec<u8>, seats: usize) -> Result<Self, ReportError> {
        let mut report = Self {
            bytes,
            seats,
            details: Details::default(),
            cues_start: 0,
        };
        let (state_bytes, size) = (report.word(3) as usize, report.size());
        if state_bytes > MAX_STATE_BYTES {
            return Err(ReportError::StateTooLarge(state_bytes));
        }
        let rest = report.bytes.get(report.state_start() + state_bytes..);
        let (details, cues) = (rest.and_then(|rest| postcard::take_from_bytes(rest).ok()))
            .ok_or(ReportError::Short)?;
        (report.details, report.cues_start) = (details, report.bytes.len() - cues.len());
        match FIELD_SIDES.contains(&size.x) && FIELD_SIDES.contains(&size.y) {
            true => Ok(report),
            false => Err(ReportError::FieldSize),
        }
    }

    /// How many play.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The state, as the game has serialised it.
    pub fn state(&self) -> &[u8] {
        &self.bytes[self.state_start()..][..self.word(3) as usize]
    }

    /// How the round ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        // The format lets a game give a draw or a winner in the first word. The SDK leaves it 0.
        match self.word(0) as usize {
            0 => self.details.outcome,
            1 => Some(Outcome::Draw),
            winner => Some(Outcome::Winner(winner - 2)),
        }
    }

    /// The field's width and height.
    pub fn size(&self) -> Vec2 {
        vec2(number(self.word(1)), number(self.word(2)))
    }

    /// Whether a player is out of the round.
    pub fn is_out(&self, seat: usize) -> bool {
        let is_unlike = seat < self.seats && self.details.out_unlike_position >> seat & 1 == 1;
        self.position(seat).is_none() != is_unlike
    }

    /// The seat that is to move.
    pub fn whose_turn(&self) -> Option<usize> {
        self.details.turn.map(usize::from)
    }

    /// The centre of an object.
    pub fn object(&self, index: usize) -> Option<Vec2> {
        let mut objects = self.details.objects.iter().take(MAX_OBJECTS);
        let (_, at) = objects.find(|it| usize::from(it.0) == index)?;
        Some(vec2(finite(at.x), finite(at.y)))
    }

    /// The centre of a player, if they have one.
    pub fn position(&self, seat: usize) -> Option<Vec2> {
        let coordinate = |index| number(self.seat_word(seat, index));
        (self.seat_word(seat, 0) != 0).then(|| vec2(coordinate(1), coordinate(2)))
    }

    /// A seat's points in this round.
    pub fn score(&self, seat: usize) -> u32 {
        self.seat_word(seat, 3)
    }

    /// How much of its recharge a button still has to wait, from 1 down to 0.
    pub fn recharge(&self, seat: usize, button: usize) -> f32 {
        number(self.seat_word(seat, 4 + button)).max(0.0).min(1.0)
    }

    /// The cues of each of the call's ticks, as far as they can be read.
    pub fn cues(&self, ticks: usize) -> Vec<Cues> {
        cues::read(&self.bytes[self.cues_start..], &self.details.lines, ticks)
    }

    fn state_start(&self) -> usize {
        4 * (HEAD_WORDS + SEAT_WORDS * self.seats)
    }

    fn seat_word(&self, seat: usize, index: usize) -> u32 {
        match seat < self.seats && index < SEAT_WORDS {
            true => self.word(HEAD_WORDS + SEAT_WORDS * seat + index),
            false => 0,
        }
    }

    fn word(&self, index: usize) -> u32 {
        let word = self.bytes.as_chunks().0.get(index);
        word.map_or(0, |&word| u32::from_le_bytes(word))
    }
}

fn number(word: u32) -> f32 {
    finite(f32::from_bits(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(words: [u32; HEAD_WORDS + SEAT_WORDS]) -> Result<Report, ReportError> {
        let mut bytes = words.map(u32::to_le_bytes).concat();
        append(&mut bytes, &Details::default());
        Report::read(bytes, 1)
    }

    #[test]
    fn a_report_is_refused_or_made_finite() {
        let [one, nan] = [1.0, f32::NAN].map(f32::to_bits);
        let with_head = |width, length| report([0, width, one, length, 1, nan, one, 7, nan, 0, 0]);

        assert_eq!(with_head(nan, 0).err(), Some(ReportError::FieldSize));
        assert_eq!(with_head(one, 1).err(), Some(ReportError::Short));
        let too_large = ReportError::StateTooLarge(40_000);
        assert_eq!(with_head(one, 40_000).err(), Some(too_large));
        let report = with_head(one, 0).unwrap();
        assert_eq!(report.position(0), Some(vec2(0.0, 1.0)));
        assert_eq!((report.score(0), report.recharge(0, 0)), (7, 0.0));
        assert_eq!((report.position(1), report.score(1)), (None, 0));
    }
}
