//! Who gets a seat. People come before bots, and no person is unseated during a match.

use parlor_kit::{Input, Level, MAX_SEATS, Team};

use super::{MAX_LOCAL_PLAYERS, Owner, Party, Phase, Seat};
use crate::{Cup, CupStage, GameChoice, PersonId};

/// When someone who is watching a match will get to play, as things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextSeat {
    /// In the next round, which is sure to come.
    NextRound,
    /// In the next round, or in the next match if this round decides this one.
    NextRoundOrMatch,
    /// In the next match.
    NextMatch,
    /// Not before someone leaves.
    WhenFree,
}

impl Party {
    /// For a person who has no seat in the match that is going on.
    pub fn next_seat(&self, id: PersonId) -> NextSeat {
        let is_seated_by = |seat| self.seated_by(seat).is_seated(id);
        let is_round_over = matches!(self.phase(), Phase::RoundOver(..));
        if self.is_in_cup() && is_seated_by(Self::seat_at_table) {
            NextSeat::NextRoundOrMatch
        } else if self.match_outcome().is_none() && is_seated_by(Self::seat_for_next_round) {
            match self.is_match_point() && !is_round_over {
                true => NextSeat::NextRoundOrMatch,
                false => NextSeat::NextRound,
            }
        } else if is_seated_by(Self::seat_for_new_match) {
            NextSeat::NextMatch
        } else {
            NextSeat::WhenFree
        }
    }

    /// How many would play a match that started now. Results still show those who have gone.
    pub fn players_in_next_match(&self) -> usize {
        match self.phase() {
            Phase::Results(_) => self.seated_by(Self::seat_for_new_match).seats().len(),
            _ => self.seats().len(),
        }
    }

    fn seated_by(&self, seat: fn(&mut Self)) -> Self {
        let mut party = Self::of(&self.catalog, self.state.clone(), None);
        seat(&mut party);
        party
    }

    /// A cup keeps its seats. So does a match that will go on after its game's failure, if any has
    /// a win.
    pub(super) fn seat_in_lobby(&mut self) {
        if self.cup().is_some_and(|cup| cup.stage == CupStage::Table) {
            return self.seat_at_table();
        }
        match self.is_in_cup() || self.has_failed() && self.seats().iter().any(|seat| seat.wins > 0)
        {
            true => self.seat_for_next_round(),
            false => self.seat_for_new_match(),
        }
    }

    /// Frees the seats of those who have gone, and seats everyone there is space for.
    fn seat_for_new_match(&mut self) {
        while let Some(seat) = self.abandoned_seats().last() {
            self.remove_seat(seat);
        }
        while self.seats().len() > self.state.game.max_seats() {
            let seat = self.weakest_bot().unwrap_or(self.seats().len() - 1);
            self.remove_seat(seat);
        }
        self.seat_those_waiting();
    }

    /// Gives latecomers the seats of those who chose to go, then the free seats, and then those of
    /// the bots that are furthest behind.
    pub(super) fn seat_for_next_round(&mut self) {
        while let Some(owner) = self.next_waiting()
            && let Some(seat) = self.given_up_seat()
        {
            self.remove_seat(seat);
            self.add_seat(owner);
        }
        self.seat_those_waiting();
    }

    /// Between a cup's games: frees the seats of those who chose to go, and seats latecomers.
    pub(super) fn seat_at_table(&mut self) {
        self.keep_cup_players();
        self.seat_for_next_round();
    }

    /// Puts a cup's game away, with the seats that were only there to finish it. A champion stays.
    pub(super) fn keep_cup_players(&mut self) {
        self.choose_game(GameChoice::NONE);
        self.fill_teams();
        for seat in Vec::from_iter(self.given_up_seats()).into_iter().rev() {
            if !self.seats()[seat].cup.is_champion {
                self.remove_seat(seat);
            }
        }
    }

    /// Gives the seats of someone who quit or was kicked to bots, since a round can't lose a seat.
    /// Each starts with no wins, unless they were won for a team. Its points stay, since they may be
    /// part of a total that everyone shares.
    pub(super) fn substitute_bots_for(&mut self, id: PersonId) {
        let has_teams = self.has_teams();
        for local in 0..MAX_LOCAL_PLAYERS {
            let Some(index) = self.seat_of(id, local) else {
                continue;
            };
            self.save_trophies(index);
            let seat = &mut self.state.seats[index];
            (seat.owner, seat.is_substitute) = (Owner::Bot(Level::Normal), true);
            seat.cup = Default::default();
            if !has_teams {
                (seat.wins, seat.rivals_beaten) = (0, 0);
            }
        }
    }

