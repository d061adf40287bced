//! Brings the page up to date: the field on every frame, and the rest when it has changed.

use parlor_kit::Outcome;

use super::{
    App, active_room::ActiveRoom, best_score, errors, field, join::Destination, matchmaker,
};
use crate::{
    dom, hidden_code,
    language::t,
    role::Role,
    screens::{
        self, ControlHints, Dialog, DisplayPhase, RoomView, Screen, carried_box, cup, lobby, menu,
        play, results,
    },
    stage::sound_effects,
};

/// A change that fires no event, such as a decoded photo or a new gamepad, shows this soon.
const REPAINT_EVERY_MS: f64 = 250.0;

/// What was last painted, and when to paint again.
#[derive(Default)]
pub(super) struct PaintState {
    screen: Option<Screen>,
    room_view: Option<RoomView>,
    valid_until_ms: f64,
}

impl PaintState {
    pub(super) fn invalidate(&mut self) {
        self.valid_until_ms = 0.0;
    }
}

impl App {
    pub(super) fn paint(&mut self, now_ms: f64) {
        let screen = self.screen();
        let before = self.paint_state.screen.replace(screen);
        let is_new = before != Some(screen);
        if is_new {
            screen.show(self.is_saved_replay);
        }
        let has_field =
            matches!(screen, Screen::Match | Screen::Replay) && self.role() != Role::Controller;
        self.stage.set_shown(now_ms, has_field, self.role());
        let room_view = self.draw_field(screen, now_ms);
        if is_new
            || room_view != self.paint_state.room_view
            || now_ms >= self.paint_state.valid_until_ms
        {
            if carried_box::update(screen, is_new, room_view.as_ref().map(|it| it.phase)) {
                self.chat_panel.close(screen);
            }
            self.paint_bar_and_panels(screen, room_view.as_ref(), now_ms);
            self.paint_screen(screen, room_view.as_ref());
            self.paint_replay_offer(screen, room_view.as_ref());
            self.paint_room_offer();
            screen.focus(is_new && before.is_some());
            self.tap_guard.record_layout();
            self.paint_state.room_view = room_view;
            self.paint_state.valid_until_ms = now_ms + REPAINT_EVERY_MS;
        }
    }

    /// Draws the field, if it is on screen, and returns the room view for the same frame.
    fn draw_field(&mut self, screen: Screen, now_ms: f64) -> Option<RoomView> {
        let shown = match (&mut self.replay_player, &mut self.active_room) {
            (Some(player), _) => player.advance(now_ms).map(|(it, view)| (it, Some(view))),
            (None, Some(room)) => room.room_view().map(|it| (it, room.driver.session.view())),
            (None, None) => None,
        };
        let (mut room_view, view) = shown?;
        if let Some(view) = view.filter(|_| matches!(screen, Screen::Match | Screen::Replay)) {
            room_view.phase = match room_view.awaited.is_empty() {
                true => DisplayPhase::of(view.phase, view.party.round()),
                false => DisplayPhase::Waiting,
            };
            field::draw(
                &mut self.stage,
                &mut self.haptics,
                &mut self.input_devices,
                &room_view,
                &view,
                &self.games,
                now_ms,
            );
        }
        if self.announcer.update(&room_view) && room_view.outcome() != Some(Outcome::AllLose) {
            self.audio.play(sound_effects::WIN);
        }
        room_view.phase = self.go_timer.update(room_view.phase, now_ms);
        Some(room_view)
    }

    /// The bar and the panels, which are the same on every screen of a room.
    fn paint_bar_and_panels(&mut self, screen: Screen, room_view: Option<&RoomView>, now_ms: f64) {
        let room = self
            .active_room
            .as_ref()
            .filter(|_| screen != Screen::Entering);
        let code = room.and_then(ActiveRoom::code);
        let is_not_drawn =
            matches!(screen, Screen::Match | Screen::Replay) && self.stage.has_failed();
        let is_big_screen = self.role() == Role::BigScreen;
        let banner = match room.map(|room| room.banner(now_ms)).unwrap_or_default() {
            banner if !banner.is_empty() => banner,
            _ if is_not_drawn => t!("This game has a bug in its drawing. The round goes on."),
            _ => String::new(),
        };
        screens::paint_role(self.role(), room_view.is_some_and(|it| it.has_big_screen));
        dom::find("#sound-hint").show(is_big_screen && self.audio.needs_gesture());
        screens::paint_bar(
            code.filter(|_| screen != Screen::Replay),
            self.audio.is_muted(),
            &banner,
        );
        match room {
            Some(room) => room.network.paint(room.host().as_deref()),
            None => screens::NetworkPanel::default().paint(None),
        }
        let may_dock = matches!(screen, Screen::Lobby | Screen::Results) && !is_big_screen;
        self.chat_panel.paint(now_ms, code.is_some(), may_dock);
        if Dialog::Room.is_open()
            && let Some((room_view, invitation)) = room_view.zip(self.invitation())
        {
            screens::paint_room_dialog(room_view, &invitation);
        }
        if let Some(cup) = room_view.and_then(|it| it.cup.as_ref()) {
            screens::paint_ending_cup(cup);
        }
    }

