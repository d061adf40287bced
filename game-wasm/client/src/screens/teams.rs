//! The lobby's teams: who is in each, and the controls that move them. None is offered that would do
//! nothing.

use super::{ControlHints, RoomView, SeatView, Side, lobby::seat_card, parts::subject};
use crate::{
    dom::{self, El},
    language::t,
};

/// The Teams switch, Shuffle and Balance.
pub(super) fn paint_tools(lobby: &El, room_view: &RoomView) {
    let is_optional = room_view.about.teams.is_some_and(|it| it.is_optional);
    let may_deal = room_view.leads && room_view.team_count > 0;
    let tools = lobby.at("#team-tools");
    tools.show(is_optional || may_deal);
    tools.at(".switch").show(is_optional);
    tools
        .at("input")
        .check(room_view.wants_teams)
        .enable(room_view.leads);
    let chosen = room_view.seats.iter().filter(|it| !it.is_filler).count();
    tools.at(".shuffle").show(may_deal).enable(chosen > 1);
    tools
        .at(".balance")
        .show(may_deal)
        .enable(!is_balanced(&room_view.teams()));
}

/// Whether the teams are of one size, and no move could spare a filler.
fn is_balanced(teams: &[Side]) -> bool {
    let chosen = |team: &Side| team.seats.iter().filter(|it| !it.is_filler).count();
    let is_level = |a: &Side, b: &Side| a.seats.len() == b.seats.len() && chosen(a) < chosen(b) + 2;
    teams.iter().all(|a| teams.iter().all(|b| is_level(a, b)))
}

/// A player keeps one card while they stay in a team, so that its open menu is still theirs when
/// others move. The focus follows a player who moves.
pub(super) fn paint(list: &El, room_view: &RoomView, hints: &[ControlHints]) {
    let focused = dom::look_for("#seats :focus").and_then(|it| it.get("data-value"));
    let teams = room_view.teams();
    for (number, (row, team)) in list.list("team", &teams).enumerate() {
        row.color(team.color()).at("b").text(&team.name());
        let (taken, seats) = (team.seats.len(), room_view.team_capacity);
        row.at(".count")
            .text(&t!("{taken} of {total}", taken, seats));

        let outsider = room_view.mine().find(|it| it.team != team.team);
        let joiner = outsider.filter(|_| has_space(team, room_view));
        row.at(".join")
            .show(joiner.is_some())
            .set("value", &number.to_string())
            .set("data-value", &joiner.map(subject).unwrap_or_default())
            .label(&t!("Join {team}", team.name()));

        let cards = row.at("ul");
        for card in cards.all(".seat") {
            let look = card.get("data-look");
            if team.seats.iter().all(|it| Some(subject(it)) != look) {
                card.0.remove();
            }
        }
        for seat in &team.seats {
            let kept = cards.all(&format!("[data-look='{}']", subject(seat))).pop();
            let card = kept.unwrap_or_else(|| cards.append("seat", usize::MAX));
            card.set("data-look", &subject(seat));
            // A team's only bot would be replaced at once.
            seat_card(&card, seat, room_view, hints, taken > 1);
            team_menu(&card, seat, &teams, room_view);
        }
    }
    if let Some(look) = focused
        && dom::look_for("#seats :focus:not([hidden])").is_none()
        && let Some(menu) = dom::look_for(&format!("[data-look='{look}'] .move select"))
    {
        menu.focus();
    }
}

fn team_menu(card: &El, seat: &SeatView, teams: &[Side], room_view: &RoomView) {
    let is_open =
        |team: &Side| room_view.leads || seat.local.is_some() && has_space(team, room_view);
    let can_move = teams.iter().any(|it| it.team != seat.team && is_open(it));
    let select = card.at(".move").show(can_move).at("select");
    select
        .set("data-value", &subject(seat))
        .label(&t!("Team of {name}", seat.name));
    for (number, (entry, team)) in select.list("option", teams).enumerate() {
        let (number, is_own) = (number.to_string(), team.team == seat.team);
        entry
            .set("value", &number)
            .text(&team.name())
            .enable(is_own || is_open(team));
        if is_own {
            select.set_value(&number);
        }
    }
}

/// Whether someone can join it by themselves. After a game's failure the teams stay as they are.
fn has_space(team: &Side, room_view: &RoomView) -> bool {
    let people = team.seats.iter().filter(|it| it.bot.is_none()).count();
    people < room_view.team_capacity && !room_view.has_failed
}
