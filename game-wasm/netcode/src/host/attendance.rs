//! Keeps the party's people in step with the relay's room, and notices who has fallen silent.

use parlor_wire::MemberId;

use crate::log::Entry;
use crate::party::Party;
use crate::{Room, Tick};

/// A little over a second. It is counted in sealed ticks, so that a pause of the host's own marks
/// nobody as away.
const SILENCE_TICKS: Tick = 66;

/// Each member of the room who runs this build, and the tick up to which they count as present.
#[derive(Default)]
pub(super) struct Attendance(Vec<(MemberId, Tick)>);

impl Attendance {
    /// Starts from what the party believes, which gives everyone time to find the new host.
    pub(super) fn take_over(&mut self, party: &Party) {
        for person in party.people() {
            self.handle_pulse(person.id, !person.away, party.tick());
        }
    }

    pub(super) fn handle_pulse(&mut self, member: MemberId, is_watching: bool, tick: Tick) {
        let until = if is_watching { tick + SILENCE_TICKS } else { 0 };
        match self.0.iter_mut().find(|(id, _)| *id == member) {
            Some((_, known)) => *known = until,
            None => self.0.push((member, until)),
        }
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.0.retain(|(id, _)| *id != member);
    }

    /// Adds what has changed to the next tick's entries. They must come after its actions, since
    /// leaving renumbers people.
    pub(super) fn record(&self, party: &Party, room: &Room, entries: &mut Vec<Entry>) {
        for (index, person) in party.people().iter().enumerate().rev() {
            let Some(member) = room.member(person.id) else {
                entries.push(Entry::Leave(index as u8));
                continue;
            };
            let is_heard = self
                .0
                .iter()
                .any(|&(id, until)| id == person.id && party.tick() < until);
            let away = member.away || !is_heard;
            if away != person.away {
                entries.push(Entry::Away(index as u8, away));
            }
        }
        let newcomers = room.members.iter().map(|member| member.id).filter(|&id| {
            party.person(id).is_none() && self.0.iter().any(|(known, _)| *known == id)
        });
        entries.extend(newcomers.map(Entry::Join));
        if party.is_public() != room.settings.public {
            entries.push(Entry::Public(room.settings.public));
        }
    }
}
