//! Chooses a living bot's next move. It drops a bomb only with a way out for itself and its friends,
//! flees before it does anything else, and never looks inside a crate.

use parlor_sdk::cells::Cell;
use parlor_sdk::{Dir, Input, Rng};

use super::{
    BOMB, Skill,
    forecast::{DangerMap, Escape, Forecast},
    hold,
};
use crate::Bomber;
use crate::bomb::{Bomb, blast::Blast};
use crate::field::{Cells, MAX_SIDE, tile::Tile};
use crate::player::Player;

/// Ticks to spare when fleeing, and more when it chooses to drop a bomb.
const MARGIN: i32 = 3;
const OWN_BOMB_MARGIN: i32 = 14;
/// By how many steps a crate must be nearer than an item to come first.
const CRATE_PENALTY: usize = 5;
/// And how many more if it lies away from the middle, so that bots dig towards each other.
const OUTWARD_PENALTY: usize = 3;
/// How often in a hundred it steps at random, which breaks any loop.
const RANDOM_STEP_PERCENT: u32 = 6;
/// How many steps it looks for something to do: across the largest field, with detours.
const SEARCH_STEPS: usize = 44;

/// The field as one bot sees it.
pub(crate) struct Planner<'a> {
    round: &'a Bomber,
    seat: usize,
    player: &'a Player,
    here: Cell,
    skill: Skill,
    rng: Rng,
    open: Cells,
    items: Cells,
    crates: Cells,
    rivals: Cells,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(round: &'a Bomber, seat: usize, skill: Skill) -> Self {
        let player = &round.players[seat];
        let [mut floor, mut items, mut crates] = [Cells::NONE; 3];
        round.field.iter().for_each(|(at, tile)| match tile {
            Tile::Floor => floor.add(at),
            Tile::Item(_) => items.add(at),
            Tile::Crate(_) => crates.add(at),
            _ => {}
        });
        Self {
            round,
            seat,
            player,
            here: player.walker.cell,
            skill,
            rng: player.walker.cell.bot_rng(round.clock.into()),
            open: (floor | items) - round.bomb_blocked_cells(),
            items,
            crates,
            rivals: round.rivals(seat).map(|rival| rival.walker.cell).collect(),
        }
    }

    pub(crate) fn decide(mut self) -> Input {
        let forecast = self.forecast(self.skill.notice_fuse_ticks, None);
        let dangerous = forecast.dangerous();
        if let Some(escape) = self.bomb(&dangerous) {
            return Input::new(hold(escape), Some(BOMB));
        }
        let way = if dangerous.has(self.here) {
            self.flee(&forecast)
        } else {
            self.roam(&dangerous)
        };
        hold(way).into()
    }

    fn forecast(&self, notice_fuse_ticks: u8, hypothetical: Option<Bomb>) -> Forecast {
        let bombs = self.round.bombs.iter().copied();
        let seen = bombs.filter(|bomb| {
            bomb.fuse <= notice_fuse_ticks
                || !self.round.sides.are_rivals(bomb.owner.into(), self.seat)
        });
        let horizon = self.skill.spiral_horizon_ticks;
        Forecast::new(self.round, self.crates, seen.chain(hypothetical), horizon)
    }

    /// The ways that it can go, from a random one round, each with the tile that it leads to.
    fn ways(&mut self) -> impl Iterator<Item = (Dir, Cell)> + use<> {
        let (first, here, open) = (self.rng.below(4) as usize, self.here, self.open);
        let ways = Dir::ALL.into_iter().map(move |dir| dir.turned(first));
        ways.map(move |dir| (dir, here.next(dir)))
            .filter(move |(_, to)| open.has(*to))
    }

    /// The quickest way to safety, which may be to wait, and what comes of it.
    fn escape(&mut self, map: &DangerMap, open: &Cells) -> (Option<Dir>, Escape) {
        let (here, closing_centre) = (self.here, self.closing_centre());
        let moves = self
            .ways()
            .filter(|(_, to)| open.has(*to))
            .map(|(dir, to)| (Some(dir), to));
        let escapes = [(None, here)].into_iter().chain(moves).map(|(way, to)| {
            let inwards = closing_centre.map_or(0, |closing_centre| -to.distance(closing_centre));
            (way, map.best_escape(to, 1, open), inwards)
        });
        let best = escapes.max_by_key(|(_, outcome, inwards)| (*outcome, *inwards));
        best.map_or((None, Escape::Caught(0)), |(way, outcome, _)| {
            (way, outcome)
        })
    }

    fn flee(&mut self, forecast: &Forecast) -> Option<Dir> {
        let (map, open) = (forecast.danger_map(self.player, MARGIN), self.open);
        // A rival could shut the way with a bomb, so one that leads past nobody comes first.
        if self.skill.predicts_rivals
            && let (way, Escape::Safe(_)) =
                self.escape(&map, &(open - with_neighbours(self.rivals)))
        {
            return way;
        }
        if let (way, Escape::Safe(_)) = self.escape(&map, &open) {
            return way;
        }
        let (way, outcome) = self.escape(&forecast.danger_map(self.player, 0), &open);
        let (here, bomb_blocked_cells) = (self.here, self.round.bomb_blocked_cells());
        let can_roll = |dir: &Dir| {
            bomb_blocked_cells.has(here.next(*dir)) && open.has(here.next(*dir).next(*dir))
        };
        let kick = Dir::ALL.into_iter().find(can_roll);
        kick.filter(|_| self.player.can_kick && !outcome.is_safe())
            .or(way)
    }

    /// The way to run, if a bomb here is both useful and safe.
    fn bomb(&mut self, dangerous: &Cells) -> Option<Option<Dir>> {
        if !self.round.has_bomb(self.seat) || !self.open.has(self.here) {
            return None;
        }
        let bomb = Bomb::new(self.here, self.seat, self.player.range);
        let hit = Blast::of(&bomb, &self.round.field, &self.crates).cells();
        let (neighbour, is_late) = (self.neighbour(), self.closing_centre().is_some());
        let threatens = hit.intersects(&self.rivals) || is_late && neighbour.is_some();
        let breaks_crate =
            hit.intersects(&(self.crates - *dangerous)) && !hit.intersects(&self.items);
        let wants_to_bomb = (threatens || breaks_crate && !dangerous.has(self.here))
            && self.rng.chance(self.skill.bomb_percent);
        if !(wants_to_bomb || self.skill.predicts_rivals && neighbour.is_some()) {
            return None;
        }
        let forecast = self.forecast(u8::MAX, Some(bomb));
        let map = forecast.danger_map(self.player, OWN_BOMB_MARGIN);
        let open = self.open - Cells::only(self.here);
        let endangers = |friend: &Player| {
            let at = friend.walker.cell;
            let map = forecast.danger_map(friend, OWN_BOMB_MARGIN);
            hit.has(at) || !map.best_escape(at, 0, &open).is_safe()
        };
        let spares_friends = !self.round.friends(self.seat).any(endangers);
        let theirs = neighbour.map(|rival| map.best_escape(rival.walker.cell, 0, &open));
        if !wants_to_bomb && theirs.is_none_or(Escape::is_safe) {
            return None;
        }
        let avoided = if self.skill.predicts_rivals {
            self.rivals - Cells::only(self.here)
        } else {
            Cells::NONE
        };
        let (way, outcome) = self.escape(&map, &(open - avoided));
        // Once the last block is in sight nobody is safe, and it is enough to be caught last.
        let is_last_stand =
            (self.open - *dangerous).is_empty() && theirs.is_some_and(|theirs| theirs < outcome);
        (outcome.is_safe() && spares_friends || is_last_stand).then_some(way)
    }

    /// The nearest rival, if they are within a few steps.
    fn neighbour(&self) -> Option<&'a Player> {
        let rivals = self.round.rivals(self.seat);
        let near = rivals.filter(|rival| rival.walker.cell.distance(self.here) <= 4);
        near.min_by_key(|rival| {
            let at = rival.walker.cell;
            (at.distance(self.here), at.x, at.y, rival.range)
        })
    }

    /// The last cell to close, once the spiral is near enough for this bot to allow for it.
    fn closing_centre(&self) -> Option<Cell> {
        let spiral = &self.round.spiral;
        let is_late = spiral.landed > 0 || spiral.lands_in <= self.skill.spiral_horizon_ticks * 2;
        is_late.then(|| self.round.field.middle())
    }

    /// A step towards the best item, crate or rival, over tiles that no flame will reach.
    fn roam(&mut self, dangerous: &Cells) -> Option<Dir> {
        if self.rng.chance(self.skill.idle_percent) {
            return None;
        }
        let here = Cells::only(self.here);
        let mut safe = self.open - *dangerous - here;
        if let Some(rival) = self.neighbour().filter(|_| self.skill.predicts_rivals) {
            let bomb = Bomb::new(rival.walker.cell, self.seat, rival.range);
            let map = self
                .forecast(u8::MAX, Some(bomb))
                .danger_map(self.player, MARGIN);
            let open = self.open - Cells::only(bomb.cell);
            let next_cells = self.ways().map(|(_, to)| to);
            let traps = next_cells.filter(|to| !map.best_escape(*to, 1, &open).is_safe());
            safe = safe - traps.collect();
        }
        let mut targets = if let Some(closing_centre) = self.closing_centre() {
            with_neighbours(with_neighbours(Cells::only(closing_centre))) & safe
        } else if self.rng.chance(RANDOM_STEP_PERCENT) {
            safe
        } else {
            self.items & safe
        };
        let (crates, middle) = (self.crates - *dangerous, self.round.field.middle());
        let is_inward = |at: &Cell| at.distance(middle) < self.here.distance(middle);
        let inward_crates: Cells = crates.iter().filter(is_inward).collect();
        let beside = with_neighbours(here);
        for step in 0..SEARCH_STEPS {
            if step == CRATE_PENALTY {
                targets = targets | with_neighbours(inward_crates) & safe;
            }
            if step == CRATE_PENALTY + OUTWARD_PENALTY {
                targets = targets | with_neighbours(crates) & safe;
            }
            if step == self.skill.rival_penalty {
                targets = targets | with_neighbours(self.rivals) & safe;
            }
            if targets.intersects(&beside) {
                let way = self.ways().find(|(_, to)| targets.has(*to));
                return way.map(|(dir, _)| dir);
            }
            let wider = with_neighbours(targets) & safe;
            let has_all_targets =
                step > self.skill.rival_penalty && step > CRATE_PENALTY + OUTWARD_PENALTY;
            if wider == targets && has_all_targets {
                break;
            }
            targets = wider;
        }
        None
    }
}

/// These cells and the four neighbours of each.
fn with_neighbours(mut cells: Cells) -> Cells {
    cells.flood(&const { Cells::square(0, MAX_SIDE as i8 - 1) });
    cells
}
