//! Bomber's bots. A bot plans as it reaches the middle of a tile, and now and then while it stands.

mod forecast;
mod planner;

use parlor_sdk::cells::Cell;
use parlor_sdk::{Dir, Input, Level, Press, Steer};

use self::planner::Planner;
use crate::Bomber;
use crate::player::{
    GHOST_SPEED, Player, START_RANGE,
    walker::{TILE, Walker},
};

/// What a bot notices, and how aggressive it is.
pub(crate) struct Skill {
    /// Ticks between plans while it stands.
    pub(crate) replan_ticks: u16,
    /// It sees a rival's bomb once the fuse is down to this many ticks.
    pub(crate) notice_fuse_ticks: u8,
    /// How many ticks ahead it sees the spiral.
    pub(crate) spiral_horizon_ticks: u16,
    /// How often in a hundred it takes a chance to bomb a crate or a rival.
    pub(crate) bomb_percent: u32,
    /// How often in a hundred it stands about instead of walking on.
    pub(crate) idle_percent: u32,
    /// By how many steps a rival must be nearer than an item for it to go hunting.
    pub(crate) rival_penalty: usize,
    /// Whether it considers what a rival might do, and how a rival could get away.
    pub(crate) predicts_rivals: bool,
}

impl From<Level> for Skill {
    fn from(level: Level) -> Self {
        // The values are for Easy, Normal and Hard.
        let index = level as usize;
        Self {
            replan_ticks: [10, 8, 6][index],
            notice_fuse_ticks: [38, 95, u8::MAX][index],
            spiral_horizon_ticks: [45, 90, 180][index],
            bomb_percent: [35, 60, 85][index],
            idle_percent: [30, 10, 0][index],
            rival_penalty: [12, 9, 7][index],
            predicts_rivals: level == Level::Hard,
        }
    }
}

pub(crate) const BOMB: Press = Press::Button(0, None);

pub(crate) fn play(round: &Bomber, seat: usize, level: Level) -> Option<Input> {
    let (player, skill) = (round.players.get(seat)?, Skill::from(level));
    if !player.is_alive() {
        return player.is_ghost().then(|| play_ghost(round, seat, &skill));
    }
    let walker = &player.walker;
    let ahead = walker.cell.next(walker.facing);
    let must_plan = if walker.is_moving {
        is_arriving(walker, player.speed())
            || walker.progress(walker.facing) > TILE / 2 - player.speed() && round.is_burning(ahead)
    } else {
        round.clock.is_multiple_of(skill.replan_ticks)
    };
    if must_plan {
        return Some(Planner::new(round, seat, skill).decide());
    }
    walker.is_moving.then(|| hold(Some(walker.facing)).into())
}

pub(crate) fn hold(dir: Option<Dir>) -> Steer {
    dir.map_or(Steer::Idle, |dir| Steer::Held(dir, None))
}

/// Whether the next stride would carry it past the middle of its tile.
fn is_arriving(walker: &Walker, speed: i32) -> bool {
    (1 - speed..=0).contains(&walker.progress(walker.facing))
}

/// A ghost circles the field, and throws when the bomb would land by a rival, and well away from
/// its friends.
fn play_ghost(round: &Bomber, seat: usize, skill: &Skill) -> Input {
    let ghost = &round.players[seat].ghost;
    let mut ways = [0, 1, 3]
        .into_iter()
        .map(|quarters| ghost.facing.turned(quarters));
    let way = ways.find(|dir| round.field.is_rim(ghost.cell.next(*dir)));
    let is_useful = |target: Cell| {
        let distance = |player: &Player| player.walker.cell.distance(target);
        round.rivals(seat).any(|rival| distance(rival) <= 1)
            && round
                .friends(seat)
                .all(|friend| distance(friend) > i32::from(START_RANGE) + 1)
    };
    let mut rng = ghost.cell.bot_rng(round.clock.into());
    let throws = is_arriving(ghost, GHOST_SPEED)
        && round.has_bomb(seat)
        && rng.chance(skill.bomb_percent)
        && round.landing(ghost.cell).is_some_and(is_useful);
    Input::new(hold(way), throws.then_some(BOMB))
}
