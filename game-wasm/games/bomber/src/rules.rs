//! One tick of Bomber. Each stage treats all players alike before the next begins.

use parlor_sdk::effects::{KNOCKOUT, PICKUP};
use parlor_sdk::{Cues, Input, MAX_SEATS};

use crate::Bomber;
use crate::field::{Cells, centre, tile::Tile};
use crate::player::{GHOST_SPEED, Player};

impl Bomber {
    pub(crate) fn advance(&mut self, inputs: &[Input], cues: &mut Cues) {
        self.clock = self.clock.wrapping_add(1);
        for ticks in self.players.iter_mut().filter_map(|p| p.dead_for.as_mut()) {
            *ticks = ticks.saturating_add(1);
        }
        self.age_flames();
        if !self.ending.is_decided() {
            self.launch_bombs(inputs, cues);
            self.walk(inputs);
            self.kick_bombs(inputs);
            self.move_bombs(cues);
            self.spiral.tick(&mut self.field, cues);
            self.bombs
                .retain(|bomb| self.field.get(bomb.cell) != Tile::Block);
            self.collect_items(cues);
            self.detonate(cues);
            self.knock_out(cues);
        }
        self.ending
            .tick(self.players.iter().map(Player::is_alive), self.sides);
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Player)> + Clone {
        let seats = self.players.iter().enumerate();
        seats.filter(|(_, player)| player.is_alive())
    }

    /// The living who play against this seat.
    pub(crate) fn rivals(&self, seat: usize) -> impl Iterator<Item = &Player> {
        let rivals = self
            .living()
            .filter(move |(other, _)| self.sides.are_rivals(seat, *other));
        rivals.map(|(_, rival)| rival)
    }

    /// The living who play with this seat.
    pub(crate) fn friends(&self, seat: usize) -> impl Iterator<Item = &Player> {
        let friends = self
            .living()
            .filter(move |(other, _)| self.sides.are_friends(seat, *other));
        friends.map(|(_, friend)| friend)
    }

    fn walk(&mut self, inputs: &[Input]) {
        let (bomb_blocked_cells, field) = (self.bomb_blocked_cells(), &self.field);
        for (player, input) in self.players.iter_mut().zip(inputs) {
            if player.is_alive() {
                let is_open = |at| field.get(at).is_floor() && !bomb_blocked_cells.has(at);
                player.walker.walk(input.steer, player.speed(), is_open);
            } else if player.is_ghost() {
                player
                    .ghost
                    .walk(input.steer, GHOST_SPEED, |at| field.is_rim(at));
            }
        }
    }

    /// Everyone who reaches an item on the same tick gets it.
    fn collect_items(&mut self, cues: &mut Cues) {
        let mut emptied = Cells::NONE;
        for (seat, player) in self.players.iter_mut().enumerate() {
            let here = player.walker.cell;
            if let (Tile::Item(item), true) = (self.field.get(here), player.is_alive()) {
                player.collect(item);
                emptied.add(here);
                cues.play(&PICKUP, Some(seat), centre(here));
            }
        }
        for player in self.players.iter().filter(|p| emptied.has(p.walker.cell)) {
            self.field.set(player.walker.cell, Tile::Floor);
        }
    }

    /// Every rival whose flame is on the victim gets the credit.
    fn knock_out(&mut self, cues: &mut Cues) {
        for seat in 0..self.players.len() {
            let walker = self.players[seat].walker;
            let is_hit = self.is_burning(walker.cell) || self.field.get(walker.cell) == Tile::Block;
            if !is_hit || !self.players[seat].is_alive() {
                continue;
            }
            self.players[seat].dead_for = Some(0);
            cues.play(&KNOCKOUT, Some(seat), walker.position());
            let mut is_credited = [false; MAX_SEATS];
            for blast in self.blasts.iter().filter(|blast| blast.covers(walker.cell)) {
                is_credited[usize::from(blast.owner)] =
                    self.sides.are_rivals(blast.owner.into(), seat);
            }
            for (player, is_credited) in self.players.iter_mut().zip(is_credited) {
                player.knockouts = player.knockouts.saturating_add(is_credited.into());
            }
        }
    }
}
