//! One thought of a living bot. It drops a bomb only with a way out, flees before it does anything
//! else, and never looks inside a crate.

use parlor_kit::{Dir, Input, Rng};

use super::{
    Bomber,
    blast::Blast,
    bomb::Bomb,
    bot::{BOMB, Wits, hold},
    field::{Cells, Tile},
    forecast::{Fate, Forecast, Timetable},
    player::Player,
    walker::TILE,
};
use crate::grid::Cell;

/// Ticks to spare when fleeing, and more when choosing to make a danger of its own.
const MARGIN: i32 = 3;
const OWN_BOMB_MARGIN: i32 = 14;
/// By how many steps a crate must be nearer than an item to come first.
const CRATE_HANDICAP: usize = 5;
/// And how many more if it lies away from the middle, so that bots dig towards each other.
const OUTWARD_HANDICAP: usize = 3;
/// How often in a hundred it steps at random, which gets it out of any rut.
const WHIM: u32 = 6;
/// How many steps it looks for something to do: across the largest field, with detours.
const SEARCH_STEPS: usize = 44;

/// The field as one bot sees it.
pub(super) struct Mind<'a> {
    round: &'a Bomber,
    seat: usize,
    player: &'a Player,
    here: Cell,
    wits: Wits,
    dice: Rng,
    open: Cells,
    items: Cells,
    crates: Cells,
    rivals: Cells,
}

impl<'a> Mind<'a> {
    pub(super) fn new(round: &'a Bomber, seat: usize, wits: Wits) -> Self {
        let player = &round.players[seat];
        let [mut floor, mut items, mut crates] = [Cells::NONE; 3];
        round.field.iter().for_each(|(at, tile)| match tile {
            Tile::Floor => floor.add(at),
            Tile::Item(_) => items.add(at),
            Tile::Crate(_) => crates.add(at),
            _ => {}
        });
        let rivals = round.living().filter(|(other, _)| *other != seat);
        Self {
            round,
            seat,
            player,
            here: player.walker.cell,
            wits,
            dice: player.walker.cell.dice(round.clock.into()),
            open: (floor | items) - round.mined(),
            items,
            crates,
            rivals: rivals.map(|(_, rival)| rival.walker.cell).collect(),
        }
    }

    pub(super) fn decide(mut self) -> Input {
        let forecast = self.forecast(self.wits.alertness, None);
        let doomed = forecast.doomed();
        if let Some(escape) = self.bomb(&doomed) {
            return Input::new(hold(escape), Some(BOMB));
        }
        let way = if doomed.has(self.here) {
            self.flee(&forecast)
        } else {
            self.roam(&doomed)
        };
        hold(way).into()
    }

    fn forecast(&self, alertness: u8, imagined: Option<Bomb>) -> Forecast {
        let bombs = self.round.bombs.iter().copied();
        let seen =
            bombs.filter(|bomb| bomb.fuse <= alertness || usize::from(bomb.owner) == self.seat);
        Forecast::new(
            self.round,
            self.crates,
            seen.chain(imagined),
            self.wits.foresight,
        )
    }

    fn timetable(&self, forecast: &Forecast, margin: i32) -> Timetable {
        let (speed, offset) = (self.player.speed(), self.player.walker.offset);
        forecast.timetable(
            TILE / speed + 1,
            margin + (offset.x + offset.y).abs() / speed,
        )
    }

    /// The ways that it can go, from a random one round, each with the tile that it leads to.
    fn ways(&mut self) -> impl Iterator<Item = (Dir, Cell)> + use<> {
        let (first, here, open) = (self.dice.below(4) as usize, self.here, self.open);
        let ways = Dir::ALL.into_iter().map(move |dir| dir.turned(first));
        ways.map(move |dir| (dir, here.next(dir)))
            .filter(move |(_, to)| open.has(*to))
    }

    /// The quickest way to safety, which may be to wait, and what comes of it.
    fn escape(&mut self, table: &Timetable, open: &Cells) -> (Option<Dir>, Fate) {
        let (here, middle) = (self.here, self.middle());
        let moves = self
            .ways()
            .filter(|(_, to)| open.has(*to))
            .map(|(dir, to)| (Some(dir), to));
        let fates = [(None, here)].into_iter().chain(moves).map(|(way, to)| {
            let inwards = middle.map_or(0, |middle| -to.distance(middle));
            (way, table.fate(to, 1, open), inwards)
        });
        let best = fates.max_by_key(|(_, fate, inwards)| (*fate, *inwards));
        best.map_or((None, Fate::Caught(0)), |(way, fate, _)| (way, fate))
    }

    fn flee(&mut self, forecast: &Forecast) -> Option<Dir> {
        let (table, open) = (self.timetable(forecast, MARGIN), self.open);
        // A rival could shut the way with a bomb, so one that leads past nobody comes first.
        if self.wits.schemes
            && let (way, Fate::Safe(_)) = self.escape(&table, &(open - self.rivals.spread()))
        {
            return way;
        }
        if let (way, Fate::Safe(_)) = self.escape(&table, &open) {
            return way;
        }
        let (way, fate) = self.escape(&self.timetable(forecast, 0), &open);
        let (here, mined) = (self.here, self.round.mined());
        let can_roll =
            |dir: &Dir| mined.has(here.next(*dir)) && open.has(here.next(*dir).next(*dir));
        let kick = Dir::ALL.into_iter().find(can_roll);
        kick.filter(|_| self.player.can_kick && !fate.is_safe())
            .or(way)
    }

