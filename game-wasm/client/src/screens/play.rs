//! What surrounds the field: the scoreboard, the countdown, the controls card, a round's result,
//! and a replay's controls.

use super::{
    Hand, Moment, Table,
    parts::{self, counted, isolated},
};
use crate::dom::{self, El};

/// `hands` has an entry for each player on this device.
pub(crate) fn paint(table: &Table, hands: &[Hand]) {
    scoreboard(table);
    let screen = dom::find("#match");
    screen.at("h1").text(table.about.name);

    let (round, digit) = match table.moment {
        Moment::Countdown { round, seconds } => (Some(round), seconds.to_string()),
        Moment::Go => (None, "Go!".into()),
        _ => (None, String::new()),
    };
    // Alternating between two animations is what restarts one.
    let beat = if matches!(&*digit, "1" | "3") {
        "odd"
    } else {
        "even"
    };
    screen.at(".digit").say(&digit).set("data-beat", beat);
    let caption = round
        .filter(|_| !table.is_classic())
        .map(|round| format!("Round {round} · first to {}", table.rounds_to_win));
    screen.at(".caption").say(&caption.unwrap_or_default());

    let card = screen.at(".how");
    let is_first = round == Some(1) && !table.is_watching();
    card.show(is_first);
    if is_first {
        controls_card(&card, table, hands);
    }
    round_result(&screen.at(".verdict"), table);
    screen.at("#aside").say(aside(table));
}

/// A line at the foot of the field for whoever isn't playing.
fn aside(table: &Table) -> &'static str {
    let is_live = table.people.iter().any(|person| person.is_you);
    match table.is_watching() && is_live {
        true if table.seats.len() < table.about.max_seats => {
            "Watching. You play from the next round."
        }
        true => "Watching. You play when a seat is free.",
        false => "",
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
    bar.at("button").set("aria-label", label).icon(icon);
    bar.at("input")
        .set("max", &length.to_string())
        .set("aria-valuetext", &clock(at))
        .set_value(&at.to_string());
    bar.at(".time")
        .text(&format!("{} / {}", clock(at), clock(length)));
    bar.at("select").set_value(&speed_percent.to_string());
}

/// How a round ended, in a few words.
pub(crate) fn verdict(table: &Table) -> Option<String> {
    let Moment::Verdict(_) = table.moment else {
        return None;
    };
    Some(match table.winner() {
        _ if table.is_classic() => "Game over".into(),
        Some(seat) => format!("{} takes the round", isolated(&seat.name)),
        None => "It's a draw".into(),
    })
}

fn round_result(card: &El, table: &Table) {
    let (words, winner) = (verdict(table), table.winner());
    card.show(words.is_some());
    card.at("p").text(&words.unwrap_or_default());
    card.at(".portrait").show(winner.is_some());
    match winner {
        Some(seat) => parts::portrait(card, seat),
        None => _ = card.color(None),
    }
}

fn controls_card(card: &El, table: &Table, hands: &[Hand]) {
    card.at(".goal").text(table.about.goal);
    for (local, (row, hand)) in card.at(".hands").list("hand", hands).enumerate() {
        let seat = table.mine().find(|seat| seat.local == Some(local));
        row.show(seat.is_some())
            .color(seat.map(|it| it.look.color()));
        row.at(".name")
            .text(seat.map_or("", |seat| &seat.name))
            .show(hands.len() > 1);
        parts::keys(&row, hand);
    }
}

fn scoreboard(table: &Table) {
    for (row, seat) in dom::find("#scores").list("score", &table.seats) {
        if !row.is_behind((seat, table.is_classic(), table.rounds_to_win)) {
            continue;
        }
        parts::portrait(&row, seat);
        row.flag("data-out", seat.out);
        row.at(".name").text(&seat.name);
        row.at(".away").show(seat.away);
        row.at(".points").text(&seat.points.to_string());
        let wins = row.at(".wins");
        wins.show(!table.is_classic())
            .set("aria-label", &counted(seat.wins, "win"));
        for (pip, index) in wins.rows("pip", table.rounds_to_win.into()).iter().zip(0..) {
            pip.flag("data-won", index < seat.wins);
        }
    }
}
