//! Gives a party's seats their names and pictures. Names come from the party, so that every screen
//! shows the same. It remembers members who have left, since their part in a replay outlasts them.

use parlor_kit::{Look, MAX_SEATS, TICKS_PER_SECOND};
use parlor_netcode::Room;
use parlor_party::{Owner, Party, Person};
use parlor_wire::{Member, MemberId, limits::CAPACITY};
use serde::{Deserialize, Serialize};

use crate::{
    games::LoadState,
    hidden_code,
    language::{self, t},
    names::{self, UniqueNames},
    picture::Picture,
    role::Role,
    screens::{CupView, DisplayPhase, MemberView, RoomView, SeatView},
    storage,
};

/// A full room, and as many again who have left it.
const MAX_KNOWN: usize = 2 * *CAPACITY.end() as usize;

const HIDDEN: &str = "hidden-members";

/// A member's name as it is shown, sanitized and unique in the room, and its avatar.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct MemberProfile {
    id: MemberId,
    name: String,
    avatar: Vec<u8>,
}

struct KnownMember {
    profile: MemberProfile,
    /// For each player on the member's device, once it has been needed.
    pictures: Vec<Picture>,
    /// The last match in which the member had a seat.
    match_key: Option<u64>,
}

#[derive(Default)]
pub(super) struct Roster {
    known: Vec<KnownMember>,
    /// Everyone who is named now, with the name that they gave.
    named: Vec<(MemberId, String)>,
    bot_names: [String; MAX_SEATS],
    bots: [Option<Picture>; MAX_SEATS],
    /// The count of languages when the names were made.
    language: u32,
    /// Whose chat and picture this tab hides.
    hidden: Vec<MemberId>,
}

impl Roster {
    /// The roster of a room.
    pub(super) fn new() -> Self {
        let hidden = storage::load_for_tab(HIDDEN).unwrap_or_default();
        Self {
            hidden,
            ..Self::default()
        }
    }

    /// The roster of a replay.
    pub(super) fn of(profiles: Vec<MemberProfile>) -> Self {
        let (mut roster, mut unique_names) = (Self::new(), UniqueNames::default());
        for mut profile in profiles.into_iter().take(MAX_KNOWN) {
            if roster.is_hidden(profile.id) {
                profile.avatar.clear();
            }
            unique_names.distinct(&profile.name);
            let known = roster.find_or_insert(profile.id);
            known.profile = profile;
        }
        roster.bot_names = unique_names.into_bots();
        roster
    }

    /// Takes the pictures from the room's members, and the names of those who aren't in the party yet.
    pub(super) fn update(&mut self, members: &[Member], party: Option<&Party>) {
        let mut named = party.map(Party::names).unwrap_or_default();
        for member in members {
            if named.iter().all(|(id, _)| *id != member.id) {
                named.push((member.id, &member.name));
            }
            // A place that was restored has no picture until its member is back.
            let is_hidden = self.is_hidden(member.id);
            let avatar = member
                .avatar
                .as_deref()
                .filter(|_| !is_hidden)
                .unwrap_or_default();
            let known = self.find_or_insert(member.id);
            if known.profile.avatar != avatar && (is_hidden || !member.away || !avatar.is_empty()) {
                known.profile.avatar = avatar.into();
                known.pictures.clear();
            }
        }
        if let Some(party) = party.filter(|party| party.phase().is_playing()) {
            for seat in party.seats() {
                if let Owner::Person(id, _) = seat.owner {
                    self.find_or_insert(id).match_key = Some(party.match_key());
                }
            }
        }
        let before = self.named.iter().map(|(id, name)| (*id, name.as_str()));
        if !before.eq(named.iter().copied()) || self.language != language::generation() {
            self.language = language::generation();
            self.named = named.iter().map(|&(id, name)| (id, name.into())).collect();
            let mut unique_names = UniqueNames::default();
            for (id, name) in named {
                self.find_or_insert(id).profile.name = unique_names.distinct(name);
            }
            self.bot_names = unique_names.into_bots();
        }
    }

