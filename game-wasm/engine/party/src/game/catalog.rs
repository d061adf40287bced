//! The games that one device knows of, and those of them that it has loaded.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_file::GameId;
use parlor_kit::{About, Controls, MAX_SEATS, MAX_TEAMS, Steering};
use serde::{Deserialize, Serialize};

use super::{GameEntry, Rules};

/// Enough for every game of a full menu to be replaced at once.
const MAX_FORMER: usize = 256;

/// One version of one game.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// The hash of its file.
    pub id: GameId,
    /// What the file says of it.
    pub about: &'static About,
}

/// All that a party needs to know of its game in the lobby, where some may not have it yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameChoice {
    /// The hash of its file.
    pub id: GameId,
    pub(crate) format: Format,
}

/// How a game's matches are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Format {
    min_seats: u8,
    max_seats: u8,
    /// 0 if it has none.
    pub(crate) teams: u8,
    pub(crate) are_teams_optional: bool,
    pub(crate) has_rounds: bool,
    pub(crate) is_scored_by_time: bool,
    /// 0 if it has no turns.
    pub(crate) turn_seconds: u8,
    /// Values are kept by their index, so they are of no use to a version with other options.
    options_hash: u64,
}

impl Format {
    const fn of(about: &About) -> Self {
        let (teams, are_teams_optional) = match about.teams {
            Some(teams) => (teams.count as u8, teams.is_optional),
            None => (0, false),
        };
        Self {
            min_seats: about.min_seats as u8,
            max_seats: about.max_seats as u8,
            teams,
            are_teams_optional,
            has_rounds: about.has_rounds,
            is_scored_by_time: about.is_scored_by_time,
            turn_seconds: about.turn_seconds,
            options_hash: 0,
        }
    }
}

/// Stands for a game that this device knows nothing of yet.
pub(crate) const UNKNOWN_GAME: About = About::new("", "", Controls::new(Steering::Held));

/// Clones share it, so a game that is loaded reaches every party on the device.
#[derive(Clone, Default)]
pub struct Catalog(Rc<RefCell<Games>>);

#[derive(Default)]
struct Games {
    offered: Vec<GameInfo>,
    /// Those that were offered before, the latest first. A cup may still have them.
    former: Vec<GameInfo>,
    /// A party's game may be loaded, and no longer offered.
    loaded: Vec<(GameInfo, Rc<dyn Rules>)>,
}

impl GameInfo {
    /// What a leader sends to choose it.
    pub fn choice(&self) -> GameChoice {
        let mut format = Format::of(self.about);
        for option in self.about.options {
            let seed = format.options_hash ^ u64::from(*option.values().end());
            format.options_hash = xxhash_rust::xxh64::xxh64(option.label.as_bytes(), seed);
        }
        let id = self.id;
        GameChoice { id, format }
    }
}

impl GameChoice {
    /// For a party that starts where no game is offered, and for a cup between its games.
    pub(crate) const NONE: Self = Self {
        id: GameId::MAX,
        format: Format::of(&UNKNOWN_GAME),
    };

    pub(crate) fn min_seats(self) -> usize {
        self.format.min_seats.into()
    }

    pub(crate) fn max_seats(self) -> usize {
        self.format.max_seats.into()
    }

    pub(crate) fn is_valid(self) -> bool {
        let (teams, seats) = (usize::from(self.format.teams), self.max_seats());
        (1..=seats).contains(&self.min_seats())
            && seats <= MAX_SEATS
            && (teams == 0 || (2..=MAX_TEAMS).contains(&teams) && seats.is_multiple_of(teams))
    }
}

impl Catalog {
    /// Offers and loads games that are compiled in. Each has its index as its id.
    pub fn of(entries: &'static [GameEntry]) -> Self {
        Self::with_ids((0..).zip(entries))
    }

    /// The same, for games that stand in for the files with these ids.
    pub fn with_ids(entries: impl Iterator<Item = (GameId, &'static GameEntry)>) -> Self {
        let catalog = Self::default();
        for (id, entry) in entries {
            let about = entry.about();
            catalog.0.borrow_mut().offered.push(GameInfo { id, about });
            catalog.load(GameInfo { id, about }, *entry);
        }
        catalog
    }

    /// The games on the menu, in order.
    pub fn offered(&self) -> Vec<GameInfo> {
        self.0.borrow().offered.clone()
    }

    /// Replaces the games on the menu.
    pub fn offer(&self, game_infos: Vec<GameInfo>) {
        let Games {
            offered, former, ..
        } = &mut *self.0.borrow_mut();
        let old = std::mem::replace(offered, game_infos);
        former.splice(..0, old);
        former.retain(|old| offered.iter().all(|it| it.id != old.id));
        former.truncate(MAX_FORMER);
    }

    /// The version on offer of the game with this name.
    pub fn find(&self, name: &str) -> Option<GameInfo> {
        let offered = &self.0.borrow().offered;
        offered.iter().find(|it| it.about.name == name).copied()
    }

    /// That, or else the first game on offer.
    pub fn find_or_first(&self, name: &str) -> Option<GameInfo> {
        let first = self.0.borrow().offered.first().copied();
        self.find(name).or(first)
    }

    /// The game with this id, if it is loaded or has been offered.
    pub fn game_info(&self, id: GameId) -> Option<GameInfo> {
        let games = self.0.borrow();
        let loaded = games.loaded.iter().map(|(game_info, _)| game_info);
        let mut all = loaded.chain(&games.offered).chain(&games.former);
        all.find(|game_info| game_info.id == id).copied()
    }

    /// Makes a game playable.
    pub fn load(&self, game_info: GameInfo, rules: impl Rules + 'static) {
        self.unload(game_info.id);
        self.0.borrow_mut().loaded.push((game_info, Rc::new(rules)));
    }

    /// No further round of the game can start until it is loaded again.
    pub fn unload(&self, id: GameId) {
        self.0.borrow_mut().loaded.retain(|(it, _)| it.id != id);
    }

    /// Whether a game can be played here.
    pub fn is_loaded(&self, id: GameId) -> bool {
        self.rules(id).is_some()
    }

    pub(crate) fn rules(&self, id: GameId) -> Option<Rc<dyn Rules>> {
        let loaded = &self.0.borrow().loaded;
        let (_, rules) = loaded.iter().find(|(game_info, _)| game_info.id == id)?;
        Some(Rc::clone(rules))
    }
}