    fn paint_screen(&self, screen: Screen, room_view: Option<&RoomView>) {
        let Some(room_view) = room_view else {
            return match &self.active_room {
                Some(room) => paint_entering(room),
                None => self.paint_menu(),
            };
        };
        let hints = self.control_hints(room_view);
        match screen {
            Screen::Lobby => {
                let (games, invitation) = (self.games.catalog.offered(), self.invitation());
                lobby::paint(
                    room_view,
                    &games,
                    &self.profile,
                    invitation.as_ref(),
                    &hints,
                );
            }
            Screen::Cup if let Some(cup) = &room_view.cup => {
                cup::paint(room_view, cup, &self.games.catalog, &hints)
            }
            Screen::Results => results::paint(room_view, self.best_score.previous),
            _ => {
                let is_partial = self
                    .replay_player
                    .as_ref()
                    .is_some_and(|it| it.is_partial());
                play::paint(room_view, &hints, is_partial);
            }
        }
        if let Some(player) = &self.replay_player {
            player.paint();
            play::paint_replay_options(room_view);
        }
    }

    fn paint_menu(&self) {
        let error = self.menu_state.error.as_ref();
        let (games, chosen) = (
            self.games.catalog.offered(),
            self.menu_state.game(&self.games),
        );
        menu::paint(
            &self.profile,
            &games,
            chosen.map_or("", |it| it.about.name),
            error,
        );
        menu::paint_best_scores(&games, best_score::alone);
    }

    fn paint_room_offer(&self) {
        let (game, rooms) = (self.lacks_players_for(), &self.menu_state.public_rooms);
        screens::paint_room_offer(game.and_then(|game| matchmaker::offer(game, rooms)));
    }

    /// Results offer only their own match.
    fn paint_replay_offer(&self, screen: Screen, room_view: Option<&RoomView>) {
        let results_of = room_view.filter(|_| screen == Screen::Results);
        let last_match = self.last_match.as_ref();
        let offered =
            last_match.filter(|it| results_of.is_none_or(|of| of.match_key == it.match_key));
        let note = offered.map(|it| it.note(results_of.is_some_and(|of| of.cup.is_none())));
        screens::paint_replay_offer(note.as_deref());
    }

    /// One for each player on this device, and at a big screen one more for phones.
    fn control_hints(&self, room_view: &RoomView) -> Vec<ControlHints> {
        let (game, locals) = (room_view.about, room_view.locals);
        let hints = |local| ControlHints {
            device: self.input_devices.device_name(local, locals),
            keys: self.input_devices.describe(game, local, locals),
        };
        (0..locals + usize::from(room_view.role == Role::BigScreen))
            .map(hints)
            .collect()
    }
}

fn paint_entering(room: &ActiveRoom) {
    let expected = room.expected();
    if !expected.is_empty() {
        return menu::paint_waiting(&expected, room.is_host());
    }
    let heading = match room.destination {
        Destination::Solo => t!("Setting the table…"),
        Destination::NewRoom => t!("Opening a room…"),
        Destination::QuickMatch => t!("Finding a match…"),
        Destination::Room(code) => t!("Joining {code}…", hidden_code::shown(code)),
    };
    let late = room
        .late_note()
        .map(|it| errors::error_message(it, menu::ErrorButton::None));
    let join_delay = room
        .driver
        .session
        .trouble()
        .map(errors::join_delay)
        .or(late);
    menu::paint_entering(&heading, join_delay.as_ref());
}
