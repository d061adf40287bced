//! The games that one device knows of, and those of them that it has loaded.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_file::GameId;
use parlor_kit::{About, Controls, Steering};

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
    loaded: Vec<(GameInfo, Rules)>,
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
            catalog.load(GameInfo { id, about }, entry.rules());
        }
        catalog
    }

    /// The games on the menu, in order.
    pub fn offered(&self) -> Vec<GameInfo> {
        self.0.borrow().offered.clone()
    }

    /// Replaces the games on the menu.
    pub fn offer(&self, games: Vec<GameInfo>) {
        let Games {
            offered, former, ..
        } = &mut *self.0.borrow_mut();
        let old = std::mem::replace(offered, games);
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
        let loaded = games.loaded.iter().map(|(game, _)| game);
        let mut all = loaded.chain(&games.offered).chain(&games.former);
        all.find(|game| game.id == id).copied()
    }

    /// Makes a game playable.
    pub fn load(&self, game: GameInfo, rules: Rules) {
        self.unload(game.id);
        self.0.borrow_mut().loaded.push((game, rules));
    }

    /// No further round of the game can start until it is loaded again.
    pub fn unload(&self, id: GameId) {
        self.0.borrow_mut().loaded.retain(|(it, _)| it.id != id);
    }

    /// Whether a game can be played here.
    pub fn is_loaded(&self, id: GameId) -> bool {
        self.rules(id).is_some()
    }

    pub(crate) fn rules(&self, id: GameId) -> Option<Rules> {
        let loaded = &self.0.borrow().loaded;
        let (_, rules) = loaded.iter().find(|(game, _)| game.id == id)?;
        Some(rules.clone())
    }
}
