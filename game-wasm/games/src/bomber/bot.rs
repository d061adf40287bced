//! Bomber's bots. One thinks as it reaches the middle of a tile, and now and then while it stands.
//! It flees first, drops a bomb only with a way out, and never looks inside a crate.

use parlor_kit::{Dir, Input, Level, Press, Rng, Steer};

use super::{
    Bomber,
    blast::Blast,
    bomb::Bomb,
    field::{Cells, Tile},
    forecast::{Forecast, Timetable},
    player::{GHOST_SPEED, Player},
    walker::{TILE, Walker},
};
use crate::grid::{Cell, cell};

/// What a bot notices, and how keen it is.
struct Wits {
    /// Ticks between thoughts while it stands.
    patience: u16,
    /// It sees a rival's bomb once the fuse is down to this many ticks.
    alertness: u8,
    /// How many ticks ahead it sees the spiral.
    foresight: u16,
    /// How often in a hundred it takes a chance to bomb a crate or a rival.
    keenness: u32,
    /// How often in a hundred it stands about instead of walking on.
    dawdling: u32,
    /// By how many steps a rival must be nearer than an item for it to go hunting.
    shyness: usize,
    /// Whether it thinks of what a rival might do, and of how a rival could get away.
    schemes: bool,
}

impl From<Level> for Wits {
    fn from(level: Level) -> Self {
        let (patience, alertness, foresight, keenness, dawdling, shyness) = match level {
            Level::Easy => (10, 45, 45, 35, 30, 12),
            Level::Normal => (8, 95, 90, 60, 10, 9),
            Level::Hard => (6, u8::MAX, 180, 85, 0, 7),
        };
        let schemes = level == Level::Hard;
        Self {
            patience,
            alertness,
            foresight,
            keenness,
            dawdling,
            shyness,
            schemes,
        }
    }
}

/// Ticks to spare when fleeing, and more when choosing to make a danger of its own.
const MARGIN: i32 = 3;
const OWN_BOMB_MARGIN: i32 = 14;
/// By how many steps a crate must be nearer than an item to come first.
const CRATE_HANDICAP: usize = 5;
/// How many steps it looks for something to do: across the largest field, with detours.
const SEARCH_STEPS: usize = 44;

const BOMB: Press = Press::Button(0, None);

pub(super) fn play(round: &Bomber, seat: usize, level: Level) -> Option<Input> {
    let (player, wits) = (round.players.get(seat)?, Wits::from(level));
    if !player.is_alive() {
        return player.is_ghost().then(|| haunt(round, seat, &wits));
    }
    let walker = &player.walker;
    let ahead = walker.cell.next(walker.facing);
    let must_think = if walker.is_moving {
        is_arriving(walker, player.speed())
            || walker.progress(walker.facing) > TILE / 2 - player.speed() && round.is_burning(ahead)
    } else {
        round.clock.is_multiple_of(wits.patience)
    };
    if must_think {
        return Some(Mind::new(round, seat, wits).decide());
    }
    walker.is_moving.then(|| hold(Some(walker.facing)).into())
}

fn hold(dir: Option<Dir>) -> Steer {
    dir.map_or(Steer::Idle, |dir| Steer::Held(dir, None))
}

/// Whether the next stride would carry it past the middle of its tile.
fn is_arriving(walker: &Walker, speed: i32) -> bool {
    (1 - speed..=0).contains(&walker.progress(walker.facing))
}

/// A ghost circles the field, and throws when the bomb would land by someone.
fn haunt(round: &Bomber, seat: usize, wits: &Wits) -> Input {
    let ghost = &round.players[seat].ghost;
    let mut ways = [0, 1, 3]
        .into_iter()
        .map(|quarters| ghost.facing.turned(quarters));
    let way = ways.find(|dir| round.field.is_rim(ghost.cell.next(*dir)));
    let is_near = |target: Cell| {
        round
            .living()
            .any(|(_, p)| p.walker.cell.distance(target) <= 1)
    };
    let throws = is_arriving(ghost, GHOST_SPEED)
        && round.has_bomb(seat)
        && ghost.cell.dice(round.clock.into()).chance(wits.keenness)
        && round.landing(ghost.cell).is_some_and(is_near);
    Input {
        steer: hold(way),
        press: throws.then_some(BOMB),
    }
}

