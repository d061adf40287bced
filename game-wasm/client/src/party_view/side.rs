//! Those who win or lose as one: a player, a team, or everyone in a game that is played together.

use parlor_kit::{About, Color, Team};

use super::{PartyView, SeatView};
use crate::games::score;
use crate::profile::names;

pub(crate) struct Side<'a> {
    pub(crate) team: Option<Team>,
    pub(crate) seats: Vec<&'a SeatView>,
}

impl Side<'_> {
    /// The team's or the one player's. Players who are all together have none.
    pub(crate) fn name(&self) -> String {
        match (self.team, &self.seats[..]) {
            (Some(team), _) => names::of_team(team),
            (None, [seat]) => seat.name.clone(),
            _ => String::new(),
        }
    }

    pub(crate) fn color(&self) -> Option<Color> {
        self.seats.first().map(|seat| seat.color())
    }

    pub(crate) fn wins(&self) -> u8 {
        self.seats.first().map_or(0, |seat| seat.wins)
    }

    pub(crate) fn score(&self, game: &About) -> u32 {
        let add = |total, seat: &&SeatView| score::add(game, total, seat.points);
        self.seats.iter().fold(0, add)
    }
}

impl PartyView {
    /// In their own order. There are none if everyone plays for themselves.
    pub(crate) fn teams(&self) -> Vec<Side<'_>> {
        let team = |number| self.side(&|it| it.team == Some(Team::new(number)));
        let mut teams = Vec::from_iter((0..self.team_count).map(team));
        for (number, side) in teams.iter_mut().enumerate() {
            side.team = Some(Team::new(number));
        }
        teams
    }

    pub(crate) fn everyone(&self) -> Side<'_> {
        self.side(&|_| true)
    }

    /// The sides, best first.
    pub(crate) fn standings(&self) -> Vec<Side<'_>> {
        if self.is_together() {
            return vec![self.everyone()];
        }
        let mut sides = Vec::<Side>::new();
        for rank in 1..=self.seats.len() {
            for seat in self.seats.iter().filter(|seat| seat.rank == rank) {
                if seat.team.is_none() || sides.iter().all(|it| it.team != seat.team) {
                    sides.push(self.side_of(seat));
                }
            }
        }
        sides
    }

    pub(crate) fn side_of(&self, seat: &SeatView) -> Side<'_> {
        let team = seat.team;
        let side = self.side(&|it| it.look == seat.look || team.is_some() && it.team == team);
        Side { team, ..side }
    }

    fn side(&self, has: &dyn Fn(&SeatView) -> bool) -> Side<'_> {
        let seats = self.seats.iter().filter(|it| has(it)).collect();
        Side { team: None, seats }
    }
}
