//! The app: owns the page's state, runs each frame, and decides which screen is shown.

mod active_room;
mod announcer;
mod avoided_rooms;
mod best_score;
mod commands;
mod dispatch;
mod errors;
mod field;
mod go_timer;
mod input;
mod join;
mod last_match;
mod matchmaker;
mod menu_state;
mod navigation;
mod notices;
mod paint;
mod place_keeper;
mod replay_player;
mod role_keeper;
mod roster;
mod saved_options;
mod status;
mod tab_title;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod volume;
mod wanted_games;

use std::{cell::RefCell, collections::VecDeque, mem, rc::Rc};

use parlor_netcode::Notice;
use parlor_wire::Code;

use crate::{
    action::{self, ActionSender, ReplayAction},
    controls::InputDevices,
    dom,
    frames::{Frame, FrameLoop, Pace},
    games::Games,
    language::t,
    places,
    profile::Profile,
    replay_export::{self, BlankPage},
    role::Role,
    screens::{ChatPanel, Screen},
    stage::{Audio, Haptics, Stage, sound_effects},
    tap_guard::TapGuard,
};
use active_room::ActiveRoom;
use announcer::Announcer;
use best_score::BestScore;
use go_timer::GoTimer;
use last_match::LastMatch;
use matchmaker::Matchmaker;
use menu_state::MenuState;
use replay_player::ReplayPlayer;
pub(crate) use replay_player::game_of;
use tab_title::TabTitle;

struct App {
    games: Games,
    send: ActionSender,
    profile: Profile,
    menu_state: MenuState,
    active_room: Option<ActiveRoom>,
    matchmaker: Matchmaker,
    /// Where to go if the user agrees to leave the match. Without one, that is the menu.
    linked_room: Option<Code>,
    /// A replay is shown instead of the active room, which keeps running.
    replay_player: Option<ReplayPlayer>,
    last_match: Option<LastMatch>,
    /// What to do with that match once its game has loaded.
    replay_request: Option<ReplayAction>,
    /// Whether this page is a file that holds one replay, and nothing else.
    is_saved_replay: bool,
    stage: Stage,
    input_devices: InputDevices,
    audio: Audio,
    haptics: Haptics,
    go_timer: GoTimer,
    best_score: BestScore,
    tab_title: TabTitle,
    tap_guard: TapGuard,
    announcer: Announcer,
    chat_panel: ChatPanel,
    blank_page: BlankPage,
    paint_state: paint::PaintState,
}

/// Takes over the page for as long as it lives.
pub(crate) fn run(games: Games) {
    let app = Rc::new(RefCell::new(None::<App>));
    // Moving the focus fires events at once, so an action can arrive while the app is busy.
    let queue = Rc::new(RefCell::new(VecDeque::new()));
    let drain = {
        let (app, queue) = (Rc::clone(&app), Rc::clone(&queue));
        move || {
            if let Ok(Some(app)) = app.try_borrow_mut().as_deref_mut() {
                let next = || queue.borrow_mut().pop_front();
                while let Some(action) = next() {
                    app.handle(action);
                }
            }
        }
    };
    let send: ActionSender = Rc::new({
        let drain = drain.clone();
        move |action| {
            queue.borrow_mut().push_back(action);
            drain();
        }
    });

    app.replace(Some(App::new(games, Rc::clone(&send))));
    action::listen(&send);
    status::publish(&app);
    mem::forget(FrameLoop::start(move |frame| {
        drain();
        let mut app = app.borrow_mut();
        app.as_mut().map_or(Pace::Display, |app| app.frame(frame))
    }));
}

impl App {
    fn new(games: Games, send: ActionSender) -> Self {
        let blank_page = BlankPage::copy();
        dom::find("body").fill_parts();
        let audio = Audio::new();
        volume::restore(&audio);
        let recording = replay_export::recording();
        let mut app = Self {
            games,
            send,
            profile: Profile::load(),
            menu_state: MenuState::new(),
            active_room: None,
            matchmaker: Matchmaker::default(),
            linked_room: None,
            replay_player: None,
            last_match: LastMatch::load(),
            replay_request: None,
            is_saved_replay: recording.is_some(),
            stage: Stage::new(audio.clone()),
            input_devices: InputDevices::new(),
            audio,
            haptics: Haptics::default(),
            go_timer: GoTimer::default(),
            best_score: BestScore::default(),
            tab_title: TabTitle::new(),
            tap_guard: TapGuard::new(),
            announcer: Announcer::default(),
            chat_panel: ChatPanel::default(),
            blank_page,
            paint_state: paint::PaintState::default(),
        };
        match recording {
            Some(recording) => {
                let replay_player = ReplayPlayer::open(&app.games.catalog, &recording);
                app.replay_player = Some(replay_player.unwrap_or_else(|| replay_export::abort()));
            }
            None => {
                places::remove_expired();
                app.follow_address();
            }
        }
        app
    }

