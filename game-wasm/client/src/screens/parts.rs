//! Parts that several screens share: portraits, the profile, keys and members.

use std::fmt::Write;

use parlor_kit::Vec2;

use super::{ControlHints, MemberView, RoomView, SeatView, Side, text_box, wording};
use crate::{dom::El, hidden_code, language::t, profile::Profile, text::Limit};

/// An emblem's radius in its `viewBox`, which is large so that whole numbers will do.
const EMBLEM_RADIUS: f32 = 115.0;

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
    name.set("placeholder", &hidden_code::masked(&profile.name));
    if !name.has_focus() && name.change("data-finished", &profile.name) {
        name.set_value(&profile.name);
    }
    text_box::paint(&card, Limit::NAME);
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

/// Lists members, with the buttons that act on them if `has_tools`.
pub(super) fn members(parent: &El, members: &[&MemberView], has_tools: bool, leads: bool) {
    for (row, member) in parent.at(".people").list("person", members) {
        member.picture.show_in(&row);
        row.flag("data-away", member.away);
        row.at(".name").text(&member.name);
        let marks = [
            member.is_you.then(|| t!("You")),
            member.is_big_screen.then(|| t!("Big screen")),
            member.leads.then(|| t!("Leader")),
            member.watching.then(|| t!("Watching")),
            member.away.then(|| t!("Away")),
        ];
        row.at(".state")
            .text(&wording::listed(marks.into_iter().flatten()));
        let name = &member.name;
        let tools = [
            (".hide", true, t!("Hide chat and picture: {name}", *name)),
            (
                ".promote",
                leads && !member.is_big_screen,
                t!("Make leader: {name}", *name),
            ),
            (".kick", leads, t!("Kick {name}", *name)),
        ];
        for (tool, is_offered, label) in tools {
            row.at(tool)
                .show(has_tools && is_offered && !member.is_you)
                .set("data-value", &member.id.to_string())
                .label(&label);
        }
        row.at(".hide").state("aria-pressed", member.is_hidden);
        row.at(".promote").enable(!member.away);
    }
}
