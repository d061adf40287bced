//! The menu's state, which outlasts any one room.

use std::rc::Rc;

use js_sys::futures::spawn_local;
use parlor_party::GameInfo;
use parlor_wire::Code;

use super::{
    avoided_rooms,
    errors::ErrorMessage,
    join::{self, Destination},
};
use crate::{
    action::{Action, ActionSender},
    address, frames,
    games::Games,
    http::{self, PublicRoom},
    screens::menu,
    storage,
};

/// A public room with two people in it starts after 15 s, so a staler list would mislead.
const LIST_EVERY_MS: f64 = 3_000.0;

/// When to ask again if a request for the list gets no answer at all.
const LIST_TIMEOUT_MS: f64 = 30_000.0;

pub(super) struct MenuState {
    /// The name of the game that was chosen last. It may not be on offer.
    game: String,
    pub(super) error: Option<ErrorMessage>,
    /// Where "Try again" leads.
    pub(super) destination: Destination,
    /// Whether it leads there as a big screen.
    pub(super) is_big_screen: bool,
    pub(super) public_url: Option<http::PublicUrl>,
    /// The public rooms that this page could go to, best first.
    pub(super) public_rooms: Vec<PublicRoom>,
    next_list_ms: f64,
}

impl MenuState {
    pub(super) fn new() -> Self {
        Self {
            game: storage::load("game").unwrap_or_default(),
            error: None,
            destination: Destination::Solo,
            is_big_screen: false,
            public_url: None,
            public_rooms: Vec::new(),
            next_list_ms: 0.0,
        }
    }

    /// The game that a new room would play, unless none is on offer.
    pub(super) fn game(&self, games: &Games) -> Option<GameInfo> {
        games.catalog.find_or_first(&self.game)
    }

    pub(super) fn choose(&mut self, game: GameInfo) {
        self.game = game.about.name.into();
        storage::save("game", &self.game);
    }

    /// Records the destination, shows it in the address bar, and asks the relay what its
    /// invitation should name.
    pub(super) fn set_destination(&mut self, destination: Destination, send: &ActionSender) {
        self.destination = destination;
        self.next_list_ms = 0.0;
        self.public_rooms.clear();
        address::go_past_menu();
        address::show(destination.code());
        if destination != Destination::Solo {
            let send = Rc::clone(send);
            spawn_local(async move {
                if let Some(url) = http::public_url().await {
                    send(Action::PublicUrl(url));
                }
            });
        }
    }

    pub(super) fn poll_public_rooms(&mut self, now_ms: f64, send: &ActionSender) {
        if now_ms >= self.next_list_ms {
            self.next_list_ms = now_ms + LIST_TIMEOUT_MS;
            let send = Rc::clone(send);
            spawn_local(async move {
                let rooms = http::public_rooms().await.unwrap_or_default();
                send(Action::PublicRooms(rooms));
            });
        }
    }

    /// Lists the rooms that this page can play in, except its `own`.
    pub(super) fn list(&mut self, mut rooms: Vec<PublicRoom>, own: Option<Code>) {
        self.next_list_ms = frames::now() + LIST_EVERY_MS;
        let (build, mut avoided) = (join::build(), avoided_rooms::load());
        avoided.extend(own);
        rooms.retain(|room| room.build == build && !avoided.contains(&room.code));
        menu::list_rooms(&rooms);
        self.public_rooms = rooms;
    }
}
