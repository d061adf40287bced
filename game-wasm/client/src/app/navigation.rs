//! Moves between the menu, rooms and what opens over them, and keeps the tab's history in step.

use std::mem;

use parlor_wire::Code;

use super::{
    App,
    active_room::ActiveRoom,
    errors::{self, ErrorMessage},
    input,
    join::{self, Destination},
    matchmaker::Matchmaker,
};
use crate::{
    action::JoinRequest,
    address,
    find_code::find_code,
    frames,
    language::t,
    screens::{Dialog, Invitation, menu::ErrorButton, text_box},
};

impl App {
    pub(super) fn join(&mut self, request: JoinRequest) {
        self.matchmaker = Matchmaker::default();
        let is_big_screen = matches!(request, JoinRequest::BigScreen(_));
        match request {
            JoinRequest::Solo => self.enter(Destination::Solo, false),
            JoinRequest::Create => self.enter(Destination::NewRoom, false),
            JoinRequest::Quick => self.enter(Destination::QuickMatch, false),
            JoinRequest::BigScreen(typed) if typed.trim().is_empty() => {
                self.enter(Destination::NewRoom, true)
            }
            JoinRequest::Typed(typed) | JoinRequest::BigScreen(typed) => {
                match find_code(&address::unescape(&typed)) {
                    Some(code) => self.enter(Destination::Room(code), is_big_screen),
                    None => self.menu_state.error = Some(errors::not_a_code(&typed)),
                }
            }
            JoinRequest::Retry => {
                self.enter(self.menu_state.destination, self.menu_state.is_big_screen)
            }
        }
    }

    /// Moves someone whom quick match has left alone, if the latest list has company for them.
    pub(super) fn seek_company(&mut self) {
        let is_busy =
            self.replay_player.is_some() || self.profile.has_draft() || text_box::is_writing_line();
        let room = self.active_room.as_ref().filter(|_| !is_busy);
        let (own, rooms) = (
            room.and_then(ActiveRoom::movable_from),
            &self.menu_state.public_rooms,
        );
        if self.matchmaker.handle_list(frames::now(), own, rooms)
            && let Some(game) = own.and_then(|(_, game)| self.games.catalog.find(game))
        {
            self.menu_state.choose(game);
            self.enter(Destination::QuickMatch, false);
            self.chat_panel
                .show_toast(&t!("Moving you to another room that wants players."));
        }
    }

    /// Joins the room in the address bar, or returns to the menu if there is none. It asks first if
    /// that would give up a match.
    pub(super) fn follow_address(&mut self) {
        let fragment = address::fragment();
        match find_code(&format!("link#{fragment}")) {
            code if code.is_some() && code == self.room_code() => self.restore_address(),
            code if self.has_stake() => {
                self.restore_address();
                self.ask_to_leave(code);
            }
            Some(code) => self.enter(Destination::Room(code), false),
            None => {
                self.leave();
                self.menu_state.error = (!fragment.is_empty()).then(errors::broken_link);
            }
        }
    }

    /// Goes one screen back if that is where the tab's history has gone, or else to its address.
    pub(super) fn follow_history(&mut self) {
        if self.is_saved_replay {
            return;
        } else if !address::is_at_menu_entry() {
            return self.follow_address();
        }
        if !self.close_top() {
            match self.active_room {
                Some(_) => self.ask_to_leave(None),
                // The entry past the menu stays behind after Leave, and was only the menu too.
                None => address::go_back(),
            }
        }
        self.restore_address();
    }

    /// Makes the address and the history those of the room that this tab is still in.
    fn restore_address(&self) {
        if let Some(room) = &self.active_room {
            address::go_past_menu();
            address::show(room.code().or(room.destination.code()));
        }
    }

    /// Closes the dialog, panel or replay that is on top, and returns whether there was one.
    pub(super) fn close_top(&mut self) -> bool {
        let screen = self.screen();
        let close_network = |room: &mut ActiveRoom| mem::take(&mut room.network.is_open);
        Dialog::close_any()
            || self.active_room.as_mut().is_some_and(close_network)
            || self.chat_panel.close(screen)
            || !self.is_saved_replay && self.replay_player.take().is_some()
    }

    /// Leaves for `linked_room` or else the menu, after asking if something would be lost.
    pub(super) fn ask_to_leave(&mut self, linked_room: Option<Code>) {
        self.linked_room = linked_room;
        match self.has_stake() {
            true => Dialog::ask_to_leave(linked_room.is_some()),
            false => self.confirm_leave(),
        }
    }

    pub(super) fn confirm_leave(&mut self) {
        match self.linked_room.take() {
            Some(code) => self.enter(Destination::Room(code), false),
            None => self.leave(),
        }
    }

    fn has_stake(&self) -> bool {
        self.active_room.as_ref().is_some_and(ActiveRoom::has_stake)
    }

    fn leave(&mut self) {
        self.close_room();
        address::show(None);
    }

    /// Returns to the menu, and shows `error` there.
    pub(super) fn leave_with_error(&mut self, error: ErrorMessage) {
        if let Some(code) = self.room_code() {
            self.menu_state.destination = Destination::Room(code);
        }
        if let Some(mut active_room) = self.active_room.take() {
            active_room.release_place();
        }
        self.close_room();
        if error.button != ErrorButton::Reload {
            address::show(None);
        }
        self.menu_state.error = Some(error);
    }

    pub(super) fn invitation(&self) -> Option<Invitation> {
        let code = self.room_code()?;
        Some(Invitation::new(code, self.menu_state.public_url.as_ref()))
    }

    fn enter(&mut self, destination: Destination, is_big_screen: bool) {
        let left = self.room_code();
        self.close_room();
        // A phone's keyboard stays open when a button is tapped, so the name may be unfinished.
        self.profile.commit_draft(f64::INFINITY);
        self.menu_state.set_destination(destination, &self.send);
        self.menu_state.is_big_screen = is_big_screen;
        let game = self.menu_state.game(&self.games).map(|it| it.about);
        let session = join::open(
            &self.games.catalog,
            game,
            destination,
            is_big_screen,
            &self.profile,
            left,
        );
        self.active_room = session.map(|session| ActiveRoom::new(session, destination));
    }

    fn close_room(&mut self) {
        self.active_room
            .take()
            .into_iter()
            .for_each(ActiveRoom::leave);
        Dialog::close_any();
        (self.replay_player, self.replay_request) = (None, None);
        self.menu_state.error = None;
        input::release(&mut self.input_devices);
        self.chat_panel.clear();
        self.paint_state.invalidate();
    }
}
