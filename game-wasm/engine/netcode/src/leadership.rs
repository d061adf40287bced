//! The leader's dealings with the relay: kicks, settings and the lead itself, which wait out a lost
//! connection, and what the relay must know of the party.

use parlor_party::{MAX_PEOPLE, Owner, Party};
use parlor_wire::{MemberId, Settings, ToRelay};

use crate::context::Context;
use crate::message::{DropReason, PeerMessage};
use crate::retransmit::RetransmitQueue;
use crate::{Millis, Room};

/// The member who leads meanwhile may not have the party yet, so the creator asks until it does.
const RECLAIM_EVERY_MS: Millis = 1000.0;

#[derive(Default)]
pub(crate) struct Leadership {
    /// At most one kick for each member, one change of settings and one of leader.
    requests: RetransmitQueue<ToRelay>,
    /// What this member has told the relay since it came to lead, on this connection.
    reserved: Option<Vec<MemberId>>,
    /// Those who had seats before this page was loaded, until the party here has met them. They may
    /// hold a better one.
    unmet: Vec<MemberId>,
    /// When to ask for the lead back, if it passed on while this member was away.
    reclaim_at: Option<Millis>,
}

impl Leadership {
    pub(crate) fn handle_reload(&mut self, seated: &[MemberId]) {
        self.unmet = seated.into();
    }

    /// The new settings show at once. They are the room's when the relay has had them.
    pub(crate) fn configure(&mut self, room: &mut Room, settings: Settings) {
        if room.is_leading() {
            room.settings = settings.clone();
            self.request(room, ToRelay::Configure(settings));
        }
    }

    pub(crate) fn request(&mut self, room: &Room, request: ToRelay) {
        self.requests.retain(|earlier| match (earlier, &request) {
            (ToRelay::Kick(_), ToRelay::Kick(_)) => *earlier != request,
            _ => std::mem::discriminant(earlier) != std::mem::discriminant(&request),
        });
        if room.is_leading() && self.requests.iter().len() < MAX_PEOPLE + 2 {
            self.requests.push(request);
        }
    }

    /// `last_leader` is whoever led when this member was last in the room.
    pub(crate) fn handle_welcome(&mut self, room: &mut Room, last_leader: Option<MemberId>) {
        self.reserved = None;
        self.requests.handle_new_connection();
        for request in self.requests.iter() {
            if let (ToRelay::Configure(settings), true) = (request, room.is_leading()) {
                room.settings = settings.clone();
            }
        }
        if last_leader == Some(room.you) && !room.is_leading() {
            self.reclaim_at = Some(Millis::MIN);
        }
    }

    pub(crate) fn handle_reclaim(
        &mut self,
        from: MemberId,
        room: &Room,
        party: Option<&Party>,
    ) -> Result<(), DropReason> {
        // A party that was started after a reload may be about to give way to one with a match.
        let may_give_way = self.unmet.iter().any(|&id| id != from);
        let is_granted = !may_give_way && party.is_some_and(|party| may_reclaim(from, room, party));
        is_granted
            .then(|| self.request(room, ToRelay::Promote(from)))
            .ok_or(DropReason::Unexpected)
    }

    /// Quick match and the list of rooms go by the game in the room's settings.
    pub(crate) fn follow_game(&mut self, room: &mut Room, party: &Party) {
        let game = party.about().name;
        if room.is_leading() && room.settings.game != game && !game.is_empty() {
            let settings = Settings {
                game: game.into(),
                ..room.settings.clone()
            };
            self.configure(room, settings);
        }
    }

    /// `party` is the room's, if this member is up to date.
    pub(crate) fn poll_transmit(
        &mut self,
        party: Option<&Party>,
        context: &Context,
    ) -> Option<ToRelay> {
        let Context { now, room, .. } = *context;
        while self.requests.poll_acked(context.acked_at).is_some() {}
        if let Some(request) = self.requests.poll_unsent(now) {
            return Some(request.clone());
        }
        let party = party?;
        let is_met = |id| match party.current_match().has_started() {
            true => party.seats().index_of(id, 0).is_some(),
            false => party.people().find(id).is_some_and(|person| !person.away),
        };
        self.unmet.retain(|&id| !is_met(id));
        if room.is_leading() {
            self.reclaim_at = None;
            let owners = self.reservations(Some(party));
            let is_news = self.reserved.as_ref() != Some(&owners);
            return is_news.then(|| ToRelay::Reserve(self.reserved.insert(owners).clone()));
        }
        self.reserved = None;
        let is_due = self.reclaim_at.is_some_and(|at| now >= at);
        (is_due && may_reclaim(room.you, room, party)).then(|| {
            self.reclaim_at = Some(now + RECLAIM_EVERY_MS);
            PeerMessage::ReclaimLead.to(room.leader)
        })
    }

    /// Those who can enter the room again whatever its lock.
    pub(crate) fn reservations(&self, party: Option<&Party>) -> Vec<MemberId> {
        let seats = party.into_iter().flat_map(|it| it.seats().iter());
        let owners = seats.filter_map(|seat| match seat.owner {
            Owner::Person(id, 0) => Some(id),
            _ => None,
        });
        let people = party.into_iter().flat_map(|it| it.people().iter());
        let screens = people.filter(|it| it.is_screen && it.local_players == 0);
        let everyone = owners
            .chain(screens.map(|it| it.id))
            .chain(self.unmet.iter().copied());
        everyone.take(MAX_PEOPLE).collect()
    }
}

/// Until the first match, the lead goes back to the creator, who may only have gone to send the
/// invitation. That is the room's oldest member, or the party's first if its place was freed. Big
/// screens don't count.
fn may_reclaim(id: MemberId, room: &Room, party: &Party) -> bool {
    let mut people = room.members.iter().filter(|member| !member.screen);
    let position = people.position(|member| member.id == id);
    !party.current_match().has_started()
        && position.is_some_and(|it| it == 0 || party.people().is_creator(id))
}
