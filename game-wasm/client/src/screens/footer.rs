//! The foot of the lobby and the results: the buttons that lead to the next match, and a sentence
//! on what it is waiting for.

use super::{RoomView, wording};
use crate::{
    dom::{El, isolated},
    games::LoadState,
    language::{self, t},
    role::Role,
};

pub(super) fn paint(screen: &El, room_view: &RoomView) {
    let has_game = room_view.cup.as_ref().is_none_or(|cup| cup.has_game)
        && room_view.load_state != LoadState::Withdrawn;
    screen
        .at(".start")
        .show(room_view.leads)
        .enable(has_game && room_view.next_players >= room_view.min_seats);
    screen
        .at(".ready")
        .show(!room_view.leads && room_view.mine().any(|seat| seat.is_member))
        .state("aria-pressed", room_view.mine().any(|seat| seat.ready));
    screen.at(".waiting").text_or_hide(&note(room_view));
}

/// How the loading of the room's game stands, if anything is waiting for it.
pub(super) fn loading_note(room_view: &RoomView) -> Option<String> {
    Some(match (room_view.load_state, &room_view.still_loading) {
        (LoadState::Failed, _) => t!("The game can't be fetched. Still trying…"),
        (LoadState::Withdrawn, _) if room_view.leads => {
            t!("The server no longer has this game. Choose another.")
        }
        (LoadState::Withdrawn, _) => t!("The server no longer has this game."),
        (_, None) => return None,
        (LoadState::Loaded, Some(names)) if !names.is_empty() => {
            t!(
                "Loading the game. Waiting for {names}…",
                wording::shortlist(names)
            )
        }
        _ => t!("Loading the game…"),
    })
}

fn note(room_view: &RoomView) -> String {
    let guests = room_view
        .seats
        .iter()
        .filter(|seat| seat.is_member && seat.is_present && !seat.leads);
    let (ready, guests) = (
        guests.clone().filter(|seat| seat.ready).count(),
        guests.count(),
    );
    let is_public = room_view.settings.as_ref().is_some_and(|room| room.public);
    let (players, min_seats) = (room_view.next_players, room_view.min_seats);
    let is_leader_away = room_view.members.iter().any(|it| it.leads && it.away);
    if let Some(note) = loading_note(room_view) {
        note
    } else if let Some(seconds) = room_view.starts_in {
        t!("Starting in {seconds} s", seconds)
    } else if is_public && is_leader_away && !room_view.leads && !room_view.is_watching() {
        t!("The leader is away. Press Ready to play on.")
    } else if let Some(leader) = room_view.leader().filter(|_| !room_view.leads) {
        t!("Waiting for {name} to start", isolated(leader))
    } else if room_view.role == Role::BigScreen && room_view.is_watching() {
        t!("The first phone to join chooses the game.")
    } else if is_public && guests == 0 {
        t!("Waiting for other players… or add bots and start.")
    } else if players < min_seats && room_view.cup.is_some() {
        t!("A cup needs two players. Add a bot or a friend.")
    } else if players < min_seats {
        let game = language::game_name(room_view.about);
        t!(
            "{game} needs {count} players. Add a bot or a friend.",
            game,
            min_seats
        )
    } else if room_view.cup.as_ref().is_some_and(|cup| !cup.has_game) {
        t!("Pick a game that {count} can play.", players)
    } else if guests > 0 {
        t!("{ready} of {total} ready", ready, guests)
    } else {
        String::new()
    }
}
