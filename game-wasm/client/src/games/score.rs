//! A game's scores, which are points or times: how they add up, compare and read.

use parlor_kit::About;

use crate::platform::{language, t};

/// Whether `score` beats `other`. Of two times the less does, and 0 stands for none.
pub(crate) fn is_better(game: &About, score: u32, other: u32) -> bool {
    match game.is_scored_by_time {
        true => score.wrapping_neg() > other.wrapping_neg(),
        false => score > other,
    }
}

/// The score of players who play together: the sum of their points, or the best of their times.
pub(crate) fn add(game: &About, total: u32, score: u32) -> u32 {
    match game.is_scored_by_time {
        true if is_better(game, score, total) => score,
        true => total,
        false => total.saturating_add(score),
    }
}

/// "12", or "12.34 s".
pub(crate) fn short(game: &About, score: u32) -> String {
    match game.is_scored_by_time {
        true if score == 0 => "–".into(),
        true => {
            let seconds = language::number(f64::from(score / 10) / 100.0, 2);
            t!("{seconds} s", seconds).replace(' ', "\u{a0}")
        }
        false => language::number(score.into(), 0),
    }
}

/// "12 points", or "12.34 s".
pub(crate) fn long(game: &About, score: u32) -> String {
    match game.is_scored_by_time {
        true if score == 0 => t!("No time"),
        true => short(game, score),
        false => t!("{count} point|{count} points", score),
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use parlor_kit::{Controls, Steering};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    const POINTS: &About = &About::new("Golf", "", Controls::new(Steering::Held));
    const TIMES: &About = &POINTS.scored_by_time();

    #[wasm_bindgen_test]
    fn a_time_reads_in_hundredths_of_a_second() {
        let read = [12_345, 9_050, 0].map(|ms| long(TIMES, ms).replace('\u{a0}', " "));

        assert_eq!(read, ["12.34 s", "9.05 s", "No time"]);
    }

    #[wasm_bindgen_test]
    fn the_least_time_is_best_and_any_beats_none() {
        assert!(is_better(TIMES, 9, 10) && !is_better(TIMES, 10, 10));
        assert!(is_better(TIMES, u32::MAX, 0) && !is_better(TIMES, 0, 10));
    }

    #[wasm_bindgen_test]
    fn a_team_has_the_sum_of_its_points_or_the_best_of_its_times() {
        let total = |game| [30, 0, 20].iter().fold(0, |sum, &it| add(game, sum, it));

        assert_eq!((total(POINTS), total(TIMES)), (50, 20));
    }
}
