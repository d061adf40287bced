//! The end of a match: the podium, the matches won in this room and the rematch buttons.

use parlor_kit::Outcome;

use super::{RoomView, Side, footer, parts, wording};
use crate::{
    dom::{self, El},
    score,
};

/// `best` is this browser's record, before this match, if it is one that has a record.
pub(crate) fn paint(room_view: &RoomView, best: u32) {
    let screen = dom::find("#results");
    let has_no_score = matches!(&room_view.seats[..], [alone] if alone.points == 0);
    let is_lost = match room_view.outcome() {
        Some(Outcome::AllWin) => false,
        _ if room_view.cup.is_some() => false,
        outcome => has_no_score || outcome == Some(Outcome::AllLose),
    };
    screen.flag("data-lost", is_lost);
    screen.at("h1").text(&wording::headline(room_view));
    screen.at(".detail").text(&wording::detail(room_view, best));
    screen.at(".back").show(room_view.leads);
    let standings = room_view.standings();
    for (row, side) in screen.at("#podium").list("standing", &standings) {
        standing(&row, side, room_view);
    }

    let winners: Vec<_> = room_view
        .seats
        .iter()
        .filter(|it| it.trophies > 0)
        .collect();
    let trophies = screen.at("#evening");
    trophies.show(!winners.is_empty() && !room_view.is_classic());
    for (row, seat) in trophies.at("ul").list("trophy", &winners) {
        row.at(".name").text(&seat.name);
        row.at("b").text(&seat.trophies.to_string());
    }
    footer::paint(&screen, room_view);
}

fn standing(row: &El, side: &Side, room_view: &RoomView) {
    let is_together = room_view.is_together();
    let rank = side.seats.first().filter(|_| !is_together);
    let rank = rank.map_or(1, |seat| seat.rank);
    // Between two teams, a bare number would be taken for the score.
    let place = side.team.map_or(rank.to_string(), |_| wording::place(rank));
    let rank = rank.to_string();
    parts::faces(row, side);
    row.set("data-rank", &rank)
        .flag("data-team", side.team.is_some());
    row.at(".rank").text(&place).show(!is_together);
    row.at(".name").text_or_hide(&side.name());
    row.at(".tally").text(&wording::tally(room_view, side));

    let is_group = side.team.is_some() || side.seats.len() > 1;
    let members = &side.seats[..if is_group { side.seats.len() } else { 0 }];
    for (member, seat) in row.at(".members").show(is_group).list("member", members) {
        let points = score::short(room_view.about, seat.points);
        member.at(".name").text(&seat.name);
        member.at("span").text(&points).show(seat.points > 0);
    }
}
