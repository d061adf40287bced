//! Turns DOM events into [`Action`]s. A control names its action in `data-action`, and gives the
//! argument in its value or in `data-value`.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use parlor_kit::{Level, Team};
use parlor_party::GameId;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, File, HtmlElement, HtmlInputElement, KeyboardEvent};

use crate::{
    dom::{self, El},
    hidden_code,
    http::{PublicRoom, PublicUrl},
};

/// Indexed like the options of a bot's level menu.
pub(crate) const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

/// Elements in which a letter key types text and is not a shortcut.
const TYPING: &str = "input:not([type]), select";

/// An event for the app to handle.
pub(crate) enum Action {
    Enter(JoinRequest),
    /// Leave, after asking if something would be lost.
    Leave,
    ConfirmLeave,
    /// End the match for everyone, after asking if it is a cup.
    EndMatch,
    ConfirmEndCup,
    /// The browser's Back or Forward, or a new address.
    Navigate,
    /// Close whatever is on top.
    Escape,
    /// Start a new party without those who may hold the old one.
    StopWaiting,
    Reload,
    /// The tab is closing, reloading or going elsewhere.
    Unload,
    Profile(ProfileEdit),
    /// A game's card was marked, or in a cup unmarked.
    ChooseGame(GameId, bool),
    /// The leader's choice between a cup and one game.
    ChooseCup(bool),
    Room(RoomAction),
    SendChat(String),
    React(String),
    /// Hide a member's chat and picture on this page, or show them again.
    ToggleHidden(u64),
    HideCode(bool),
    /// The catalogue is another language's now.
    Language,
    FullScreen,
    /// Between a controller and a page with its own field.
    ToggleField,
    Panel(PanelAction),
    Replay(ReplayAction),
    /// With the button that was pressed.
    Copy(El),
    Share,
    ToggleMute,
    ShowVolume,
    /// One of the volumes' sliders has moved.
    Volume,
    /// The slider for effects was let go.
    TryEffects,
    /// This and the variants below are the results of the app's asynchronous work.
    PublicRooms(Vec<PublicRoom>),
    PublicUrl(PublicUrl),
    ShowToast(String),
}

impl Action {
    /// Whether it makes the room the user's own, by changing what is played there or inviting someone.
    pub(crate) fn sets_room_up(&self) -> bool {
        use RoomAction::{BackToLobby, Kick, Promote, Start, ToggleReady};
        match self {
            Self::Room(ToggleReady | Start | BackToLobby | Kick(_) | Promote(_)) => false,
            Self::Room(_) | Self::ChooseGame(..) | Self::ChooseCup(_) => true,
            other => matches!(other, Self::Copy(_) | Self::Share),
        }
    }
}

/// How the user asked to join a room or start solo play.
pub(crate) enum JoinRequest {
    Solo,
    Create,
    Quick,
    Typed(String),
    /// In the room whose code has been typed, or else in a new one.
    BigScreen(String),
    Retry,
}

pub(crate) enum ProfileEdit {
    /// The name as it stands, which may not be finished.
    Typing(String),
    Name(String),
    NewFace,
    File(File),
    /// With the number of the choice that it was made for.
    Avatar(u32, Vec<u8>),
    /// Another tab has changed what is stored.
    Stored,
}

/// What a member asks of the room. A seat is identified by the number of its look.
#[derive(Clone, Copy)]
pub(crate) enum RoomAction {
    ToggleReady,
    Start,
    BackToLobby,
    AddBot,
    RemoveBot(u8),
    BotLevel(u8, Level),
    AddLocal,
    RemoveLocal,
    Rounds(u8),
    CupRounds(u8),
    BigScreen(bool),
    /// The index of one of the game's options, and its value.
    Option(u8, u8),
    PlayInTeams(bool),
    MoveToTeam(u8, Team),
    ShuffleTeams,
    BalanceTeams,
    Public(bool),
    Locked(bool),
    Kick(u64),
    Promote(u64),
}

pub(crate) enum PanelAction {
    Room,
    ToggleChat,
    WriteInChat,
    ToggleNetwork,
}

pub(crate) enum ReplayAction {
    Watch,
    Save,
    Close,
    Control(PlaybackControl),
}

