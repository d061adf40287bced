//! Decides which games the page holds: the one that is chosen or played, and that of a replay.

use super::{App, replay_player::ReplayPlayer};
use crate::{frames::Frame, games::LoadState, language::t, screens::Screen};

impl App {
    /// Keeps the games that are in use loaded, and the list fresh wherever a game can be chosen.
    pub(super) fn update_games(&mut self, frame: Frame) {
        if self.is_saved_replay {
            return;
        }
        if frame.woke || frame.visible && !matches!(self.screen(), Screen::Match | Screen::Cup) {
            self.games.refresh_list(frame.now, frame.woke);
        }
        let session = self.active_room.as_ref().map(|room| &room.driver.session);
        let mut wanted = match session.filter(|it| it.room().is_some()) {
            Some(session) => Vec::from_iter(session.needed_games()),
            None => Vec::from_iter(self.menu_state.game(&self.games).map(|it| it.id)),
        };
        let asked_for = self.replay_request.as_ref().and(self.last_match.as_ref());
        let asked_for = asked_for.map(|it| it.game_id);
        wanted.extend(asked_for);
        wanted.extend(self.replay_player.as_ref().map(ReplayPlayer::game));
        self.games.want(wanted);

        if let Some(room) = &mut self.active_room {
            room.update_game(&self.games, &mut self.chat_panel);
        }
        match asked_for.map(|id| self.games.load_state(id)) {
            None | Some(LoadState::Loading) => {}
            Some(LoadState::Loaded) => {
                if let Some(request) = self.replay_request.take() {
                    self.handle_replay(request);
                }
            }
            Some(LoadState::Failed | LoadState::Withdrawn) => {
                self.replay_request = None;
                self.chat_panel
                    .show_toast(&t!("The replay's game can't be fetched."));
            }
        }
    }
}