    /// Takes the names and pictures of those who were kicked off results that still show their seats.
    pub(super) fn remove_kicked(&mut self, banned: &[MemberId]) {
        for known in self
            .known
            .iter_mut()
            .filter(|it| banned.contains(&it.profile.id))
        {
            known.profile.name = t!("Removed player");
            if !std::mem::take(&mut known.profile.avatar).is_empty() {
                known.pictures.clear();
            }
        }
    }

    pub(super) fn is_hidden(&self, id: MemberId) -> bool {
        self.hidden.contains(&id)
    }

    /// Hides a member or shows them again, and returns whether they are hidden now.
    pub(super) fn toggle_hidden(&mut self, id: MemberId) -> bool {
        let is_hidden = !self.is_hidden(id);
        self.hidden.retain(|&it| it != id);
        if is_hidden {
            self.hidden.truncate(MAX_KNOWN - 1);
            self.hidden.insert(0, id);
        }
        storage::save_for_tab(HIDDEN, &self.hidden);
        is_hidden
    }

    pub(super) fn name(&self, id: MemberId) -> String {
        self.known_name(id)
            .map_or_else(names::nameless, String::from)
    }

    /// What to call someone who is being waited for.
    fn awaited_name(&self, party: &Party, id: MemberId) -> String {
        match party.person(id).is_some_and(|person| person.is_screen) {
            true => t!("the big screen"),
            false => self.name(id),
        }
    }

    pub(super) fn known_name(&self, id: MemberId) -> Option<&str> {
        Some(&self.find(id)?.profile.name)
    }

    /// The members who played in this match, under the names that were shown.
    pub(super) fn profiles_in_match(&self, match_key: u64) -> Vec<MemberProfile> {
        let played = |known: &&KnownMember| known.match_key == Some(match_key);
        let known = self.known.iter().filter(played);
        known.map(|known| known.profile.clone()).collect()
    }

    /// What the screens show of `party`. A replay has no `room`.
    pub(super) fn room_view(&mut self, party: &Party, room: Option<&Room>) -> RoomView {
        let me = room.and_then(|room| party.person(room.you));
        let ranks = party.ranks().into_iter().enumerate();
        let seats = ranks.map(|(index, rank)| self.seat(party, room, index, rank));
        let awaited = party
            .awaited()
            .filter(|&id| room.is_none_or(|it| it.you != id));
        let is_watching = |me: &&Person| {
            party.phase().is_playing() && party.seat_of(me.id, 0).is_none() && !me.is_screen
        };
        RoomView {
            seats: seats.collect(),
            members: room.map_or_else(Vec::new, |room| self.members(party, room)),
            locals: me.map_or(0, |me| me.local_players.into()),
            match_key: party.match_key(),
            about: party.about(),
            load_state: LoadState::Loaded,
            role: Role::Player,
            has_big_screen: room.is_some() && party.has_big_screen(),
            cup: party.cup().map(|cup| CupView::of(party, cup)),
            min_seats: party.min_seats(),
            next_players: party.players_in_next_match(),
            chosen: party.about().name,
            still_loading: party.is_loading().then(|| {
                let people = party.still_loading();
                people.map(|it| self.awaited_name(party, it.id)).collect()
            }),
            has_failed: party.has_failed(),
            rounds_to_win: party.rounds_to_win(),
            options: party.options().collect(),
            team_count: party.teams().len(),
            team_capacity: party.team_capacity(),
            wants_teams: party.has_teams(),
            turn: party
                .turn()
                .map(|(seat, ticks)| (seat, u32::from(ticks).div_ceil(TICKS_PER_SECOND))),
            phase: DisplayPhase::of(party.phase(), party.round()),
            settings: room.and_then(|room| room.code.map(|_| room.settings.clone())),
            leads: room.is_some_and(|room| room.leader == room.you),
            awaited: awaited.map(|id| self.awaited_name(party, id)).collect(),
            starts_in: party.starts_in().map(DisplayPhase::seconds),
            next_seat: me.filter(is_watching).map(|me| party.next_seat(me.id)),
            is_ended_by_draws: party.is_ended_by_draws(),
        }
    }

