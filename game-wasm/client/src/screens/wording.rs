//! How a round or a match stands or has ended, in words for the screen and for screen readers.

use parlor_kit::Outcome;

use super::{CupView, DisplayPhase, RoomView, SeatView, Side};
use crate::{
    dom::isolated,
    language::{self, t},
    score,
};

pub(super) fn place(rank: usize) -> String {
    match rank {
        1 => t!("1st"),
        2 => t!("2nd"),
        3 => t!("3rd"),
        _ => t!("{number}th", rank),
    }
}

pub(super) fn wins(count: u8) -> String {
    t!("{count} win|{count} wins", count)
}

/// Labels, one after another.
pub(super) fn listed(labels: impl Iterator<Item = String>) -> String {
    let all = labels.reduce(|first, next| t!("{first}, {next}", first, next));
    all.unwrap_or_default()
}

/// "Waiting for Ann, Bob and Cy…".
pub(crate) fn waiting_for(names: &[String]) -> String {
    t!("Waiting for {names}…", shortlist(names))
}

/// Names for a sentence. Past three it counts the rest.
pub(super) fn shortlist(names: &[String]) -> Vec<String> {
    let named = if names.len() > 3 { 2 } else { names.len() };
    let rest = (named < names.len()).then(|| t!("{count} others", names.len() - named));
    names[..named]
        .iter()
        .map(|name| isolated(name))
        .chain(rest)
        .collect()
}

/// Which of a cup's rounds is about to be played.
pub(crate) fn cup_round(cup: &CupView) -> String {
    match cup.played < cup.rounds {
        true => t!("Round {round} of {rounds}", cup.played + 1, cup.rounds),
        false => t!("Tie-break"),
    }
}

/// How a round ended, or at the end of a replay the match.
pub(crate) fn round_result(room_view: &RoomView) -> Option<String> {
    Some(match room_view.phase {
        DisplayPhase::Results(_) => headline(room_view),
        DisplayPhase::RoundOver(_) if is_time_up(room_view) => headline(room_view),
        DisplayPhase::RoundOver(outcome) if room_view.is_classic() => match outcome {
            Outcome::AllWin | Outcome::Ranked(_) => t!("Finished!"),
            _ => t!("Game over"),
        },
        DisplayPhase::RoundOver(_) if room_view.has_rounds() || room_view.cup.is_some() => {
            result(room_view, true)
        }
        DisplayPhase::RoundOver(_) => headline(room_view),
        _ => return None,
    })
}

/// How the match ended.
pub(crate) fn headline(room_view: &RoomView) -> String {
    let ([alone], None) = (&room_view.seats[..], &room_view.cup) else {
        return result(room_view, false);
    };
    let score = score::long(room_view.about, alone.points);
    match room_view.outcome() {
        Some(Outcome::AllWin) => t!("A win, with {score}!", score),
        Some(Outcome::AllLose) => t!("A loss, with {score}", score),
        _ if is_time_up(room_view) => t!("Time's up"),
        _ => score,
    }
}

/// Whether a lone player against the clock has neither finished nor lost.
fn is_time_up(room_view: &RoomView) -> bool {
    room_view.is_classic()
        && room_view.about.is_scored_by_time
        && room_view.outcome() == Some(Outcome::Draw)
}

fn result(room_view: &RoomView, is_round: bool) -> String {
    match (room_view.outcome(), room_view.winners()) {
        (Some(Outcome::AllLose), _) => t!("Everyone loses"),
        (Some(Outcome::AllWin), _) if is_round => t!("Everyone takes the round"),
        (Some(Outcome::AllWin), _) => t!("Everyone wins!"),
        (_, Some(side)) => match (side.team.is_some(), is_round, isolated(&side.name())) {
            (true, true, _) => t!("{team} team takes the round", side.name()),
            (true, false, _) => t!("{team} team wins!", side.name()),
            (_, true, name) => t!("{name} takes the round", name),
            (.., name) if room_view.cup.is_some() => t!("{name} wins the cup!", name),
            (.., name) => t!("{name} wins!", name),
        },
        _ => t!("It's a draw"),
    }
}

/// Where this device's one player came in a finishing order.
pub(crate) fn own_place(room_view: &RoomView) -> Option<String> {
    let Some(Outcome::Ranked(ranking)) = room_view.outcome() else {
        return None;
    };
    let rank = ranking.rank(room_view.seats.iter().position(|it| it.local.is_some())?);
    let is_told = rank <= room_view.seats.len() && room_view.locals == 1 && !room_view.is_classic();
    is_told.then(|| t!("You came {place}", place(rank)))
}

