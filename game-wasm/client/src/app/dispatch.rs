//! Routes each [`Action`] to the part of the app that handles it.

use std::rc::Rc;

use js_sys::futures::spawn_local;
use parlor_party::{GameId, Party};

use super::{
    App, active_room::ActiveRoom, last_match::LastMatch, replay_player::ReplayPlayer, volume,
};
use crate::{
    action::{Action, PanelAction, ProfileEdit, ReplayAction, RoomAction},
    address, dom, frames, hidden_code,
    language::{self, t},
    picture,
    role::Role,
    screens::{Dialog, Screen},
    stage::sound_effects,
};

impl App {
    pub(super) fn handle(&mut self, action: Action) {
        self.paint_state.invalidate();
        if let Some(room) = &mut self.active_room {
            room.is_movable &= !action.sets_room_up();
        }
        match action {
            Action::Enter(request) => self.join(request),
            Action::Leave => self.ask_to_leave(None),
            Action::ConfirmLeave => self.confirm_leave(),
            Action::EndMatch if self.active_room.as_ref().is_some_and(ActiveRoom::is_in_cup) => {
                Dialog::EndingCup.open()
            }
            Action::EndMatch | Action::ConfirmEndCup => {
                Dialog::close_any();
                self.handle(Action::Room(RoomAction::BackToLobby));
            }
            Action::Navigate => self.follow_history(),
            Action::Escape => _ = self.close_top(),
            Action::StopWaiting => self
                .active_room
                .iter_mut()
                .for_each(ActiveRoom::stop_waiting),
            Action::Reload => _ = dom::window().location().reload(),
            Action::Unload => self
                .active_room
                .iter_mut()
                .for_each(ActiveRoom::release_place),
            Action::Profile(edit) => self.edit_profile(edit),
            Action::ChooseGame(game, is_marked) => self.choose_game(game, is_marked),
            Action::ChooseCup(is_on) => self.choose_cup(is_on),
            Action::Room(RoomAction::RemoveLocal) if self.role() == Role::BigScreen => {
                self.input_devices.remove_joined();
            }
            Action::Room(action) => self
                .active_room
                .iter_mut()
                .for_each(|room| room.handle_action(action)),
            Action::ToggleField => self
                .active_room
                .iter_mut()
                .for_each(|room| room.role_keeper.toggle_field()),
            Action::FullScreen => toggle_full_screen(),
            Action::SendChat(text) => self.send_chat(&text),
            Action::React(reaction) => _ = self.say(&reaction),
            Action::ToggleHidden(id) => {
                if let Some(room) = &mut self.active_room {
                    self.chat_panel
                        .set_hidden(id, room.roster.toggle_hidden(id));
                }
            }
            Action::HideCode(is_on) => {
                hidden_code::set(is_on);
                address::show(self.room_code());
                self.chat_panel.repaint_lines();
            }
            Action::Language => {
                language::handle_change();
                self.menu_state.error = None;
            }
            Action::Panel(panel) => self.handle_panel(panel),
            Action::Replay(action) => self.request_replay(action),
            Action::Copy(button) => _ = self.invitation().map(|it| it.copy(&button)),
            Action::Share => _ = self.invitation().map(|invitation| invitation.share()),
            Action::ToggleMute => volume::toggle_mute(&self.audio),
            Action::ShowVolume => Dialog::Volume.open(),
            Action::Volume => volume::update(&self.audio),
            Action::TryEffects => self.audio.play(sound_effects::GO),
            Action::PublicRooms(rooms) => {
                self.menu_state.list(rooms, self.room_code());
                self.seek_company();
            }
            Action::PublicUrl(url) => self.menu_state.public_url = Some(url),
            Action::ShowToast(sentence) => self.chat_panel.show_toast(&sentence),
        }
    }

    fn edit_profile(&mut self, edit: ProfileEdit) {
        match edit {
            ProfileEdit::Typing(name) => return self.profile.draft(name, frames::now()),
            ProfileEdit::Name(name) => self.profile.rename(&name),
            ProfileEdit::NewFace => {
                let choice = self.profile.choose_picture();
                self.profile.set_avatar(choice, picture::new_face());
            }
            ProfileEdit::Avatar(choice, avatar) => self.profile.set_avatar(choice, avatar),
            // Two tabs in rooms may be two people.
            ProfileEdit::Stored if self.active_room.is_some() => return,
            ProfileEdit::Stored => self.profile.refresh(),
            ProfileEdit::File(file) => {
                let (send, choice) = (Rc::clone(&self.send), self.profile.choose_picture());
                return spawn_local(async move {
                    send(match picture::shrink(file).await {
                        Ok(avatar) => Action::Profile(ProfileEdit::Avatar(choice, avatar)),
                        Err(sentence) => Action::ShowToast(sentence),
                    });
                });
            }
        }
        self.send_profile();
    }