#[derive(Clone, Copy)]
pub(crate) enum PlaybackControl {
    TogglePause,
    SeekSeconds(u32),
    SpeedPercent(u32),
}

/// Delivers an action to the app. It may be called at any time, even while one is being handled.
pub(crate) type ActionSender = Rc<dyn Fn(Action)>;

/// Listens for as long as the page lives.
pub(crate) fn listen(send: &ActionSender) {
    let on = |event, read: fn(&Event) -> Option<Action>| {
        let send = Rc::clone(send);
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&dom::window(), event, options, move |event| {
            read(event).into_iter().for_each(&*send);
        })
        .forget();
    };
    on("click", |event| {
        let button = source(event, "button")?;
        // Safari would leave the keyboard in a text box, with what was typed unfinished.
        button.focus();
        release_focus();
        clicked(&button)
    });
    on("change", |event| {
        release_focus();
        changed(&source(event, ":is(input, select)")?)
    });
    on("input", |event| {
        // Before the next frame can show what was pasted.
        hidden_code::mask_box(&El(target(event)?));
        edited(&source(event, "input")?)
    });
    on("submit", submitted);
    on("keydown", |event| shortcut(event.dyn_ref()?));
    on("popstate", |_| Some(Action::Navigate));
    on("storage", |_| Some(Action::Profile(ProfileEdit::Stored)));
    on("cataloguechange", |_| Some(Action::Language));
    on("pagehide", |_| Some(Action::Unload));
}

