//! A cup between its rounds: the table with its vote, and the introduction of the next game.

use parlor_party::{Catalog, CupStage};

use super::{
    ControlHints, CupView, RoomView, footer,
    game_cards::{self, Chosen},
    parts, play, wording,
};
use crate::{
    dom::{self, El},
    language::{self, t},
    role::Role,
};

pub(crate) fn paint(
    room_view: &RoomView,
    cup: &CupView,
    catalog: &Catalog,
    hints: &[ControlHints],
) {
    let (screen, is_table) = (dom::find("#cup"), cup.stage == CupStage::Table);
    screen.flag("data-table", is_table);
    screen.at("h1").text(&heading(room_view, cup));
    let skipped = cup.skipped.and_then(|id| catalog.game_info(id));
    screen.at(".detail").text_or_hide(&match skipped {
        Some(game) => t!(
            "{game} isn't working, and is left out.",
            language::game_name(game.about)
        ),
        None if is_table => String::new(),
        None => wording::cup_round(cup),
    });

    let games = Vec::from_iter(
        cup.next_games
            .iter()
            .filter_map(|&id| catalog.game_info(id)),
    );
    let own_vote = room_view.mine().find_map(|seat| seat.cup.vote);
    let own_vote = own_vote
        .and_then(|id| catalog.game_info(id))
        .filter(|_| room_view.role != Role::BigScreen);
    let chosen = Chosen::One(own_vote.map_or("", |it| it.about.name));
    game_cards::paint(
        &screen,
        &games,
        chosen,
        is_table && !room_view.is_watching(),
    );
    for (badge, game) in screen.all(".best").iter().zip(&games) {
        let votes = room_view
            .seats
            .iter()
            .filter(|it| it.cup.vote == Some(game.id))
            .count();
        badge
            .show(votes > 0)
            .text(&t!("{count} vote|{count} votes", votes));
    }
    screen.at("h2").show(is_table);
    screen
        .at(".key-votes")
        .show(is_table && room_view.role == Role::BigScreen && !room_view.is_watching());
    screen
        .at(".reactions")
        .show(is_table && room_view.can_react());
    table(screen.at("#cup-table").show(is_table), room_view);
    play::controls_card(screen.at(".introduction").show(!is_table), room_view, hints);

    let awaited = &room_view.awaited;
    screen
        .at(".waiting")
        .text(&match footer::loading_note(room_view) {
            _ if !awaited.is_empty() => wording::waiting_for(awaited),
            Some(note) => note,
            None if is_table => t!("The vote ends in {seconds} s", cup.seconds_left),
            None => t!("Starting in {seconds} s", cup.seconds_left),
        });
}

pub(crate) fn heading(room_view: &RoomView, cup: &CupView) -> String {
    match cup.stage {
        CupStage::Table if cup.played >= cup.rounds => t!("It's a tie! One more round"),
        CupStage::Table => t!("After round {round} of {rounds}", cup.played, cup.rounds),
        _ => language::game_name(room_view.about),
    }
}

fn table(list: &El, room_view: &RoomView) {
    let sides = room_view.standings();
    let seats = Vec::from_iter(sides.iter().flat_map(|side| &side.seats));
    for (row, seat) in list.list("cup-row", &seats) {
        parts::portrait(&row, seat);
        row.at(".place").text(&seat.rank.to_string());
        row.at(".name").text(&seat.name);
        row.at(".gain")
            .text(&format!("+{}", seat.cup.gain))
            .show(seat.cup.gain > 0);
        let points = row.at(".points").text(&seat.points.to_string()).clone();
        points.label(&t!("{count} point|{count} points", seat.points));
    }
}