/// Why the match ended before anyone had won enough rounds.
pub(super) fn early_end(room_view: &RoomView) -> Option<String> {
    (room_view.is_ended_by_draws).then(|| t!("Five draws in a row ended the match."))
}

/// The line under the headline. `best` is this browser's record before the match.
pub(crate) fn detail(room_view: &RoomView, best: u32) -> String {
    let (game, players) = (room_view.about, room_view.seats.len());
    let is_for_best = (players == 1 || room_view.is_together()) && !room_view.is_watching();
    let is_record = score::is_better(game, room_view.everyone().score(game), best);
    let name = language::game_name(game);
    let before_cover = room_view.mine().find_map(|seat| seat.total_before_cover);
    match early_end(room_view) {
        Some(reason) => reason,
        _ if let Some(cup) = &room_view.cup => cup_detail(room_view, cup),
        _ if !is_for_best && room_view.has_rounds() => {
            t!("{game}, first to {wins}", name, room_view.rounds_to_win)
        }
        _ if !is_for_best => name,
        _ if let Some(total @ 1..) = before_cover => t!(
            "A bot played while you were away, so the score that counts for your best is {score}.",
            score::short(game, total)
        ),
        _ if before_cover.is_some() => {
            t!("A bot played while you were away. Scores from then on don't count for your best.")
        }
        _ if is_record && players == 1 => t!("That's your best yet!"),
        _ if is_record => t!("That's your best yet with {count} players!", players),
        _ if best == 0 && game.is_scored_by_time => name,
        _ if players == 1 => t!("Your best is {score}.", score::short(game, best)),
        _ => t!(
            "Your best with {count} players is {score}.",
            players,
            score::short(game, best)
        ),
    }
}

/// How a cup came to have its champion.
fn cup_detail(room_view: &RoomView, cup: &CupView) -> String {
    if cup.is_won_by_lot {
        let most = room_view.seats.iter().map(|seat| seat.points).max();
        let level = room_view.seats.iter().filter(|it| Some(it.points) == most);
        let names = Vec::from_iter(level.map(|seat| seat.name.clone()));
        t!(
            "{names} were level on points, so the champion was drawn by lot.",
            shortlist(&names)
        )
    } else if room_view.seats.len() == 1 {
        t!("Everyone else has left.")
    } else if cup.played < cup.rounds {
        t!(
            "Ended after round {round} of {rounds}",
            cup.played,
            cup.rounds
        )
    } else {
        t!("After {count} round|After {count} rounds", cup.played)
    }
}

/// What a side has won and scored, for its step on the podium.
pub(crate) fn tally(room_view: &RoomView, side: &Side) -> String {
    let (game, score) = (room_view.about, side.score(room_view.about));
    let has_scores = room_view.is_classic() || room_view.seats.iter().any(|seat| seat.points > 0);
    // A time that the standings don't follow is the best of several, such as laps.
    let is_faster_yet_behind = |seat: &SeatView, rival: &SeatView| {
        seat.rank > rival.rank && score::is_better(game, seat.points, rival.points)
    };
    let seats = || room_view.seats.iter();
    let is_out_of_order =
        seats().any(|seat| seats().any(|rival| is_faster_yet_behind(seat, rival)));
    let is_best = is_out_of_order || room_view.is_classic() || room_view.has_rounds();
    let score = match game.is_scored_by_time && score > 0 && is_best {
        true => t!("best {time}", score::long(game, score)),
        false => score::long(game, score),
    };
    let parts = [
        room_view.has_rounds().then(|| wins(side.wins())),
        has_scores.then_some(score),
    ];
    listed(
        parts
            .iter()
            .flatten()
            .map(|part| part.replace(' ', "\u{a0}")),
    )
}

pub(crate) fn turn(room_view: &RoomView) -> Option<String> {
    let seat = room_view.seats.get(room_view.turn?.0)?;
    Some(match seat.local {
        Some(_) if room_view.mine().count() == 1 => t!("Your turn"),
        Some(_) => t!("Your turn, {name}", isolated(&seat.name)),
        None => t!("{name}'s turn", isolated(&seat.name)),
    })
}
