//! What surrounds the field: the countdown, the controls card, whose turn it is, a round's result,
//! and a replay's controls.

use parlor_party::NextSeat;

use super::{ControlHints, DisplayPhase, RoomView, options, parts, scoreboard, wording};
use crate::dom::{self, El};

/// With this little left, a turn's clock stands out.
const HURRY_SECONDS: u32 = 5;

/// `hints` has an entry for each player on this device.
pub(crate) fn paint(room_view: &RoomView, hints: &[ControlHints], is_partial_replay: bool) {
    scoreboard::paint(room_view);
    let screen = dom::find("#match");
    screen.at("h1").text(room_view.about.name);

    let (round, digit) = match room_view.phase {
        DisplayPhase::Countdown { round, seconds } => (Some(round), seconds.to_string()),
        DisplayPhase::Go => (None, "Go!".into()),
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
        DisplayPhase::Waiting => Some(parts::waiting_for(&room_view.awaited)),
        DisplayPhase::Results(_) => wording::early_end(room_view).map(String::from),
        DisplayPhase::RoundOver(_) => wording::own_place(room_view),
        _ => round
            .filter(|_| room_view.has_rounds())
            .map(|round| format!("Round {round} · first to {}", room_view.rounds_to_win)),
    };
    screen
        .at(".caption")
        .text_or_hide(&caption.unwrap_or_default());

    let card = screen.at(".how");
    let is_first = round == Some(1) && !room_view.is_watching();
    card.show(is_first);
    if is_first {
        controls_card(&card, room_view, hints);
    }
    round_result_card(&screen.at(".verdict"), room_view);
    turn(&screen.at("#turn"), room_view);
    let note = match is_partial_replay {
        true => "This replay has only part of the match.",
        false => room_view.next_seat.map_or("", spectator_note),
    };
    screen.at("#aside").text_or_hide(note);
}

/// A line at the foot of the field for whoever isn't playing.
fn spectator_note(next_seat: NextSeat) -> &'static str {
    match next_seat {
        NextSeat::NextRound => "Watching. You play from the next round.",
        NextSeat::NextRoundOrMatch => "Watching. You play in the next round or match.",
        NextSeat::NextMatch => "Watching. You play in the next match.",
        NextSeat::WhenFree => "Watching. You play when a seat is free.",
    }
}

/// A replay's controls, with times in seconds.
pub(crate) fn paint_playback(at: u32, length: u32, speed_percent: u32, is_paused: bool) {
    let clock = |seconds: u32| format!("{}:{:02}", seconds / 60, seconds % 60);
    let bar = dom::find("#playback");
    let (label, icon) = if is_paused {
        ("Play", "play")
    } else {
        ("Pause", "pause")
    };
    bar.at("button").label(label).icon(icon);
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
    let changes = options::changes(room_view.about, &room_view.options);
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
            .text(&format!("{seconds} s"))
            .flag("data-short", seconds <= HURRY_SECONDS);
    }
}

fn controls_card(card: &El, room_view: &RoomView, hints: &[ControlHints]) {
    card.at(".goal").text(room_view.goal());
    for (local, (row, hint)) in card.at(".hands").list("hand", hints).enumerate() {
        let seat = room_view.mine().find(|seat| seat.local == Some(local));
        row.show(seat.is_some()).color(seat.map(|it| it.color()));
        row.at(".name")
            .text(seat.map_or("", |seat| &seat.name))
            .show(hints.len() > 1);
        parts::keys(&row, hint);
    }
}