    fn seat(&mut self, party: &Party, room: Option<&Room>, index: usize, rank: usize) -> SeatView {
        let seat = &party.seats()[index];
        let (look, mut bot, mut owner) = (seat.look(), None, None);
        let (name, picture) = match seat.owner {
            Owner::Bot(level) => {
                bot = Some(level);
                (self.bot_names[look.number()].clone(), self.bot(look))
            }
            Owner::Person(id, local) => {
                owner = Some((id, usize::from(local)));
                self.find_or_insert(id).player(local.into())
            }
        };
        let member = owner.filter(|&(_, local)| local == 0).map(|(id, _)| id);
        let person = member.and_then(|id| party.person(id));
        let mine = owner.filter(|&(id, _)| room.is_some_and(|room| room.you == id));
        SeatView {
            name,
            picture,
            look,
            team: party.team_of(index),
            bot,
            is_filler: seat.is_filler,
            local: mine.map(|(_, local)| local),
            is_member: member.is_some() && person.is_none_or(|it| !it.is_screen),
            leads: member.is_some() && member == room.map(|room| room.leader),
            ready: person.is_some_and(|it| it.ready),
            is_present: person.is_some_and(|it| !it.away),
            away: party.is_covered(index),
            total_before_cover: seat.was_covered.then_some(seat.total_before_cover),
            out: party.phase().is_playing() && !party.is_standing(index),
            wins: seat.wins,
            points: party.points(index),
            trophies: seat.trophies.into(),
            cup: seat.cup,
            rank,
        }
    }

    fn members(&mut self, party: &Party, room: &Room) -> Vec<MemberView> {
        let person = |&Member {
                          id, away, screen, ..
                      }| {
            let (name, picture) = self.find_or_insert(id).player(0);
            let person = party.person(id);
            MemberView {
                id,
                name,
                picture,
                is_you: id == room.you,
                leads: id == room.leader,
                away: away || person.is_some_and(|person| person.away),
                watching: !screen && person.is_some() && party.seat_of(id, 0).is_none(),
                is_big_screen: screen,
                is_hidden: self.is_hidden(id),
            }
        };
        room.members.iter().map(person).collect()
    }

    fn bot(&mut self, look: Look) -> Picture {
        let picture = self.bots[look.number()].get_or_insert_with(|| Picture::of_bot(look));
        picture.clone()
    }

    fn find(&self, id: MemberId) -> Option<&KnownMember> {
        self.known.iter().find(|known| known.profile.id == id)
    }

    fn find_or_insert(&mut self, id: MemberId) -> &mut KnownMember {
        if let Some(index) = self.known.iter().position(|known| known.profile.id == id) {
            return &mut self.known[index];
        }
        if self.known.len() == MAX_KNOWN {
            let has_left =
                |known: &KnownMember| self.named.iter().all(|(id, _)| *id != known.profile.id);
            let oldest = self.known.iter().position(has_left);
            self.known.remove(oldest.unwrap_or(0));
        }
        self.known.push_mut(KnownMember {
            profile: MemberProfile {
                id,
                name: names::nameless(),
                avatar: Vec::new(),
            },
            pictures: Vec::new(),
            match_key: None,
        })
    }
}

impl KnownMember {
    /// The name and picture of one of the players on this member's device.
    fn player(&mut self, local: usize) -> (String, Picture) {
        while self.pictures.len() <= local {
            let MemberProfile { id, avatar, .. } = &self.profile;
            self.pictures.push(match self.pictures.len() {
                0 => Picture::of_member(*id, avatar),
                extra => Picture::of_member(id.wrapping_add(extra as u64), &[]),
            });
        }
        let name = match local {
            0 => self.profile.name.clone(),
            _ => names::of_local_player(&self.profile.name, local),
        };
        // The field draws names by itself.
        (
            hidden_code::masked(&name).into(),
            self.pictures[local].clone(),
        )
    }
}
