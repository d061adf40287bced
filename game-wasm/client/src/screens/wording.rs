//! How a round or a match ended, and whose turn it is, in words for the screen and for screen readers.

use parlor_kit::{MAX_SEATS, Outcome};

use super::{DisplayPhase, RoomView, Side, counted};
use crate::{dom::isolated, score};

pub(super) const PLACES: [&str; MAX_SEATS] =
    ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

/// How a round ended, or at the end of a replay the match.
pub(crate) fn round_result(room_view: &RoomView) -> Option<String> {
    Some(match room_view.phase {
        DisplayPhase::Results(_) => headline(room_view),
        DisplayPhase::RoundOver(outcome) if room_view.is_classic() => match outcome {
            Outcome::AllWin | Outcome::Ranked(_) => "Finished!".into(),
            _ => "Game over".into(),
        },
        DisplayPhase::RoundOver(_) if room_view.has_rounds() => {
            result(room_view, "takes the round")
        }
        DisplayPhase::RoundOver(_) => headline(room_view),
        _ => return None,
    })
}

/// How the match ended.
pub(crate) fn headline(room_view: &RoomView) -> String {
    let [alone] = &room_view.seats[..] else {
        return result(room_view, "wins!");
    };
    let score = score::long(room_view.about, alone.points);
    match room_view.outcome() {
        Some(Outcome::AllWin) => format!("A win, with {score}!"),
        Some(Outcome::AllLose) => format!("A loss, with {score}"),
        _ => score,
    }
}

fn result(room_view: &RoomView, verb: &str) -> String {
    match (room_view.outcome(), room_view.winners()) {
        (Some(Outcome::AllLose), _) => "Everyone loses".into(),
        (Some(Outcome::AllWin), _) => format!("Everyone {verb}"),
        (_, Some(side)) if side.team.is_some() => format!("{} team {verb}", side.name()),
        (_, Some(side)) => format!("{} {verb}", isolated(side.name())),
        _ => "It's a draw".into(),
    }
}

/// Where this device's one player came in a finishing order.
pub(crate) fn own_place(room_view: &RoomView) -> Option<String> {
    let Some(Outcome::Ranked(ranking)) = room_view.outcome() else {
        return None;
    };
    let seat = room_view.seats.iter().position(|it| it.local.is_some())?;
    let place = PLACES.get(ranking.rank(seat) - 1)?;
    (room_view.locals == 1 && !room_view.is_classic()).then(|| format!("You came {place}"))
}

/// Why the match ended before anyone had won enough rounds.
pub(super) fn early_end(room_view: &RoomView) -> Option<&'static str> {
    let reason = "Five draws in a row ended the match.";
    room_view.is_ended_by_draws.then_some(reason)
}

/// The line under the headline. `best` is this browser's record before the match.
pub(crate) fn detail(room_view: &RoomView, best: u32) -> String {
    let (game, players) = (room_view.about, room_view.seats.len());
    let is_for_best = (players == 1 || room_view.is_together()) && !room_view.is_watching();
    let of_team = match players {
        1 => String::new(),
        _ => format!(" with {players} players"),
    };
    match early_end(room_view) {
        Some(reason) => reason.into(),
        _ if !is_for_best && room_view.has_rounds() => {
            format!("{}, first to {}", game.name, room_view.rounds_to_win)
        }
        _ if !is_for_best => game.name.into(),
        _ if room_view.mine().any(|seat| seat.was_covered) => {
            "A bot played while you were away. Scores from then on don't count for your best."
                .into()
        }
        _ if score::is_better(game, room_view.everyone().score(game), best) => {
            format!("That's your best yet{of_team}!")
        }
        _ if best == 0 && game.is_scored_by_time => game.name.into(),
        _ => format!("Your best{of_team} is {}.", score::short(game, best)),
    }
}

/// What a side has won and scored, for its step on the podium.
pub(crate) fn tally(room_view: &RoomView, side: &Side) -> String {
    let (game, mut parts) = (room_view.about, Vec::new());
    if room_view.has_rounds() {
        parts.push(counted(side.wins(), "win"));
    }
    if room_view.is_classic() || room_view.seats.iter().any(|seat| seat.points > 0) {
        let score = side.score(game);
        // The standings may not follow it, as they would the time of a whole race.
        let is_best_time = game.is_scored_by_time && score > 0;
        let kind = if is_best_time { "best " } else { "" };
        parts.push(format!("{kind}{}", score::long(game, score)));
    }
    for part in &mut parts {
        *part = part.replace(' ', "\u{a0}");
    }
    parts.join(", ")
}

pub(crate) fn turn(room_view: &RoomView) -> Option<String> {
    let seat = room_view.seats.get(room_view.turn?.0)?;
    Some(match seat.local {
        Some(_) if room_view.mine().count() == 1 => "Your turn".into(),
        Some(_) => format!("Your turn, {}", isolated(&seat.name)),
        None => format!("{}'s turn", isolated(&seat.name)),
    })
}