/// The field as one bot sees it.
struct Mind<'a> {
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
    fn new(round: &'a Bomber, seat: usize, wits: Wits) -> Self {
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

    fn decide(mut self) -> Input {
        let forecast = self.forecast(self.wits.alertness, None);
        let doomed = forecast.doomed();
        if let Some(escape) = self.bomb(&doomed) {
            return Input {
                steer: hold(escape),
                press: Some(BOMB),
            };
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
        Forecast::new(self.round, seen.chain(imagined), self.wits.foresight)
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

    /// The quickest way to safety, which may be to wait, and whether it gets there.
    fn escape(&mut self, table: &Timetable, open: &Cells) -> (Option<Dir>, bool) {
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
        best.map_or((None, false), |(way, fate, _)| (way, fate.is_safe()))
    }

    fn flee(&mut self, forecast: &Forecast) -> Option<Dir> {
        let (table, open) = (self.timetable(forecast, MARGIN), self.open);
        // A rival could shut the way with a bomb, so one that leads past nobody comes first.
        if self.wits.schemes
            && let (way, true) = self.escape(&table, &(open - self.rivals.spread()))
        {
            return way;
        }
        if let (way, true) = self.escape(&table, &open) {
            return way;
        }
        let (way, is_safe) = self.escape(&self.timetable(forecast, 0), &open);
        let (here, mined) = (self.here, self.round.mined());
        let can_roll =
            |dir: &Dir| mined.has(here.next(*dir)) && open.has(here.next(*dir).next(*dir));
        let kick = Dir::ALL.into_iter().find(can_roll);
        kick.filter(|_| self.player.can_kick && !is_safe).or(way)
    }

    /// The way to run, if a bomb here is both useful and safe.
    fn bomb(&mut self, doomed: &Cells) -> Option<Option<Dir>> {
        if !self.round.has_bomb(self.seat) || !self.open.has(self.here) {
            return None;
        }
        let bomb = Bomb::new(self.here, self.seat, self.player.range);
        let hit = Blast::of(&bomb, &self.round.field, |at| self.crates.has(at)).cells();
        let threatens = !(hit & self.rivals).is_empty();
        let digs = !(hit & (self.crates - *doomed)).is_empty() && (hit & self.items).is_empty();
        let is_keen =
            (threatens || digs && !doomed.has(self.here)) && self.dice.chance(self.wits.keenness);
        if !(is_keen || self.wits.schemes && self.neighbour().is_some()) {
            return None;
        }
        let forecast = self.forecast(u8::MAX, Some(bomb));
        let table = self.timetable(&forecast, OWN_BOMB_MARGIN);
        let open = self.open - Cells::only(self.here);
        let traps = |rival: &Player| !table.fate(rival.walker.cell, 0, &open).is_safe();
        if !is_keen && !self.neighbour().is_some_and(traps) {
            return None;
        }
        let wary_of = if self.wits.schemes {
            self.rivals - Cells::only(self.here)
        } else {
            Cells::NONE
        };
        let (way, is_safe) = self.escape(&table, &(open - wary_of));
        is_safe.then_some(way)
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
        let field = &self.round.field;
        let is_late = self.round.spiral.lands_in <= self.wits.foresight * 2;
        is_late.then_some(cell(field.width / 2, field.height / 2))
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
        // A step at random now and then gets it out of any rut.
        let mut lure = if self.dice.chance(6) {
            calm
        } else {
            self.items & calm
        };
        for step in 0..SEARCH_STEPS {
            if let Some(middle) = self.middle().filter(|_| step == 0) {
                lure = Cells::only(middle).spread().spread() & calm;
            }
            if step == CRATE_HANDICAP {
                lure = lure | (self.crates - *doomed).spread() & calm;
            }
            if step == self.wits.shyness {
                lure = lure | self.rivals.spread() & calm;
            }
            if !(lure & here.spread()).is_empty() {
                return self
                    .ways()
                    .find(|(_, to)| lure.has(*to))
                    .map(|(dir, _)| dir);
            }
            let wider = lure.spread() & calm;
            if wider == lure && step > self.wits.shyness {
                break;
            }
            lure = wider;
        }
        None
    }
}
