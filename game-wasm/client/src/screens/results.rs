//! The end of a match: the podium, the evening's score and the way to a rematch.

use super::{
    Table,
    parts::{self, counted, isolated},
};
use crate::dom;

/// `best` is this browser's record in the classic game, before this match.
pub(crate) fn paint(table: &Table, best: u32, has_replay: bool) {
    let screen = dom::find("#results");
    screen.at("h1").text(&headline(table));
    screen.at(".detail").text(&detail(table, best));
    screen.at(".replay").show(has_replay);
    screen.at(".back").show(table.leads);

    let has_points = table.seats.iter().any(|seat| seat.points > 0);
    for (row, seat) in screen.at("#podium").list("standing", &table.standings()) {
        parts::portrait(&row, seat);
        row.set("data-rank", &seat.place.to_string());
        row.at(".rank").text(&seat.place.to_string());
        row.at(".name").text(&seat.name);
        let [wins, points] = [counted(seat.wins, "win"), counted(seat.points, "point")]
            .map(|text| text.replace(' ', "\u{a0}"));
        row.at(".tally").text(&match () {
            () if table.is_classic() => points,
            () if has_points => format!("{wins}, {points}"),
            () => wins,
        });
    }

    let winners: Vec<_> = table.seats.iter().filter(|it| it.trophies > 0).collect();
    let evening = screen.at("#evening");
    evening.show(!winners.is_empty() && !table.is_classic());
    for (row, seat) in evening.at("ul").list("trophy", &winners) {
        row.at(".name").text(&seat.name);
        row.at("b").text(&seat.trophies.to_string());
    }
    parts::footer(&screen, table);
}

pub(crate) fn headline(table: &Table) -> String {
    match (&table.seats[..], table.winner()) {
        ([alone], _) => counted(alone.points, "point"),
        (_, Some(winner)) => format!("{} wins!", isolated(&winner.name)),
        _ => "It's a draw".into(),
    }
}

fn detail(table: &Table, best: u32) -> String {
    match &table.seats[..] {
        [alone] if alone.local.is_some() && alone.points > best => "That's your best yet!".into(),
        [alone] if alone.local.is_some() => format!("Your best is {best}."),
        _ => format!("{}, first to {}", table.about.name, table.rounds_to_win),
    }
}
