//! The lobby: who is here, what they will play, and the leader's choices.

use parlor_party::Listing;

use super::{ControlHints, Invitation, RoomView, SeatView, game_cards, options, parts, teams};
use crate::{
    action::LEVELS,
    dom::{self, El, isolated},
    local_players::MAX_LOCALS,
    profile::Profile,
};

/// With eight players, more wins than this could take an hour.
const MAX_ROUNDS_TO_WIN: usize = 5;

/// `hints` has an entry for each player on this device.
pub(crate) fn paint(
    room_view: &RoomView,
    games: &[Listing],
    profile: &Profile,
    invitation: Option<&Invitation>,
    hints: &[ControlHints],
) {
    let lobby = dom::find("#lobby");
    lobby.at(".invite").show(invitation.is_some());
    if let Some(invitation) = invitation {
        invitation.paint(&lobby);
    }
    players(&lobby, room_view, hints);
    parts::profile(&lobby, profile);
    game_cards::paint(&lobby, games, room_view.chosen, room_view.leads);
    setup(&lobby, room_view);
    if let Some(hint) = hints.first() {
        parts::keys(&lobby, hint);
    }
    lobby.at("#failure").text(&failure_note(room_view));
    parts::footer(&lobby, room_view);
}

/// Why the match has stopped, if its game has failed.
fn failure_note(room_view: &RoomView) -> String {
    if !room_view.has_failed {
        return String::new();
    }
    let mut note = format!("{} hit a bug, which ended the round.", room_view.about.name);
    let winners = room_view.standings().into_iter().filter(|it| it.wins() > 0);
    let wins = Vec::from_iter(winners.map(|it| format!("{} {}", isolated(it.name()), it.wins())));
    if !wins.is_empty() {
        note += &format!(" The match goes on from its score: {}.", wins.join(", "));
    }
    note
}

fn players(lobby: &El, room_view: &RoomView, hints: &[ControlHints]) {
    let (taken, seats) = (room_view.seats.len(), room_view.about.max_seats);
    lobby.at(".count").text(&format!("{taken} of {seats}"));
    lobby
        .at("#add-bot")
        .show(room_view.leads)
        .enable(taken < seats);
    // A bot gives its seat up.
    let people = room_view.seats.iter().filter(|it| it.bot.is_none()).count();
    lobby
        .at("#add-local")
        .show(!room_view.is_watching())
        .enable(people < seats && hints.len() < MAX_LOCALS);

    teams::paint_tools(lobby, room_view);
    let list = lobby.at("#seats");
    match parts::holds_teams(&list, room_view) {
        true => teams::paint(&list, room_view, hints),
        false => seat_cards(&list, room_view, hints),
    }

    let watchers: Vec<_> = room_view.members.iter().filter(|it| it.watching).collect();
    let list = lobby.at("#watchers");
    parts::members(list.show(!watchers.is_empty()), &watchers, false);
}

fn seat_cards(list: &El, room_view: &RoomView, hints: &[ControlHints]) {
    let cards = list.rows("seat", room_view.about.max_seats.max(room_view.seats.len()));
    for (index, card) in cards.iter().enumerate() {
        card.flag("data-empty", index >= room_view.seats.len());
        match room_view.seats.get(index) {
            Some(seat) => seat_card(card, seat, room_view, hints, true),
            None => {
                card.flag("data-mine", false).flag("data-ready", false);
                card.at(".state").text("Open seat").show(true);
            }
        }
    }
}

/// `is_removable` says whether the leader could remove a bot from this seat.
pub(super) fn seat_card(
    card: &El,
    seat: &SeatView,
    room_view: &RoomView,
    hints: &[ControlHints],
    is_removable: bool,
) {
    let subject = parts::subject(seat);
    parts::portrait(card, seat);
    card.flag("data-ready", is_ready(seat));
    card.at(".name").text(&seat.name);
    card.at(".crown")
        .show(seat.leads && room_view.settings.is_some());
    card.at(".trophies").show(seat.trophies > 0);
    card.at(".trophies b").text(&seat.trophies.to_string());

    let level = LEVELS.iter().position(|&level| seat.bot == Some(level));
    let is_my_bot = level.is_some() && room_view.leads;
    card.at(".state").text(state(seat, hints)).show(!is_my_bot);
    card.at(".level")
        .show(is_my_bot)
        .set("data-value", &subject)
        .label(&format!("Level of {}", seat.name))
        .set_value(&level.unwrap_or(0).to_string());

    let is_last_local = seat.local.is_some_and(|it| it > 0 && it + 1 == hints.len());
    let is_my_guest = seat.is_member && seat.local.is_none() && room_view.leads;
    let tools = [
        (is_my_bot && is_removable, "remove-bot", "Remove", "close"),
        (is_last_local, "remove-local", "Remove", "close"),
        (is_my_guest, "show-room", "Manage", "more"),
    ];
    let tool = tools.iter().find(|tool| tool.0);
    let button = card.at(".corner");
    button.show(tool.is_some());
    if let Some((_, action, verb, icon)) = tool {
        button
            .set("data-action", action)
            .set("data-value", &subject)
            .label(&format!("{verb} {}", seat.name))
            .icon(icon);
    }
}

fn is_ready(seat: &SeatView) -> bool {
    seat.ready && seat.is_member && !seat.leads && !seat.away
}

fn state<'a>(seat: &SeatView, hints: &'a [ControlHints]) -> &'a str {
    let bots = ["Easy bot", "Normal bot", "Hard bot"];
    let level = LEVELS.iter().position(|&level| seat.bot == Some(level));
    match (level, seat.local) {
        (Some(level), _) => bots[level],
        _ if seat.away => "Away",
        _ if is_ready(seat) => "Ready",
        (_, Some(local)) if hints.len() > 1 => hints.get(local).map_or("", |it| &it.device),
        (_, Some(_)) => "You",
        _ if seat.leads => "Leader",
        _ if seat.is_member => "Not ready",
        _ => "",
    }
}

fn setup(lobby: &El, room_view: &RoomView) {
    lobby.at(".chooser").show(!room_view.leads);
    lobby.at(".goal").text(room_view.goal());

    // Someone alone in a room may be setting it up for friends.
    let is_solo = room_view.is_classic() && room_view.settings.is_none();
    lobby
        .at("#rounds")
        .show(room_view.about.has_rounds && !is_solo);
    let rounds = lobby.at("#rounds select");
    let most = MAX_ROUNDS_TO_WIN.max(room_view.rounds_to_win.into());
    for (option, count) in rounds.rows("option", most).iter().zip(1..) {
        option.text(&u8::to_string(&count));
    }
    rounds
        .set_value(&room_view.rounds_to_win.to_string())
        .enable(room_view.leads);

    options::paint(lobby, room_view);
    parts::switches(lobby, room_view);
}
