//! The menu, and the screen that shows while joining a room.

use parlor_kit::About;
use parlor_party::GameInfo;

use super::{
    game_cards::{self, Chosen},
    parts, wording,
};
use crate::{
    dom,
    http::PublicRoom,
    language::{self, t},
    profile::Profile,
    score,
};

/// More would push the list off the screen, and quick match finds the fullest anyway.
const MAX_LISTED: usize = 12;

/// Why the user is not in a room, and what they can do about it.
pub(crate) struct ErrorMessage {
    pub(crate) sentence: String,
    pub(crate) button: ErrorButton,
}

/// The button that is shown with an error, besides the one back to the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ErrorButton {
    None,
    Retry,
    Reload,
}

pub(crate) fn paint(
    profile: &Profile,
    games: &[GameInfo],
    chosen: &str,
    error: Option<&ErrorMessage>,
) {
    let menu = dom::find("#menu");
    parts::profile(&menu, profile);
    game_cards::paint(&menu, games, Chosen::One(chosen), true);
    menu.at(".no-games").show(games.is_empty());
    for button in menu.all(".ways button") {
        button.enable(!games.is_empty());
    }
    let card = menu.at("#trouble");
    let is_new = error.is_some() && !card.is_shown();
    card.show(error.is_some());
    card.at("p").text(error.map_or("", |it| &it.sentence));
    let button = error.map_or(ErrorButton::None, |it| it.button);
    card.at(".retry").show(button == ErrorButton::Retry);
    card.at(".reload").show(button == ErrorButton::Reload);
    if is_new {
        menu.0.set_scroll_top(0);
    }
}

/// `best` gives this browser's best score in a game, or 0.
pub(crate) fn paint_best_scores(games: &[GameInfo], best: fn(&About) -> u32) {
    for (badge, game) in dom::find("#menu").all(".best").iter().zip(games) {
        let best = best(game.about);
        let text = t!("Best {score}", score::short(game.about, best));
        badge.show(best > 0).text(&text);
    }
}

pub(crate) fn list_rooms(rooms: &[PublicRoom]) {
    let list = dom::find("#public-rooms");
    list.show(!rooms.is_empty());
    let rooms = &rooms[..rooms.len().min(MAX_LISTED)];
    for (row, room) in list.at("ul").list("public-room", rooms) {
        row.at("button").set("data-value", room.code.as_str());
        row.at("strong")
            .text(&language::of_game(&room.game, &room.game));
        row.at(".code").text(room.code.as_str());
        row.at(".count")
            .text(&t!("{taken} of {total}", room.players, room.capacity));
    }
}

pub(crate) fn paint_entering(heading: &str, delay: Option<&ErrorMessage>) {
    let button = delay.map(|it| it.button);
    let can_reload = button == Some(ErrorButton::Reload);
    fill_entering(
        heading,
        delay.map_or("", |it| &it.sentence),
        can_reload,
        false,
    );
}

/// For a page that is in the room with no state, while others who may have it are away.
pub(crate) fn paint_waiting(names: &[String], can_start: bool) {
    let sentence = t!(
        "They were in this room and are offline for now. Its match and scores come back \
        when they do."
    );
    fill_entering(&wording::waiting_for(names), &sentence, false, can_start);
}

fn fill_entering(heading: &str, sentence: &str, can_reload: bool, can_start: bool) {
    let screen = dom::find("#entering");
    screen.at("h1").text(heading);
    screen.at("p").text(sentence);
    screen.at(".reload").show(can_reload);
    screen.at(".stop-waiting").show(can_start);
}
