//! The room that this tab is in, or its solo play: owns the session from joining to leaving, and
//! routes each frame and action to the part that handles it.

use parlor_netcode::{ChatError, ConnectionState, Notice, Session, Trouble};
use parlor_party::{Party, Phase};
use parlor_wire::{Code, ErrorCode};

use super::{
    avoided_rooms,
    commands::{CommandSender, Withdrawal},
    errors::{self, ErrorMessage},
    input,
    join::{self, Destination},
    last_match::LastMatch,
    notices,
    place_keeper::PlaceKeeper,
    replay_player,
    role_keeper::RoleKeeper,
    roster::Roster,
};
use crate::{
    action::RoomAction,
    frames::{self, Frame},
    games::{Games, LoadState},
    hidden_code,
    language::{self, t},
    profile::Profile,
    role::Role,
    screens::{ChatPanel, NetworkPanel, NetworkSample, RoomView, Screen},
    stage::Audio,
    storage,
    text::Limit,
    transport::Driver,
};

/// Where a tab keeps the code of a room that it may be moved from, through a reload.
const MOVABLE_ROOM: &str = "movable-room";

pub(super) struct ActiveRoom {
    pub(super) driver: Driver,
    pub(super) destination: Destination,
    pub(super) network: NetworkPanel,
    pub(super) role_keeper: RoleKeeper,
    pub(super) roster: Roster,
    place_keeper: PlaceKeeper,
    down_since_ms: Option<f64>,
    pub(super) commands: CommandSender,
    /// Whether this member may turn out to have created the party, which it has yet to join.
    may_be_creator: bool,
    /// Whether quick match led here, and this member has done nothing to make the room their own.
    pub(super) is_movable: bool,
    /// Of the game that the session wants.
    pub(super) load_state: LoadState,
}

impl ActiveRoom {
    pub(super) fn new(session: Session, destination: Destination) -> Self {
        let movable = storage::load_for_tab::<String>(MOVABLE_ROOM).and_then(|it| it.parse().ok());
        Self {
            driver: Driver::new(session),
            destination,
            network: NetworkPanel::default(),
            role_keeper: RoleKeeper::new(),
            roster: Roster::new(),
            place_keeper: PlaceKeeper::new(destination.code()),
            down_since_ms: None,
            commands: CommandSender::default(),
            may_be_creator: destination.code().is_none(),
            is_movable: destination == Destination::QuickMatch
                || movable.map(Destination::Room) == Some(destination),
            load_state: LoadState::Loading,
        }
    }

    /// Runs a frame, with the inputs that `poll_inputs` gives. Fails if the session has ended or
    /// the place was taken over.
    pub(super) fn update(
        &mut self,
        frame: Frame,
        poll_inputs: impl FnOnce(&mut Session),
    ) -> Result<(), ErrorMessage> {
        // Before connecting, so that a tab that wakes doesn't replace the one that took over.
        self.place_keeper.update(&mut self.driver.session)?;
        if self.place_keeper.is_searching() {
            return Ok(());
        }
        self.driver.receive(frame);
        poll_inputs(&mut self.driver.session);
        self.driver.advance(frame);

        self.code().into_iter().for_each(hidden_code::set_room);
        self.set_up_new_party();
        let session = &mut self.driver.session;
        if let Some(room) = session.room() {
            self.roster.update(&room.members, session.party());
            self.roster.remove_kicked(&room.banned);
            session
                .party()
                .inspect(|party| self.role_keeper.update(party, room));
        }
        session.set_predicting(self.role_keeper.role() != Role::Controller);
        let session = &self.driver.session;
        self.commands.expire_pending(frame.now);
        let is_down = session.connection() == ConnectionState::Reconnecting;
        self.down_since_ms = is_down.then(|| self.down_since_ms.unwrap_or(frame.now));
        self.network
            .record(frame.now, || network_sample(&self.driver));
        let (ConnectionState::Offline, Some(trouble)) = (session.connection(), session.trouble())
        else {
            return Ok(());
        };
        let code = self.destination.code().or(self.code());
        if let (Trouble::Refused(ErrorCode::Kicked, _), Some(code)) = (trouble, code) {
            avoided_rooms::add(code);
        }
        Err(errors::fatal(trouble, code))
    }

