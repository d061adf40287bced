//! Decides this page's [`Role`]. A touch screen becomes a controller when its room has a big screen,
//! unless the room is public, where that screen is probably a stranger's.

use parlor_kit::Steering;
use parlor_netcode::Room;
use parlor_party::{Party, Phase};

use crate::{dom, role::Role, storage};

const WANTS_FIELD: &str = "wants-field";

pub(super) struct RoleKeeper {
    /// `None` until there is a party, and just after a choice.
    role: Option<Role>,
    /// The owner's choice in this tab, if they have made one.
    wants_field: Option<bool>,
    has_touch: bool,
}

impl RoleKeeper {
    pub(super) fn new() -> Self {
        Self {
            role: None,
            wants_field: storage::load_for_tab(WANTS_FIELD),
            has_touch: dom::media_query("(pointer: coarse)").matches(),
        }
    }

    pub(super) fn role(&self) -> Role {
        self.role.unwrap_or_default()
    }

    pub(super) fn update(&mut self, party: &Party, room: &Room) {
        let wants_field = self
            .wants_field
            .unwrap_or(!self.has_touch || party.is_public());
        // Nobody's field is taken away in the middle of a round.
        let is_using_field = self.role == Some(Role::Player) && party.phase() == Phase::Running;
        let is_pointing = party.about().controls.steering == Steering::Taps;
        self.role = Some(if room.is_big_screen() {
            Role::BigScreen
        } else if wants_field || is_using_field || !party.has_big_screen() {
            Role::Player
        } else if is_pointing || party.seat_of(room.you, 0).is_none() {
            Role::ControllerWithField
        } else {
            Role::Controller
        });
    }

    pub(super) fn toggle_field(&mut self) {
        let wants_field = self.role.take().is_some_and(Role::is_controller);
        storage::save_for_tab(WANTS_FIELD, &wants_field);
        self.wants_field = Some(wants_field);
    }
}
