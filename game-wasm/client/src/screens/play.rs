//! What surrounds the field: the countdown, the controls card, whose turn it is, a round's result,
//! a controller's player, and a replay's controls.

use parlor_party::NextSeat;

use super::{ControlHints, DisplayPhase, RoomView, options, parts, scoreboard, wording};
use crate::{
    dom::{self, El},
    language::{self, t},
    role::Role,
    score,
};

/// With this little left, a turn's clock stands out.
const HURRY_SECONDS: u32 = 5;

/// `hints` has an entry for each player on this device, and at a big screen one more for phones.
pub(crate) fn paint(room_view: &RoomView, hints: &[ControlHints], is_partial_replay: bool) {
    scoreboard::paint(room_view);
    let screen = dom::find("#match");
    screen.at("h1").text(&language::game_name(room_view.about));

    let (round, digit) = match room_view.phase {
        DisplayPhase::Countdown { round, seconds } => (Some(round), seconds.to_string()),
        DisplayPhase::Go => (None, t!("Go!")),
        _ => (None, String::new()),
    };
    // Alternating between two animations is what restarts one.
    let parity = if matches!(&*digit, "1" | "3") {
        "odd"
    } else {
        "even"
    };
    screen
        .at(".digit")
        .text_or_hide(&digit)
        .set("data-beat", parity);
    let caption = match room_view.phase {
        DisplayPhase::Waiting => Some(wording::waiting_for(&room_view.awaited)),
        DisplayPhase::Results(_) => wording::early_end(room_view),
        DisplayPhase::RoundOver(_) => wording::own_place(room_view),
        _ if let Some(cup) = &room_view.cup => round.map(|_| wording::cup_round(cup)),
        _ => round.filter(|_| room_view.has_rounds()).map(|round| {
            t!(
                "Round {round} · first to {wins}",
                round,
                room_view.rounds_to_win
            )
        }),
    };
    screen
        .at(".caption")
        .text_or_hide(&caption.unwrap_or_default());

    let card = screen.at(".how");
    // A cup has introduced the game already.
    let is_first = round == Some(1)
        && room_view.cup.is_none()
        && (room_view.role == Role::BigScreen || !room_view.is_watching());
    card.show(is_first);
    if is_first {
        controls_card(&card, room_view, hints);
    }
    round_result_card(&screen.at(".verdict"), room_view);
    turn(&screen.at("#turn"), room_view);
    let note = match is_partial_replay {
        true => t!("This replay has only part of the match."),
        false => room_view.next_seat.map(spectator_note).unwrap_or_default(),
    };
    screen.at("#aside").text_or_hide(&note);
    let is_out = room_view.mine().all(|seat| seat.out);
    screen
        .at(".reactions")
        .show(is_out && room_view.can_react());
    own_player(&screen.at("#own-player"), room_view);

    let seconds = room_view.cup.as_ref().map(|cup| cup.seconds_left);
    dom::find("#round-clock")
        .text_or_hide(&seconds.map(clock).unwrap_or_default())
        .flag("data-short", seconds <= Some(2 * HURRY_SECONDS));
}

/// Who a controller steers, in place of the field.
fn own_player(card: &El, room_view: &RoomView) {
    let seat = room_view
        .mine()
        .next()
        .filter(|_| room_view.role == Role::Controller);
    card.show(seat.is_some());
    if let Some(seat) = seat {
        dom::find("#match")
            .color(Some(seat.color()))
            .flag("data-out", seat.out);
        parts::portrait(card, seat);
        card.at(".name").text(&seat.name);
        card.at(".state").text(&match seat.out {
            true => t!("Out of this round"),
            false => score::long(room_view.about, seat.points),
        });
    }
}

fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A line at the foot of the field for whoever isn't playing.
fn spectator_note(next_seat: NextSeat) -> String {
    match next_seat {
        NextSeat::NextRound => t!("Watching. You play from the next round."),
        NextSeat::NextRoundOrMatch => t!("Watching. You play in the next round or match."),
        NextSeat::NextMatch => t!("Watching. You play in the next match."),
        NextSeat::WhenFree => t!("Watching. You play when a seat is free."),
    }
}

/// A replay's controls, with times in seconds.
pub(crate) fn paint_playback(at: u32, length: u32, speed_percent: u32, is_paused: bool) {
    let bar = dom::find("#playback");
    let (label, icon) = if is_paused {
        (t!("Play"), "play")
    } else {
        (t!("Pause"), "pause")
    };
    bar.at("button").label(&label).icon(icon);
    bar.at("input")
        .set("max", &length.to_string())
        .set("aria-valuetext", &clock(at))
        .set_value(&at.to_string());
    bar.at(".time")
        .text(&format!("{} / {}", clock(at), clock(length)));
    bar.at("select").set_value(&speed_percent.to_string());
}

/// The options of a replay's match that are not the defaults.
pub(crate) fn paint_replay_options(room_view: &RoomView) {
    let changes = options::shown_changes(room_view.about, &room_view.options);
    dom::find("#replay-options").text(&changes.join(" · "));
}

fn round_result_card(card: &El, room_view: &RoomView) {
    let (text, winners) = (wording::round_result(room_view), room_view.winners());
    card.show(text.is_some());
    card.at("p").text(&text.unwrap_or_default());
    card.at(".faces").show(winners.is_some());
    match winners {
        Some(side) => parts::faces(card, &side),
        None => _ = card.color(None),
    }
}

/// It keeps its space between turns, so that the field stays where it is.
fn turn(line: &El, room_view: &RoomView) {
    line.show(room_view.about.turn_seconds > 0)
        .flag("data-idle", room_view.turn.is_none());
    if let Some((seat, seconds)) = room_view.turn
        && let Some(seat) = room_view.seats.get(seat)
    {
        parts::portrait(line, seat);
        line.at("b")
            .text(&wording::turn(room_view).unwrap_or_default());
        line.at(".clock")
            .text(&t!("{seconds} s", seconds))
            .flag("data-short", seconds <= HURRY_SECONDS);
    }
}

/// The goal, and how each player here plays.
pub(super) fn controls_card(card: &El, room_view: &RoomView, hints: &[ControlHints]) {
    card.at(".goal").text(&room_view.goal());
    for (local, (row, hint)) in card.at(".hands").list("hand", hints).enumerate() {
        let seat = room_view.mine().find(|seat| seat.local == Some(local));
        row.show(seat.is_some() || local == room_view.locals)
            .color(seat.map(|it| it.color()));
        row.at(".name")
            .text(seat.map_or(&hint.device, |seat| &seat.name))
            .show(hints.len() > 1);
        parts::keys(&row, hint);
    }
}
