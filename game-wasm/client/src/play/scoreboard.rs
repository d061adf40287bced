//! The scores in the bar: a row for each player, within one for their team if there are teams.

use crate::games::score;
use crate::party_view::{PartyView, SeatView, portraits, wording};
use crate::platform::{El, dom};

pub(super) fn paint(party: &PartyView) {
    let (list, game) = (dom::find("#scores"), party.about());
    let pips = u8::from(party.has_rounds()) * party.rounds_to_win;
    if !portraits::holds_teams(&list, party) {
        return players(&list, &Vec::from_iter(&party.seats), party, pips);
    }
    for (row, team) in list.list("team-score", &party.teams()) {
        row.color(team.color()).at("b").text(&team.name());
        row.at(".total").text(&score::short(game, team.score(game)));
        wins(&row, team.wins(), pips);
        players(&row.at("ol"), &team.seats, party, 0);
    }
}

fn players(list: &El, seats: &[&SeatView], party: &PartyView, pips: u8) {
    let game = party.about();
    for (row, seat) in list.list("score", seats) {
        if !row.is_stale((seat, pips, game.is_scored_by_time)) {
            continue;
        }
        portraits::portrait(&row, seat);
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
