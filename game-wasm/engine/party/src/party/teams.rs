//! Who is in which team. People choose their own, and bots fill the short ones.
//!
//! No team is ever empty or has more than its share of the seats.

use parlor_kit::Team;

use super::{Owner, Party, Seat};

impl Party {
    /// The teams of the current or next match. There are none if everyone plays for themselves.
    pub fn teams(&self) -> impl ExactSizeIterator<Item = Team> + Clone + use<> {
        (0..self.state.team_count()).map(Team::new)
    }

    /// Whether the match is played in teams.
    pub fn has_teams(&self) -> bool {
        self.state.team_count() > 0
    }

    /// A seat's team, if there are any.
    pub fn team_of(&self, seat: usize) -> Option<Team> {
        Some(self.seats().get(seat).filter(|_| self.has_teams())?.team)
    }

    /// A team's seats.
    pub fn members(&self, team: Team) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.seats().len()).filter(move |&seat| self.team_of(seat) == Some(team))
    }

    /// The most seats in one team.
    pub fn team_capacity(&self) -> usize {
        self.state.team_capacity()
    }

    /// The team for a new seat: the smallest, and of those the one with fewest people.
    pub(super) fn shortest_team(&self) -> Team {
        let is_person = |seat: &usize| !self.seats()[*seat].is_bot();
        let people = |team| self.members(team).filter(is_person).count();
        let shortest = self
            .teams()
            .min_by_key(|&it| (self.team_size(it), people(it)));
        shortest.unwrap_or(Team::new(0))
    }

    /// Adds and removes fillers until each team is as large as the largest is without them. Once
    /// the leader has chosen bots, only an empty team is filled.
    pub(super) fn fill_teams(&mut self) {
        let largest = self.teams().map(|team| self.team_size(team)).max();
        let wanted = largest
            .filter(|_| self.state.fills_teams)
            .unwrap_or(0)
            .max(1);
        let is_spare = |party: &Self, seat: &Seat| {
            seat.is_filler && (!party.has_teams() || party.members(seat.team).count() > wanted)
        };
        while let Some(spare) = self.seats().iter().rposition(|seat| is_spare(self, seat)) {
            self.state.seats.remove(spare);
        }
        for team in self.teams() {
            for _ in self.members(team).count()..wanted {
                self.add_seat_to(team, Owner::Bot(self.state.filler_level), true);
            }
        }
    }

    /// The leader is choosing bots, so those that are there stay, and no others come.
    pub(super) fn stop_filling_teams(&mut self) {
        self.state.fills_teams = false;
        for seat in &mut self.state.seats {
            seat.is_filler = false;
        }
    }

    /// A full team gives a bot in exchange, or else a person if it `may_move_a_person`.
    pub(super) fn move_to_team(&mut self, seat: usize, team: Team, may_move_a_person: bool) {
        let from = self.seats()[seat].team;
        if from == team || !self.teams().any(|it| it == team) {
            return;
        }
        if self.team_size(team) == self.team_capacity() {
            let bot = self.members(team).rfind(|&it| self.seats()[it].is_bot());
            let person = self.members(team).next_back().filter(|_| may_move_a_person);
            let Some(other) = bot.or(person) else { return };
            self.state.seats[other].team = from;
        }
        let seat = &mut self.state.seats[seat];
        (seat.team, seat.is_filler) = (team, false);
        self.fill_teams();
    }

    /// Deals the people, in order or at random, and then the bots.
    pub(super) fn deal_teams(&mut self, is_random: bool) {
        let state = &mut self.state;
        state.seats.retain(|seat| !seat.is_filler);
        let (count, mut left) = (state.team_count().max(1), Vec::from_iter(&mut state.seats));
        let mut pick =
            |bound: usize| usize::from(is_random) * state.rng.below(bound as u32) as usize;
        for team in (pick(count)..).take(left.len()) {
            let has_people = left.iter().any(|seat| !seat.is_bot());
            let next =
                Vec::from_iter((0..left.len()).filter(|&it| left[it].is_bot() != has_people));
            left.remove(next[pick(next.len())]).team = Team::new(team % count);
        }
        self.state.fills_teams = true;
        self.fill_teams();
    }

    /// Moves the latest arrivals, bots first, until no team has two more than another.
    pub(super) fn balance_teams(&mut self) {
        self.state.seats.retain(|seat| !seat.is_filler);
        while let Some(largest) = self.teams().max_by_key(|&team| self.team_size(team))
            && self.team_size(largest) > self.team_size(self.shortest_team()) + 1
            && let Some(seat) = self
                .members(largest)
                .max_by_key(|&it| self.seats()[it].is_bot())
        {
            self.state.seats[seat].team = self.shortest_team();
        }
        self.state.fills_teams = true;
        self.fill_teams();
    }

    /// Without its fillers.
    fn team_size(&self, team: Team) -> usize {
        let members = self.members(team);
        members.filter(|&it| !self.seats()[it].is_filler).count()
    }
}

impl super::State {
    pub(super) fn team_count(&self) -> usize {
        let format = self.game.format;
        match format.are_teams_optional && (!self.wants_teams || self.cup.is_some()) {
            true => 0,
            false => format.teams.into(),
        }
    }

    fn team_capacity(&self) -> usize {
        self.game.max_seats() / self.team_count().max(1)
    }

    pub(super) fn are_teams_valid(&self) -> bool {
        let teams = (0..self.team_count()).map(Team::new);
        let sizes = teams.map(|team| self.seats.iter().filter(|it| it.team == team).count());
        self.team_count() == 0
            || sizes.clone().sum::<usize>() == self.seats.len()
                && sizes.max() <= Some(self.team_capacity())
    }
}