/// At a big screen Space and Enter join the game, so a control that was clicked must not keep them.
fn release_focus() {
    if let Some(control) = dom::look_for("[data-role=big_screen] :is(#bar, .screen) :focus:hover") {
        let _ = control.cast::<HtmlElement>().blur();
    }
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// The nearest element around the event that has an action and matches `selector`.
fn source(event: &Event, selector: &str) -> Option<El> {
    let found = target(event)?.closest(&format!("{selector}[data-action]"));
    found.ok()?.map(El)
}

fn data_value<T: std::str::FromStr>(control: &El) -> Option<T> {
    control.get("data-value")?.parse().ok()
}

fn clicked(button: &El) -> Option<Action> {
    Some(match button.get("data-action")?.as_str() {
        "solo" => Action::Enter(JoinRequest::Solo),
        "create" => Action::Enter(JoinRequest::Create),
        "quick" => Action::Enter(JoinRequest::Quick),
        "enter" => Action::Enter(JoinRequest::Typed(data_value(button)?)),
        "big-screen" => Action::Enter(JoinRequest::BigScreen(dom::find("#code").value())),
        "retry" => Action::Enter(JoinRequest::Retry),
        "leave" => Action::Leave,
        "confirm-leave" => Action::ConfirmLeave,
        "end-match" => Action::EndMatch,
        "confirm-end-cup" => Action::ConfirmEndCup,
        "reload" => Action::Reload,
        "shuffle" => Action::Profile(ProfileEdit::NewFace),
        "stop-waiting" => Action::StopWaiting,
        "ready" => Action::Room(RoomAction::ToggleReady),
        "start" => Action::Room(RoomAction::Start),
        "back-to-lobby" => Action::Room(RoomAction::BackToLobby),
        "add-bot" => Action::Room(RoomAction::AddBot),
        "remove-bot" => Action::Room(RoomAction::RemoveBot(data_value(button)?)),
        "add-local" => Action::Room(RoomAction::AddLocal),
        "remove-local" => Action::Room(RoomAction::RemoveLocal),
        "team" => move_to_team(button)?,
        "shuffle-teams" => Action::Room(RoomAction::ShuffleTeams),
        "balance-teams" => Action::Room(RoomAction::BalanceTeams),
        "kick" => Action::Room(RoomAction::Kick(data_value(button)?)),
        "promote" => Action::Room(RoomAction::Promote(data_value(button)?)),
        "hide" => Action::ToggleHidden(data_value(button)?),
        "react" => Action::React(button.0.text_content()?),
        "toggle-field" => Action::ToggleField,
        "full-screen" => Action::FullScreen,
        "show-room" => Action::Panel(PanelAction::Room),
        "toggle-chat" => Action::Panel(PanelAction::ToggleChat),
        "toggle-network" => Action::Panel(PanelAction::ToggleNetwork),
        "watch-replay" => Action::Replay(ReplayAction::Watch),
        "save-replay" => Action::Replay(ReplayAction::Save),
        "close-replay" => Action::Replay(ReplayAction::Close),
        "toggle-pause" => Action::Replay(ReplayAction::Control(PlaybackControl::TogglePause)),
        "copy" => Action::Copy(button.clone()),
        "share" => Action::Share,
        "toggle-mute" => Action::ToggleMute,
        "show-volume" => Action::ShowVolume,
        _ => return None,
    })
}

fn move_to_team(control: &El) -> Option<Action> {
    let (look, team) = (data_value(control)?, control.value().parse().ok()?);
    Some(Action::Room(RoomAction::MoveToTeam(look, Team::new(team))))
}

fn edited(control: &El) -> Option<Action> {
    let value = control.value();
    Some(match control.get("data-action")?.as_str() {
        "name" => Action::Profile(ProfileEdit::Typing(value)),
        "effects" | "music" => Action::Volume,
        "seek" => Action::Replay(ReplayAction::Control(PlaybackControl::SeekSeconds(
            value.parse().ok()?,
        ))),
        _ => return None,
    })
}

fn changed(control: &El) -> Option<Action> {
    let input: &HtmlInputElement = control.cast();
    let value = control.value();
    Some(match control.get("data-action")?.as_str() {
        "name" => {
            control.set("data-finished", &value);
            Action::Profile(ProfileEdit::Name(value))
        }
        "photo" => {
            let file = input.files()?.get(0)?;
            // Otherwise choosing the same file again would be no change.
            input.set_value("");
            Action::Profile(ProfileEdit::File(file))
        }
        "game" => Action::ChooseGame(data_value(control)?, input.checked()),
        "cup" => Action::ChooseCup(input.checked()),
        "cup-rounds" => Action::Room(RoomAction::CupRounds(value.parse().ok()?)),
        "big-screen" => Action::Room(RoomAction::BigScreen(input.checked())),
        "hide-code" => Action::HideCode(input.checked()),
        "rounds" => Action::Room(RoomAction::Rounds(value.parse().ok()?)),
        "level" => {
            let level = LEVELS.get(value.parse::<usize>().ok()?)?;
            Action::Room(RoomAction::BotLevel(data_value(control)?, *level))
        }
        "option" => {
            // A switch's value is no number.
            let value = value.parse().unwrap_or_else(|_| input.checked().into());
            Action::Room(RoomAction::Option(data_value(control)?, value))
        }
        "teams" => Action::Room(RoomAction::PlayInTeams(input.checked())),
        "team" => move_to_team(control)?,
        "effects" => Action::TryEffects,
        "public" => Action::Room(RoomAction::Public(input.checked())),
        "locked" => Action::Room(RoomAction::Locked(input.checked())),
        "speed" => Action::Replay(ReplayAction::Control(PlaybackControl::SpeedPercent(
            value.parse().ok()?,
        ))),
        _ => return None,
    })
}

fn submitted(event: &Event) -> Option<Action> {
    let form = source(event, "form")?;
    event.prevent_default();
    let typed = form.at("input").value();
    Some(match form.get("data-action")?.as_str() {
        "join" => Action::Enter(JoinRequest::Typed(typed)),
        _ => Action::SendChat(typed),
    })
}

/// Matches keys by position, as steering does, so that no layout puts a shortcut on a steering key.
fn shortcut(event: &KeyboardEvent) -> Option<Action> {
    let within = |selector| target(event).and_then(|at| at.closest(selector).ok()?);
    let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.repeat());
    if !is_plain || event.is_composing() || within("dialog").is_some() {
        return None;
    }
    let action = match event.code().as_str() {
        "Escape" => return Some(Action::Escape),
        _ if within("[data-screen=match]").is_none() || within(TYPING).is_some() => return None,
        "KeyT" => Action::Panel(PanelAction::WriteInChat),
        "KeyM" => Action::ToggleMute,
        "Space" if within("button").is_none() && dom::find("#playback").is_shown() => {
            Action::Replay(ReplayAction::Control(PlaybackControl::TogglePause))
        }
        _ => return None,
    };
    event.prevent_default();
    Some(action)
}