    /// Notes how far the room's game has loaded, and has a leader keep to what the server offers.
    pub(super) fn update_game(&mut self, games: &Games, chat_panel: &mut ChatPanel) {
        let session = &mut self.driver.session;
        self.load_state = LoadState::Loaded;
        if let Some(game) = session.wanted_game() {
            self.load_state = games.load_state(game);
            games.log_failure(game);
        }
        if !games.is_list_complete() {
            return;
        }
        match self.commands.follow_offer(session, &games.catalog) {
            None => {}
            Some(Withdrawal::Pending) => self.load_state = LoadState::Withdrawn,
            Some(Withdrawal::Done(game)) => {
                let game = language::of_game(&game, &game);
                chat_panel.show_toast(&t!("The server no longer has {game}.", game));
            }
        }
    }

    pub(super) fn show_notice(&self, notice: Notice, chat_panel: &mut ChatPanel, audio: &Audio) {
        let session = &self.driver.session;
        notices::show(notice, session, &self.roster, chat_panel, audio);
    }

    pub(super) fn handle_action(&mut self, action: RoomAction) {
        self.commands
            .handle_action(&mut self.driver.session, action);
    }

    /// Fails with the reason, for the user, why the message was not sent.
    pub(super) fn send_chat(&mut self, text: &str) -> Result<(), String> {
        let said = match Limit::CHAT.characters_left(text.trim()) {
            ..0 => Err(ChatError::TooLong),
            _ => self.driver.session.say(frames::now(), text),
        };
        said.err().and_then(errors::chat_error).map_or(Ok(()), Err)
    }

    pub(super) fn set_profile(&mut self, profile: &Profile) {
        let (name, avatar) = (profile.name.clone(), profile.avatar.clone());
        self.driver.session.set_profile(name, Some(avatar));
    }

    pub(super) fn release_place(&mut self) {
        self.place_keeper.release(&self.driver.session);
        let movable = self.code().filter(|_| self.is_movable);
        storage::save_for_tab(MOVABLE_ROOM, &movable.as_ref().map_or("", Code::as_str));
    }

    pub(super) fn leave(mut self) {
        self.driver.session.leave();
        self.is_movable = false;
        self.release_place();
    }

    pub(super) fn code(&self) -> Option<Code> {
        self.driver.session.room()?.code
    }

