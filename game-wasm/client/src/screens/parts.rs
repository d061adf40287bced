//! Parts that several screens share: portraits, the profile, keys, members, the footer.

use std::fmt::Write;

use parlor_kit::{About, Vec2};

use super::{ControlHints, MemberView, RoomView, SeatView, Side, text_box};
use crate::{
    dom::{El, isolated},
    games::LoadState,
    profile::Profile,
    text::Limit,
};

/// An emblem's radius in its `viewBox`, which is large so that whole numbers will do.
const EMBLEM_RADIUS: f32 = 115.0;

/// "1 win" or "3 wins".
pub(crate) fn counted(count: impl Into<u64>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Gives `row` a seat's colour, and fills in its portrait.
pub(super) fn portrait(row: &El, seat: &SeatView) {
    row.color(Some(seat.color()))
        .flag("data-mine", seat.local.is_some())
        .flag("data-away", seat.away);
    seat.picture.show_in(row);
    if row.change("data-emblem", seat.look.emblem_name()) {
        let mut points = String::new();
        for corner in seat.look.emblem(Vec2::default(), EMBLEM_RADIUS) {
            let _ = write!(points, "{},{} ", corner.x as i32, corner.y as i32);
        }
        row.at("polygon").set("points", &points);
    }
}

/// Gives `row` a side's colour, and a portrait of each of its players.
pub(super) fn faces(row: &El, side: &Side) {
    row.color(side.color());
    for (face, seat) in row.at(".faces").list("portrait", &side.seats) {
        portrait(&face, seat);
    }
}

/// How a control names the seat that it acts on.
pub(super) fn subject(seat: &SeatView) -> String {
    seat.look.number().to_string()
}

/// Whether a list's rows are teams, and not players. It is emptied when that changes.
pub(super) fn holds_teams(list: &El, room_view: &RoomView) -> bool {
    let has_teams = room_view.team_count > 0;
    if list.change("data-rows", if has_teams { "teams" } else { "players" }) {
        list.rows("", 0);
    }
    has_teams
}

pub(super) fn profile(screen: &El, profile: &Profile) {
    let card = screen.at(".profile");
    profile.picture.show_in(&card);
    let name = card.at(".name");
    // An emptied box shows the current name as its placeholder.
    name.set("placeholder", &profile.name);
    if !name.has_focus() && name.change("data-finished", &profile.name) {
        name.set_value(&profile.name);
    }
    text_box::paint_count(&card, Limit::NAME);
}

pub(super) fn keys(parent: &El, hint: &ControlHints) {
    for (row, (action, how)) in parent.at(".keys").list("key", &hint.keys) {
        row.at("dt").text(action);
        row.at("dd").text(how);
    }
}

/// The switches for the room's settings, as many of them as `parent` has.
pub(super) fn switches(parent: &El, room_view: &RoomView) {
    for switch in parent.all(".of-room") {
        switch.show(room_view.settings.is_some());
        if let Some(room) = &room_view.settings {
            let input = switch.at("input");
            let is_lock = input.get("data-action").as_deref() == Some("locked");
            input
                .check(if is_lock { room.locked } else { room.public })
                .enable(room_view.leads);
        }
    }
}

/// Lists members, with the leader's tools if `has_tools`.
pub(super) fn members(parent: &El, members: &[&MemberView], has_tools: bool) {
    for (row, member) in parent.at(".people").list("person", members) {
        member.picture.show_in(&row);
        row.flag("data-away", member.away);
        row.at(".name").text(&member.name);
        let marks = [
            (member.is_you, "You"),
            (member.leads, "Leader"),
            (member.watching, "Watching"),
            (member.away, "Away"),
        ];
        let marks: Vec<_> = marks
            .iter()
            .filter(|mark| mark.0)
            .map(|mark| mark.1)
            .collect();
        row.at(".state").text(&marks.join(", "));
        for (tool, verb) in [(".promote", "Make leader:"), (".kick", "Kick")] {
            row.at(tool)
                .show(has_tools && !member.is_you)
                .set("data-value", &member.id.to_string())
                .label(&format!("{verb} {}", member.name));
        }
        row.at(".promote").enable(!member.away);
    }
}

/// The buttons that lead to the next match, and a sentence on what it is waiting for.
pub(super) fn footer(screen: &El, room_view: &RoomView) {
    screen
        .at(".start")
        .show(room_view.leads)
        .enable(room_view.seats.len() >= room_view.about.min_seats);
    screen
        .at(".ready")
        .show(!room_view.leads && !room_view.is_watching())
        .state("aria-pressed", room_view.mine().any(|seat| seat.ready));
    screen.at(".waiting").text_or_hide(&footer_note(room_view));
}

fn footer_note(room_view: &RoomView) -> String {
    let guests = || {
        room_view
            .seats
            .iter()
            .filter(|seat| seat.is_member && !seat.leads)
    };
    let is_public = room_view.settings.as_ref().is_some_and(|room| room.public);
    if room_view.load_state == LoadState::Failed {
        "The game can't be fetched. Still trying…".into()
    } else if let Some(names) = &room_view.still_loading {
        match names.is_empty() || room_view.load_state == LoadState::Loading {
            true => "Loading the game…".into(),
            false => format!("Loading the game. {}", waiting_for(names)),
        }
    } else if let Some(seconds) = room_view.starts_in {
        format!("Starting in {seconds} s")
    } else if !room_view.leads {
        format!("Waiting for {} to start", isolated(room_view.leader()))
    } else if is_public && guests().count() == 0 {
        "Waiting for other players… or add bots and start.".into()
    } else if room_view.seats.len() < room_view.about.min_seats {
        let About {
            name, min_seats, ..
        } = room_view.about;
        format!("{name} needs {min_seats} players. Add a bot or a friend.")
    } else if guests().count() > 0 {
        let ready = guests().filter(|seat| seat.ready).count();
        format!("{ready} of {} ready", guests().count())
    } else {
        String::new()
    }
}

/// "Waiting for Ann, Bob and Cy…". Past three names it counts the rest.
pub(crate) fn waiting_for(names: &[impl AsRef<str>]) -> String {
    let mut names: Vec<_> = names.iter().map(|name| isolated(name.as_ref())).collect();
    if names.len() > 3 {
        let rest = names.drain(2..).count();
        names.push(format!("{rest} others"));
    }
    let last = names.pop().unwrap_or_default();
    match names.is_empty() {
        true => format!("Waiting for {last}…"),
        false => format!("Waiting for {} and {last}…", names.join(", ")),
    }
}
