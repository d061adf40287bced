//! The scores in the bar: a row for each player, within one for their team if there are teams.

use super::{RoomView, SeatView, parts, wording};
use crate::{
    dom::{self, El},
    score,
};

pub(super) fn paint(room_view: &RoomView) {
    let (list, game) = (dom::find("#scores"), room_view.about);
    let pips = u8::from(room_view.has_rounds()) * room_view.rounds_to_win;
    if !parts::holds_teams(&list, room_view) {
        return players(&list, &Vec::from_iter(&room_view.seats), room_view, pips);
    }
    for (row, team) in list.list("team-score", &room_view.teams()) {
        row.color(team.color()).at("b").text(&team.name());
        row.at(".total").text(&score::short(game, team.score(game)));
        wins(&row, team.wins(), pips);
        players(&row.at("ol"), &team.seats, room_view, 0);
    }
}

fn players(list: &El, seats: &[&SeatView], room_view: &RoomView, pips: u8) {
    let game = room_view.about;
    for (row, seat) in list.list("score", seats) {
        if !row.is_stale((seat, pips, game.is_scored_by_time)) {
            continue;
        }
        parts::portrait(&row, seat);
        row.flag("data-out", seat.out);
        row.at(".name").text(&seat.name);
        row.at(".away").show(seat.away);
        row.at(".points").text(&score::short(game, seat.points));
        wins(&row, seat.wins, pips);
    }
}

fn wins(row: &El, won: u8, pips: u8) {
    let wins = row.at(".wins");
    wins.show(pips > 0).label(&wording::wins(won));
    for (pip, index) in wins.rows("pip", pips.into()).iter().zip(0..) {
        pip.flag("data-won", index < won);
    }
}