    pub(super) fn add_seat(&mut self, owner: Owner) {
        self.add_seat_to(self.shortest_team(), owner, false);
    }

    pub(super) fn add_seat_to(&mut self, team: Team, owner: Owner, is_filler: bool) {
        let is_free = |look: &u8| self.seats().iter().all(|seat| seat.look != *look);
        let look = (0..MAX_SEATS as u8).find(is_free);
        if let Some(look) = look.filter(|_| !self.is_full()) {
            let input = Input::default();
            let trophies = self.saved_trophies(owner).map_or(0, std::mem::take);
            self.state.seats.push(Seat {
                owner,
                look,
                team,
                is_filler,
                is_substitute: false,
                cup: Default::default(),
                wins: u8::from(self.has_teams()) * self.state.team_wins[team.number()],
                rivals_beaten: 0,
                trophies,
                was_covered: false,
                total_before_cover: 0,
                points: 0,
                input,
            });
        }
    }

    pub(super) fn is_full_of_people(&self) -> bool {
        self.is_full() && self.weakest_bot().is_none()
    }

    fn remove_seat(&mut self, seat: usize) {
        self.save_trophies(seat);
        self.state.seats.remove(seat);
    }

    /// Moves a seat's trophies to its person, who is about to lose it.
    fn save_trophies(&mut self, seat: usize) {
        let trophies = std::mem::take(&mut self.state.seats[seat].trophies);
        if let Some(saved) = self.saved_trophies(self.seats()[seat].owner) {
            *saved = trophies;
        }
    }

    /// A cup that is under way seats no more than one of its games can.
    fn is_full(&self) -> bool {
        let cup = self.cup().filter(|_| self.is_in_cup());
        let cups_limit = cup.and_then(Cup::max_seats).unwrap_or(MAX_SEATS);
        self.seats().len() >= self.state.game.max_seats().min(cups_limit)
    }

    fn seat_those_waiting(&mut self) {
        while let Some(owner) = self.next_waiting() {
            if self.is_full() {
                let Some(seat) = self.weakest_bot() else {
                    break;
                };
                self.remove_seat(seat);
            }
            self.add_seat(owner);
        }
        self.fill_teams();
    }

    /// Every device gets one seat before any gets a second.
    fn next_waiting(&self) -> Option<Owner> {
        (0..MAX_LOCAL_PLAYERS).find_map(|local| {
            let mut wanting = self
                .people()
                .iter()
                .filter(|person| local < person.local_players);
            let person = wanting.find(|person| self.seat_of(person.id, local).is_none())?;
            Some(Owner::Person(person.id, local))
        })
    }

    /// A filler if there is one, and the last among equals.
    fn weakest_bot(&self) -> Option<usize> {
        let seats = self.seats().iter().enumerate().rev();
        let bots = seats.filter(|(_, seat)| seat.is_bot());
        let (index, _) = bots
            .min_by_key(|(_, seat)| (!seat.is_filler, seat.cup.points, seat.wins, seat.points))?;
        Some(index)
    }

    fn abandoned_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.seats().len()).filter(|&seat| self.is_abandoned(seat))
    }

    /// Whether the person who played a seat has left the party.
    pub(super) fn is_abandoned(&self, seat: usize) -> bool {
        let seat = &self.seats()[seat];
        seat.is_substitute || !seat.is_bot() && self.person_behind(seat.owner).is_none()
    }

    fn given_up_seat(&self) -> Option<usize> {
        self.given_up_seats().next()
    }

    /// Those of people who chose to go, or were kicked.
    pub(super) fn given_up_seats(&self) -> impl Iterator<Item = usize> {
        let is_kept = |seat: usize| self.is_kept_for(self.seats()[seat].owner);
        self.abandoned_seats().filter(move |&seat| !is_kept(seat))
    }

    fn is_kept_for(&self, owner: Owner) -> bool {
        let mut former = self.state.former_people.iter();
        former.any(|it| it.keeps_seats && matches!(owner, Owner::Person(id, _) if id == it.id))
    }
}
