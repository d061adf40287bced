//! The cards from which a game is chosen, on the menu and in the lobby.

use js_sys::Array;
use parlor_kit::{Look, MAX_SEATS};
use parlor_party::{GameId, Listing, MAX_CUP_GAMES};
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry};

use crate::{
    dom::{self, El},
    games, language,
};

thread_local! {
    /// Gives each image its address once it is in sight. A browser's own lazy loading would fetch
    /// several screens of them.
    static SIGHT: IntersectionObserver = {
        let on_change = Closure::<dyn Fn(Array)>::new(|entries: Array| {
            for entry in entries.iter().map(IntersectionObserverEntry::unchecked_from_js) {
                let image = El(entry.target());
                if let Some(address) = image.get("data-src").filter(|_| entry.is_intersecting()) {
                    image.set("src", &address);
                }
            }
        });
        IntersectionObserver::new(on_change.into_js_value().unchecked_ref()).unwrap_throw()
    };
}

/// Which cards are marked.
#[derive(Clone, Copy, Hash)]
pub(super) enum Chosen<'a> {
    /// By its name, so that an earlier version counts.
    One(&'a str),
    /// The games of a cup.
    Several(&'a [GameId]),
}

/// Makes `screen` show a card for each game.
pub(super) fn paint(screen: &El, games: &[Listing], chosen: Chosen, may_choose: bool) {
    let (list, group) = (screen.at(".games"), screen.0.id());
    let ids = Vec::from_iter(games.iter().map(|game| game.id));
    if !list.is_stale((ids, chosen, may_choose)) {
        return;
    }
    let (role, kind, has_space) = match chosen {
        Chosen::One(_) => ("radiogroup", "radio", true),
        Chosen::Several(ids) => ("group", "checkbox", ids.len() < MAX_CUP_GAMES),
    };
    for (card, Listing { id, about }) in list.set("role", role).list("game", games) {
        let is_chosen = match chosen {
            Chosen::One(name) => about.name == name,
            Chosen::Several(ids) => ids.contains(id),
        };
        let (name, goal) = (
            language::game_name(about),
            language::of_game(about.name, about.goal),
        );
        let goal_id = format!("{group}-goal-{id}");
        card.set("title", &goal);
        picture(&card.at(".art"), *id, &name);
        card.at("strong").text(&name);
        card.at("small").text(&goal).set("id", &goal_id);
        card.at("input")
            .set("type", kind)
            .set("name", &group)
            .set("data-value", &id.to_string())
            .label(&name)
            .set("aria-describedby", &goal_id)
            .check(is_chosen)
            .enable(may_choose && (is_chosen || has_space));
        if is_chosen && kind == "radio" && list.change("data-chosen", about.name) {
            scroll_to(&list, &card);
        }
    }
}

/// A game with no picture gets its initial, in a colour that its name picks.
fn picture(art: &El, id: GameId, name: &str) {
    let (image, address) = (art.at("img"), games::card_of(id));
    let initial = name.trim().chars().take(address.is_none().into());
    let look = Look::new(dom::hash(name) as usize % MAX_SEATS);
    art.set("data-initial", &String::from_iter(initial));
    art.color(address.is_none().then(|| look.color()));
    if image.change("data-src", address.as_deref().unwrap_or_default()) {
        image.flag("src", false);
        SIGHT.with(|sight| {
            sight.unobserve(&image.0);
            address.inspect(|_| sight.observe(&image.0));
        });
    }
}

/// Moves the list alone, and only if it hides some of the card.
fn scroll_to(list: &El, card: &El) {
    /// For the mark on a chosen card's corner.
    const MARGIN_PX: f64 = 10.0;
    let ((top, bottom), (list_top, list_bottom)) = (span(card), span(list));
    if top < list_top || bottom > list_bottom {
        let by = top - list_top - MARGIN_PX;
        list.0.set_scroll_top(list.0.scroll_top() + by as i32);
    }
}

/// Its top and bottom in the window.
fn span(element: &El) -> (f64, f64) {
    let bounds = element.0.get_bounding_client_rect();
    (bounds.top(), bounds.bottom())
}
