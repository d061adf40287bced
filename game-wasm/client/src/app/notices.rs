//! Shows the session's notices: chat, who joined or left, who leads, and play that was undone.

use parlor_netcode::{ChatLine, Notice, Session};
use parlor_party::Party;
use parlor_wire::LeftReason;

use super::roster::Roster;
use crate::{
    dom::isolated,
    names,
    screens::{ChatMessage, ChatPanel},
    stage::{Audio, sound_effects},
};

const UNDONE: &str = "The others' match had got further, so it replaces what was played here.";

pub(super) fn show(
    notice: Notice,
    session: &Session,
    roster: &Roster,
    chat_panel: &mut ChatPanel,
    audio: &Audio,
) {
    let you = session.room().map(|room| room.you);
    let mut add_event = |id, what| {
        chat_panel.add_room_event(&format!("{} {what}", isolated(roster.name(id))));
    };
    match notice {
        Notice::Joined(id) => {
            add_event(id, "joined");
            audio.play(sound_effects::JOIN);
        }
        Notice::Left(member, LeftReason::Kicked) => add_event(member.id, "was removed"),
        Notice::Left(member, _) => add_event(member.id, "left"),
        Notice::Leader(id) if Some(id) == you => chat_panel.show_toast("You are the leader now."),
        Notice::Leader(id) => add_event(id, "is the leader now"),
        Notice::Undone => {
            chat_panel.show_toast(UNDONE);
            chat_panel.add_room_event(UNDONE);
        }
        Notice::Chat(line) => {
            let message = chat_message(line, session, roster);
            chat_panel.add_message(&message);
            if !message.is_own {
                audio.play(sound_effects::CHAT);
            }
        }
        Notice::MissedChat(line) => {
            chat_panel.add_missed_message(&chat_message(line, session, roster));
        }
        Notice::ChatSent(line) => chat_panel.mark_sent(&line),
        _ => {}
    }
}

fn chat_message(line: ChatLine, session: &Session, roster: &Roster) -> ChatMessage {
    let look = |party: &Party| Some(party.seats()[party.seat_of(line.author, 0)?].look());
    let name = roster.known_name(line.author);
    ChatMessage {
        name: name.map_or_else(|| names::shown(&line.name), String::from),
        color: session.party().and_then(look).map(|look| look.color()),
        is_own: session.room().is_some_and(|room| room.you == line.author),
        line,
    }
}