    fn frame(&mut self, frame: Frame) -> Pace {
        self.tap_guard.handle_frame(frame.now);
        if self.profile.commit_draft(frame.now) {
            self.send_profile();
        }
        self.update_games(frame);
        let news = self.update_room(frame);
        self.update_role();
        self.tab_title.update(frame.visible, news.as_deref());
        if frame.visible && self.screen() == Screen::Menu || self.lacks_players_for().is_some() {
            self.menu_state.poll_public_rooms(frame.now, &self.send);
        }
        if frame.visible {
            self.paint(frame.now);
        }
        match (self.role(), self.screen()) {
            (Role::Controller, Screen::Match) => Pace::Input,
            _ => Pace::Display,
        }
    }

    /// Runs the active room's frame. Returns what happened that would bring someone back to the tab.
    fn update_room(&mut self, frame: Frame) -> Option<String> {
        let room = self.active_room.as_mut()?;
        let (was_playing, had_turn) = (room.is_playing(), room.has_turn());
        // A bot covers for someone who watches a replay instead of playing.
        let is_elsewhere = was_playing && self.replay_player.is_some();
        let visible = frame.visible && !is_elsewhere;
        let is_controller = room.role_keeper.role().is_controller();
        let result = room.update(Frame { visible, ..frame }, |session| {
            if is_elsewhere {
                return input::release(&mut self.input_devices);
            }
            let input = input::poll(
                &mut self.input_devices,
                self.stage.transform(),
                frame.now,
                session,
            );
            if let Some(is_press) = input.filter(|_| is_controller) {
                self.haptics.handle_input(frame.now, is_press);
            }
        });
        let session = &room.driver.session;
        if let Some((party, in_room)) = session.party().zip(session.room()) {
            self.best_score.update(party, in_room.you);
        }

        let mut news = (room.has_turn() && !had_turn).then(|| t!("Your turn"));
        while let Some(notice) = room.driver.session.poll_notice() {
            if matches!(notice, Notice::Joined(_)) {
                news = Some(t!("Someone has joined"));
            }
            room.show_notice(notice, &mut self.chat_panel, &self.audio);
            self.paint_state.invalidate();
        }
        if room.is_playing() && !was_playing {
            (self.replay_player, self.replay_request) = (None, None);
            news = Some(t!("The match has started"));
            if !frame.visible {
                self.audio.play(sound_effects::GO);
            }
        } else if was_playing
            && !room.is_playing()
            && let Some(ended) = room.ended_match()
        {
            self.last_match.insert(ended).save();
        }
        if let Err(error) = result {
            self.leave_with_error(error);
        }
        news
    }

    /// Tells the input devices and the sound what this page is, and seats those who join at it.
    fn update_role(&mut self) {
        let role = self.role();
        self.input_devices.set_role(role);
        self.audio.set_role(role);
        if let Some((room, count)) = self.active_room.as_mut().zip(self.input_devices.joined())
            && room
                .commands
                .set_local_players(&mut room.driver.session, count as u8)
        {
            self.input_devices.save_joined();
        }
    }

    /// A controller that is showing a replay is like any other page.
    fn role(&self) -> Role {
        match self
            .active_room
            .as_ref()
            .map(|room| room.role_keeper.role())
        {
            Some(role) if role == Role::BigScreen || self.replay_player.is_none() => role,
            _ => Role::Player,
        }
    }

    fn room_code(&self) -> Option<Code> {
        self.active_room.as_ref()?.code()
    }

    fn lacks_players_for(&self) -> Option<&str> {
        self.active_room.as_ref()?.lacks_players_for()
    }

    fn screen(&self) -> Screen {
        match (&self.replay_player, &self.active_room) {
            (Some(_), _) => Screen::Replay,
            (None, Some(active_room)) => active_room.screen(),
            (None, None) => Screen::Menu,
        }
    }
}