    /// The way to run, if a bomb here is both useful and safe.
    fn bomb(&mut self, doomed: &Cells) -> Option<Option<Dir>> {
        if !self.round.has_bomb(self.seat) || !self.open.has(self.here) {
            return None;
        }
        let bomb = Bomb::new(self.here, self.seat, self.player.range);
        let hit = Blast::of(&bomb, &self.round.field, &self.crates).cells();
        let (neighbour, is_late) = (self.neighbour(), self.middle().is_some());
        let threatens = hit.meets(&self.rivals) || is_late && neighbour.is_some();
        let digs = hit.meets(&(self.crates - *doomed)) && !hit.meets(&self.items);
        let is_keen =
            (threatens || digs && !doomed.has(self.here)) && self.dice.chance(self.wits.keenness);
        if !(is_keen || self.wits.schemes && neighbour.is_some()) {
            return None;
        }
        let forecast = self.forecast(u8::MAX, Some(bomb));
        let table = self.timetable(&forecast, OWN_BOMB_MARGIN);
        let open = self.open - Cells::only(self.here);
        let theirs = neighbour.map(|rival| table.fate(rival.walker.cell, 0, &open));
        if !is_keen && theirs.is_none_or(Fate::is_safe) {
            return None;
        }
        let wary_of = if self.wits.schemes {
            self.rivals - Cells::only(self.here)
        } else {
            Cells::NONE
        };
        let (way, fate) = self.escape(&table, &(open - wary_of));
        // Once the last block is in sight nobody is safe, and it is enough to be caught last.
        let is_last_stand =
            (self.open - *doomed).is_empty() && theirs.is_some_and(|theirs| theirs < fate);
        (fate.is_safe() || is_last_stand).then_some(way)
    }

    /// The nearest rival, if they are within a few steps.
    fn neighbour(&self) -> Option<&'a Player> {
        let rivals = self.round.living().filter(|(other, _)| *other != self.seat);
        let near = rivals
            .map(|(_, rival)| rival)
            .filter(|rival| rival.walker.cell.distance(self.here) <= 4);
        near.min_by_key(|rival| {
            let at = rival.walker.cell;
            (at.distance(self.here), at.x, at.y, rival.range)
        })
    }

    /// The last place to close, once the spiral is on this bot's mind.
    fn middle(&self) -> Option<Cell> {
        let spiral = &self.round.spiral;
        let is_late = spiral.landed > 0 || spiral.lands_in <= self.wits.foresight * 2;
        is_late.then(|| self.round.field.middle())
    }

    /// A step towards the most tempting item, crate or rival, over tiles that no flame will reach.
    fn roam(&mut self, doomed: &Cells) -> Option<Dir> {
        if self.dice.chance(self.wits.dawdling) {
            return None;
        }
        let here = Cells::only(self.here);
        let mut calm = self.open - *doomed - here;
        if let Some(rival) = self.neighbour().filter(|_| self.wits.schemes) {
            let bomb = Bomb::new(rival.walker.cell, self.seat, rival.range);
            let table = self.timetable(&self.forecast(u8::MAX, Some(bomb)), MARGIN);
            let open = self.open - Cells::only(bomb.cell);
            let pockets = self.ways().map(|(_, to)| to);
            calm = calm
                - pockets
                    .filter(|to| !table.fate(*to, 1, &open).is_safe())
                    .collect();
        }
        let mut lure = if let Some(middle) = self.middle() {
            Cells::only(middle).spread().spread() & calm
        } else if self.dice.chance(WHIM) {
            calm
        } else {
            self.items & calm
        };
        let (crates, middle) = (self.crates - *doomed, self.round.field.middle());
        let is_inward = |at: &Cell| at.distance(middle) < self.here.distance(middle);
        let inward_crates: Cells = crates.iter().filter(is_inward).collect();
        let beside = here.spread();
        for step in 0..SEARCH_STEPS {
            if step == CRATE_HANDICAP {
                lure = lure | inward_crates.spread() & calm;
            }
            if step == CRATE_HANDICAP + OUTWARD_HANDICAP {
                lure = lure | crates.spread() & calm;
            }
            if step == self.wits.shyness {
                lure = lure | self.rivals.spread() & calm;
            }
            if lure.meets(&beside) {
                return self
                    .ways()
                    .find(|(_, to)| lure.has(*to))
                    .map(|(dir, _)| dir);
            }
            let wider = lure.spread() & calm;
            if wider == lure && step > self.wits.shyness.max(CRATE_HANDICAP + OUTWARD_HANDICAP) {
                break;
            }
            lure = wider;
        }
        None
    }
}