    pub(super) fn send_profile(&mut self) {
        if let Some(room) = &mut self.active_room {
            room.set_profile(&self.profile);
        }
    }

    fn choose_game(&mut self, id: GameId, is_marked: bool) {
        let Some(game) = self.games.catalog.game_info(id) else {
            return;
        };
        let Some(ActiveRoom {
            commands, driver, ..
        }) = &mut self.active_room
        else {
            return self.menu_state.choose(game);
        };
        if driver.session.party().and_then(Party::cup).is_none() {
            self.menu_state.choose(game);
        }
        commands.handle_card(&mut driver.session, game, is_marked);
    }

    /// Without the cup, the room is back at the game that was last chosen in this browser.
    fn choose_cup(&mut self, is_on: bool) {
        let Some(ActiveRoom {
            commands, driver, ..
        }) = &mut self.active_room
        else {
            return;
        };
        match self.menu_state.game(&self.games) {
            Some(game) if !is_on => commands.choose_game(&mut driver.session, game),
            _ => commands.choose_cup(&mut driver.session, &self.games.catalog),
        }
    }

    fn send_chat(&mut self, text: &str) {
        if self.say(text) {
            self.chat_panel.clear_draft();
            // Closing the chat returns keyboard focus to the game.
            if self.screen() == Screen::Match {
                self.chat_panel.close(Screen::Match);
            }
        }
    }

    /// Sends a line of chat and returns true, or else shows why not.
    fn say(&mut self, text: &str) -> bool {
        let refusal = self
            .active_room
            .as_mut()
            .and_then(|room| room.send_chat(text).err());
        refusal
            .inspect(|sentence| self.chat_panel.show_toast(sentence))
            .is_none()
    }

    fn handle_panel(&mut self, panel: PanelAction) {
        let screen = self.screen();
        let Some(room) = self
            .active_room
            .as_mut()
            .filter(|room| room.code().is_some())
        else {
            return;
        };
        match panel {
            PanelAction::Room => Dialog::Room.open(),
            PanelAction::ToggleNetwork => room.network.is_open ^= true,
            PanelAction::ToggleChat if self.chat_panel.is_open() => {
                _ = self.chat_panel.close(screen)
            }
            PanelAction::ToggleChat | PanelAction::WriteInChat => {
                room.network.is_open = false;
                self.chat_panel.open();
            }
        }
    }

    /// Watching and saving wait for the match's game, which the page may have released.
    fn request_replay(&mut self, action: ReplayAction) {
        let is_loaded = |it: &LastMatch| self.games.catalog.is_loaded(it.game_id);
        match action {
            ReplayAction::Watch | ReplayAction::Save
                if !self.last_match.as_ref().is_none_or(is_loaded) =>
            {
                self.replay_request = Some(action);
                self.chat_panel.show_toast(&t!("Loading the game…"));
            }
            _ => self.handle_replay(action),
        }
    }

    pub(super) fn handle_replay(&mut self, action: ReplayAction) {
        match action {
            ReplayAction::Watch => {
                let recording = self.last_match.as_ref().map(|it| &it.recording);
                let catalog = &self.games.catalog;
                self.replay_player = recording.and_then(|it| ReplayPlayer::open(catalog, it));
                address::go_past_menu();
            }
            ReplayAction::Save => {
                let last = self.last_match.as_ref();
                let Some((last, file)) =
                    last.and_then(|it| Some((it, self.games.file(it.game_id)?)))
                else {
                    return;
                };
                let (page, send) = (self.blank_page.clone(), Rc::clone(&self.send));
                let (recording, game) = (last.recording.clone(), last.game.clone());
                spawn_local(async move {
                    let advice = page.save(&recording, &game, &file).await;
                    let failure =
                        t!("The replay couldn't be saved. Check your connection and try again.");
                    if let Some(sentence) = advice.unwrap_or(Some(failure)) {
                        send(Action::ShowToast(sentence));
                    }
                });
            }
            ReplayAction::Close => self.replay_player = None,
            ReplayAction::Control(control) => {
                // A seek may leave a countdown without reaching its end.
                self.go_timer = Default::default();
                self.replay_player
                    .iter_mut()
                    .for_each(|it| it.handle(control));
            }
        }
    }
}

fn toggle_full_screen() {
    match dom::document().fullscreen_element() {
        Some(_) => dom::document().exit_fullscreen(),
        None => _ = dom::find("html").0.request_fullscreen(),
    }
}
