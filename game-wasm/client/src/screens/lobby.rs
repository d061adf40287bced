//! The lobby: who is here, what they will play, and the leader's choices.

use parlor_kit::Level;
use parlor_party::GameInfo;

use super::{
    ControlHints, Invitation, RoomView, SeatView, footer,
    game_cards::{self, Chosen},
    options, parts, teams, wording,
};
use crate::{
    action::LEVELS,
    dom::{self, El, isolated},
    language::{self, t},
    local_players::MAX_LOCALS,
    profile::Profile,
    role::Role,
};

/// With eight players, more wins than this could take an hour.
const MAX_ROUNDS_TO_WIN: usize = 5;

/// The lengths that are offered. Twenty rounds of the built-in games take over twenty minutes.
const CUP_ROUNDS: [u8; 6] = [3, 5, 10, 15, 20, 30];

/// `hints` has an entry for each player on this device, and at a big screen one more for phones.
pub(crate) fn paint(
    room_view: &RoomView,
    games: &[GameInfo],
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
    let cup = room_view.cup.as_ref();
    let chosen = cup.map_or(Chosen::One(room_view.chosen), |it| {
        Chosen::Several(&it.games)
    });
    game_cards::paint(&lobby, games, chosen, room_view.leads);
    setup(&lobby, room_view);
    lobby.at(".keys").show(cup.is_none());
    if let Some(hint) = hints.first() {
        parts::keys(&lobby, hint);
    }
    lobby.at("#failure").text(&failure_note(room_view));
    footer::paint(&lobby, room_view);
}

/// Why the match has stopped, if its game has failed.
fn failure_note(room_view: &RoomView) -> String {
    if !room_view.has_failed {
        return String::new();
    }
    let game = language::game_name(room_view.about);
    let winners = room_view.standings().into_iter().filter(|it| it.wins() > 0);
    let wins = winners.map(|it| t!("{name} {wins}", isolated(&it.name()), it.wins()));
    match wording::listed(wins) {
        score if score.is_empty() => t!("{game} hit a bug, which ended the round.", game),
        score => t!(
            "{game} hit a bug, which ended the round. The match goes on from its score: {score}.",
            game,
            score
        ),
    }
}

fn players(lobby: &El, room_view: &RoomView, hints: &[ControlHints]) {
    let (taken, seats) = (room_view.seats.len(), room_view.about.max_seats);
    lobby
        .at(".count")
        .text(&t!("{taken} of {total}", taken, seats));
    lobby
        .at("#add-bot")
        .show(room_view.leads)
        .enable(taken < seats);
    // A bot gives its seat up.
    let people = room_view.seats.iter().filter(|it| it.bot.is_none()).count();
    lobby
        .at("#add-local")
        .show(!room_view.is_watching() && room_view.role != Role::BigScreen)
        .enable(people < seats && room_view.locals < MAX_LOCALS);

    teams::paint_tools(lobby, room_view);
    let list = lobby.at("#seats");
    match parts::holds_teams(&list, room_view) {
        true => teams::paint(&list, room_view, hints),
        false => seat_cards(&list, room_view, hints),
    }

    let watchers: Vec<_> = room_view.members.iter().filter(|it| it.watching).collect();
    let list = lobby.at("#watchers");
    parts::members(list.show(!watchers.is_empty()), &watchers, false, false);
}

fn seat_cards(list: &El, room_view: &RoomView, hints: &[ControlHints]) {
    let cards = list.rows("seat", room_view.about.max_seats.max(room_view.seats.len()));
    for (index, card) in cards.iter().enumerate() {
        card.flag("data-empty", index >= room_view.seats.len());
        match room_view.seats.get(index) {
            Some(seat) => seat_card(card, seat, room_view, hints, true),
            None => {
                card.flag("data-mine", false).flag("data-ready", false);
                card.at(".state").text(&t!("Open seat")).show(true);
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
    card.at(".state").text(&state(seat, hints)).show(!is_my_bot);
    card.at(".level")
        .show(is_my_bot)
        .set("data-value", &subject)
        .label(&t!("Level of {name}", seat.name))
        .set_value(&level.unwrap_or(0).to_string());

    let is_last_local = !seat.is_member && seat.local.is_some_and(|it| it + 1 == room_view.locals);
    let is_my_guest = seat.is_member && seat.local.is_none() && room_view.leads;
    let tools = [
        (is_my_bot && is_removable, "remove-bot", "close"),
        (is_last_local, "remove-local", "close"),
        (is_my_guest, "show-room", "more"),
    ];
    let tool = tools.iter().find(|tool| tool.0);
    let button = card.at(".corner");
    button.show(tool.is_some());
    if let Some((_, action, icon)) = tool {
        button
            .set("data-action", action)
            .set("data-value", &subject)
            .label(&match is_my_guest {
                true => t!("Manage {name}", seat.name),
                false => t!("Remove {name}", seat.name),
            })
            .icon(icon);
    }
}

fn is_ready(seat: &SeatView) -> bool {
    seat.ready && seat.is_member && !seat.leads && !seat.away
}

fn state(seat: &SeatView, hints: &[ControlHints]) -> String {
    match (seat.bot, seat.local) {
        (Some(Level::Easy), _) => t!("Easy bot"),
        (Some(Level::Hard), _) => t!("Hard bot"),
        (Some(_), _) => t!("Normal bot"),
        _ if seat.away => t!("Away"),
        _ if is_ready(seat) => t!("Ready"),
        (_, Some(local)) if hints.len() > 1 => hints
            .get(local)
            .map(|it| it.device.clone())
            .unwrap_or_default(),
        (_, Some(_)) => t!("You"),
        _ if seat.leads => t!("Leader"),
        _ if seat.is_member => t!("Not ready"),
        _ => String::new(),
    }
}

fn setup(lobby: &El, room_view: &RoomView) {
    lobby.at(".chooser").show(!room_view.leads);
    let cup = room_view.cup.as_ref();
    lobby
        .at("#cup-switch input")
        .check(cup.is_some())
        .enable(room_view.leads);
    lobby.at(".goal").text(&match cup {
        Some(_) => t!("Short rounds of the marked games, with a vote on each and one champion."),
        None => room_view.goal(),
    });
    let length = lobby.at("#cup-rounds").show(cup.is_some()).at("select");
    for (option, rounds) in length.list("option", &CUP_ROUNDS) {
        option.text(&rounds.to_string());
    }
    length
        .set_value(&cup.map_or(0, |it| it.rounds).to_string())
        .enable(room_view.leads);

    // Someone alone in a room may be setting it up for friends.
    let is_solo = room_view.is_classic() && room_view.settings.is_none();
    lobby
        .at("#rounds")
        .show(room_view.about.has_rounds && !is_solo && cup.is_none());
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
