//! Routes each [`Action`] to the part of the app that handles it.

use std::rc::Rc;

use js_sys::futures::spawn_local;

use super::{App, active_room::ActiveRoom, errors, replay_player::ReplayPlayer, volume};
use crate::{
    action::{Action, PanelAction, ProfileEdit, ReplayAction},
    address, dom, frames, picture,
    screens::{Dialog, Screen, invitation},
    stage::sound_effects,
};

impl App {
    pub(super) fn handle(&mut self, action: Action) {
        self.paint_state.invalidate();
        match action {
            Action::Enter(request) => self.join(request),
            Action::Leave => self.ask_to_leave(),
            Action::ConfirmLeave => self.leave(),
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
            Action::ChooseGame(game) => {
                let Some(game) = self.games.catalog.listing(game) else {
                    return;
                };
                self.menu_state.choose(game);
                self.active_room
                    .iter_mut()
                    .for_each(|room| room.choose_game(game));
            }
            Action::Room(action) => self
                .active_room
                .iter_mut()
                .for_each(|room| room.handle_action(action)),
            Action::SendChat(text) => self.send_chat(&text),
            Action::Panel(panel) => self.handle_panel(panel),
            Action::Replay(action) => self.handle_replay(action),
            Action::Copy(button) => invitation::copy_link(&button),
            Action::Share => _ = self.invitation().map(|invitation| invitation.share()),
            Action::ToggleMute => volume::toggle_mute(&self.audio),
            Action::ShowVolume => Dialog::Volume.open(),
            Action::Volume => volume::update(&self.audio),
            Action::TryEffects => self.audio.play(sound_effects::GO),
            Action::PublicRooms(rooms) => self.menu_state.list(rooms),
            Action::PublicUrl(url) => self.menu_state.public_url = Some(url),
            Action::ShowToast(sentence) => self.chat_panel.show_toast(sentence),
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

    fn send_chat(&mut self, text: &str) {
        match self.active_room.as_mut().map(|room| room.send_chat(text)) {
            Some(Err(sentence)) => self.chat_panel.show_toast(sentence),
            _ => {
                self.chat_panel.clear_draft();
                // Closing the chat returns keyboard focus to the game.
                if self.screen() == Screen::Match {
                    self.chat_panel.close(Screen::Match);
                }
            }
        }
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

    fn handle_replay(&mut self, action: ReplayAction) {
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
                    if let Some(sentence) = advice.unwrap_or(Some(errors::NOT_SAVED)) {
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
