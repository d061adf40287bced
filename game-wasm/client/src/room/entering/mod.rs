//! Getting into a room, and the screen that shows until this page has the room's party.

pub(crate) mod avoided_rooms;
pub(crate) mod join;
pub(super) mod place_keeper;
pub(crate) mod places;

use parlor_netcode::Trouble;

use super::{Destination, ErrorButton, RoomPhase, errors};
use crate::app::{Model, Screen, ScreenView, Services};
use crate::games::LoadState;
use crate::party_view::{PartyView, wording};
use crate::platform::{dom, frames, hidden_code, t};
use crate::ui::{Layout, PageEvent, Press};

pub(crate) struct EnteringScreen;

#[derive(PartialEq)]
struct EnteringView {
    destination: Destination,
    /// The names of those who are away and may hold the party, while this page waits for them.
    expected: Vec<String>,
    is_host: bool,
    trouble: Option<Trouble>,
    /// How far the room's game has loaded, if that is what keeps this member out.
    late_game: Option<LoadState>,
}

impl Screen for EnteringScreen {
    fn layout(&self) -> Layout {
        Layout::plain("entering")
    }

    fn is_due(&self, model: &Model) -> bool {
        model.room_phase() == Some(RoomPhase::Entering)
    }

    fn handle(&mut self, event: &PageEvent, model: &mut Model) -> Option<()> {
        let session = &mut model.room.as_mut()?.driver.session;
        matches!(event.kind(), (Press, "stop-waiting")).then(|| session.stop_waiting(frames::now()))
    }

    fn view(&self, model: &Model, _: Option<PartyView>) -> Option<Box<dyn ScreenView>> {
        let room = model.room.as_ref()?;
        let session = &room.driver.session;
        Some(Box::new(EnteringView {
            destination: room.destination,
            expected: session
                .expected()
                .map(|it| room.roster.name(it.id))
                .collect(),
            is_host: session.room().is_some_and(|it| it.host == it.you),
            trouble: session.trouble().cloned(),
            late_game: room.late_game(),
        }))
    }
}

impl ScreenView for EnteringView {
    fn paint(&self, _: &Services) {
        let is_waiting = !self.expected.is_empty();
        let heading = match self.destination {
            _ if is_waiting => wording::waiting_for(&self.expected),
            Destination::Solo => t!("Setting the table…"),
            Destination::NewRoom => t!("Opening a room…"),
            Destination::QuickMatch => t!("Finding a match…"),
            Destination::Room(code) => t!("Joining {code}…", hidden_code::shown(code)),
        };
        let delay = self
            .trouble
            .as_ref()
            .filter(|_| !is_waiting)
            .map(errors::join_delay);
        let can_reload = delay
            .as_ref()
            .is_some_and(|it| it.button == ErrorButton::Reload);
        let sentence = match delay {
            Some(delay) => delay.sentence,
            None if is_waiting => t!(
                "They were in this room and are offline for now. Its match and scores come back \
                when they do."
            ),
            None => self
                .late_game
                .map(errors::late_with_game)
                .unwrap_or_default(),
        };
        let screen = dom::find("#entering");
        screen.at("h1").text(&heading);
        screen.at("p").text(&sentence);
        screen.at(".reload").show(can_reload);
        screen.at(".stop-waiting").show(is_waiting && self.is_host);
    }
}