    pub(super) fn screen(&self) -> Screen {
        match self.party().map(Party::phase) {
            None => Screen::Entering,
            Some(Phase::Lobby) if self.is_in_cup() => Screen::Cup,
            Some(Phase::Lobby) => Screen::Lobby,
            Some(Phase::Results(_)) => Screen::Results,
            Some(_) => Screen::Match,
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.screen() == Screen::Match
    }

    pub(super) fn is_in_cup(&self) -> bool {
        self.party().is_some_and(Party::is_in_cup)
    }

    /// The room's game, while it is open to strangers and nobody else is connected between matches.
    pub(super) fn lacks_players_for(&self) -> Option<&str> {
        let room = self.driver.session.room()?;
        let is_waiting = (room.settings.public && !room.settings.locked && !room.is_big_screen())
            && room.members.iter().all(|it| it.id == room.you || it.away)
            && matches!(self.screen(), Screen::Lobby | Screen::Results)
            && self.driver.session.connection() == ConnectionState::Online;
        is_waiting.then_some(&room.settings.game)
    }

    /// The room and its game, if this member can be taken from it and nobody would lose anything.
    pub(super) fn movable_from(&self) -> Option<(Code, &str)> {
        let is_alone = self.driver.session.room()?.members.len() == 1;
        let may_move = self.is_movable && is_alone && self.screen() == Screen::Lobby;
        self.code()
            .zip(self.lacks_players_for())
            .filter(|_| may_move)
    }

    /// Whether one of this device's players is to move.
    pub(super) fn has_turn(&self) -> bool {
        input::local_turn(&self.driver.session).is_some()
    }

    /// Whether leaving would give up a seat in a match that is still open.
    pub(super) fn has_stake(&self) -> bool {
        let Some((party, room)) = self.party().zip(self.driver.session.room()) else {
            return false;
        };
        let is_game_over =
            party.seats().len() == 1 && matches!(party.phase(), Phase::RoundOver(..));
        party.is_under_way() && party.seat_of(room.you, 0).is_some() && !is_game_over
    }

    pub(super) fn room_view(&mut self) -> Option<RoomView> {
        let session = &self.driver.session;
        let mut room_view = self.roster.room_view(session.party()?, session.room());
        (room_view.load_state, room_view.role) = (self.load_state, self.role_keeper.role());
        self.commands.apply_pending(&mut room_view);
        Some(room_view)
    }

    pub(super) fn banner(&self, now_ms: f64) -> String {
        let down_ms = self.down_since_ms.map(|since| now_ms - since);
        let late = self.late_note().filter(|_| down_ms.is_none());
        late.unwrap_or_else(|| errors::banner(self.driver.session.trouble(), down_ms))
    }

    /// Why this member isn't in the room's match, if that is for want of its game.
    pub(super) fn late_note(&self) -> Option<String> {
        let is_late = self.driver.session.is_late_with_game();
        is_late.then(|| errors::late_with_game(self.load_state))
    }

    /// The names of those who may hold the party, while this page has none and waits for them.
    pub(super) fn expected(&self) -> Vec<String> {
        let members = self.driver.session.expected();
        members.map(|member| self.roster.name(member.id)).collect()
    }

    pub(super) fn stop_waiting(&mut self) {
        self.driver.session.stop_waiting(frames::now());
    }

    pub(super) fn is_host(&self) -> bool {
        let room = self.driver.session.room();
        room.is_some_and(|room| room.host == room.you)
    }

    /// The host's name, unless this is solo play.
    pub(super) fn host(&self) -> Option<String> {
        let room = self.driver.session.room()?;
        room.code.map(|_| self.roster.name(room.host))
    }

    /// The match that has just ended, with its players' names and pictures, unless this member saw
    /// none of it or nothing was played.
    pub(super) fn ended_match(&self) -> Option<LastMatch> {
        let party = self.party().filter(|party| party.match_ticks() > 0)?;
        let replay = self.driver.session.replay()?;
        let profiles = self.roster.profiles_in_match(party.match_key());
        // A cup has moved on from its round's game by now.
        let (game, game_id) = (replay.party().about().name.into(), replay.party().game());
        Some(LastMatch {
            build: join::build(),
            match_key: party.match_key(),
            game,
            game_id,
            is_partial: replay.is_partial(),
            recording: replay_player::encode_recording(game_id, &replay, profiles)?,
        })
    }

    /// A quick match may lead to someone else's party, whose options are left as they are.
    fn set_up_new_party(&mut self) {
        let session = &mut self.driver.session;
        if let Some((party, room)) = session.party().zip(session.room())
            && party.person(room.you).is_some()
            && std::mem::take(&mut self.may_be_creator)
            && party.is_creator(room.you)
        {
            self.commands.set_up_new_party(session, party.about());
        }
    }

    fn party(&self) -> Option<&Party> {
        self.driver.session.party()
    }
}

fn network_sample(driver: &Driver) -> NetworkSample {
    let stats = driver.session.stats();
    NetworkSample {
        round_trip_ms: stats.rtt_ms.map(|ms| ms.round() as u32),
        path: stats.path,
        rollback_ticks: stats.predicted_tick.saturating_sub(stats.confirmed_tick) as u32,
        received_per_second: driver.received_per_second(),
        sent_per_second: driver.sent_per_second(),
        desyncs: stats.desyncs as u32,
    }
}
