//! The first screen, and the wait between it and a room.

use super::parts;
use crate::{dom, profile::Profile, web::PublicRoom};

/// More would push the list off the screen, and quick match finds the fullest anyway.
const MAX_LISTED: usize = 12;

/// Why a room is not showing.
pub(crate) struct Setback {
    pub(crate) sentence: String,
    pub(crate) remedy: Remedy,
}

/// What is offered beside the way back to the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remedy {
    None,
    Retry,
    Reload,
}

pub(crate) fn paint(profile: &Profile, game: usize, setback: Option<&Setback>) {
    let menu = dom::find("#menu");
    parts::profile(&menu, profile);
    parts::games(&menu, game, true);
    let card = menu.at("#trouble");
    let is_new = setback.is_some() && card.get("hidden").is_some();
    card.show(setback.is_some());
    card.at("p").text(setback.map_or("", |it| &it.sentence));
    let remedy = setback.map_or(Remedy::None, |it| it.remedy);
    card.at(".retry").show(remedy == Remedy::Retry);
    card.at(".reload").show(remedy == Remedy::Reload);
    if is_new {
        menu.0.set_scroll_top(0);
    }
}

pub(crate) fn list_rooms(rooms: &[PublicRoom]) {
    let list = dom::find("#public-rooms");
    list.show(!rooms.is_empty());
    let rooms = &rooms[..rooms.len().min(MAX_LISTED)];
    for (row, room) in list.at("ul").list("public-room", rooms) {
        row.at("button").set("data-value", room.code.as_str());
        row.at("strong").text(&room.game);
        row.at(".code").text(room.code.as_str());
        row.at(".count")
            .text(&format!("{} of {}", room.members, room.capacity));
    }
}

pub(crate) fn paint_entering(title: &str, delay: Option<&Setback>) {
    let screen = dom::find("#entering");
    screen.at("h1").text(title);
    screen.at("p").text(delay.map_or("", |it| &it.sentence));
    let remedy = delay.map(|it| it.remedy);
    screen.at(".reload").show(remedy == Some(Remedy::Reload));
}
