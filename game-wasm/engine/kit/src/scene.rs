//! What drawing may know beyond the state itself.

use crate::{Color, Game, Look, Team, Vec2};

/// The moment to draw. The state being drawn is a prediction, and may be corrected.
#[non_exhaustive]
pub struct Scene<'a, G> {
    /// The state one tick earlier. It is the same state while the round is not running.
    pub previous: &'a G,
    /// How far this frame is from `previous` to the state being drawn, from 0 to 1.
    pub blend: f32,
    /// The latest state of this round that can't change any more. Show a player as out only once
    /// they are out here; until then leave them standing where the prediction stopped them.
    pub confirmed: &'a G,
    /// One for each seat.
    pub players: &'a [Player],
    /// A smooth clock for decoration. It stands still under reduced motion.
    pub seconds: f32,
    /// Whether this device is a big screen, which a whole room looks at. Anyone can make their
    /// device one, so show no secret because of it.
    pub is_big_screen: bool,
    /// What remains of each object's correction.
    object_drifts: &'a [Vec2],
}

impl<'a, G> Scene<'a, G> {
    #[doc(hidden)]
    pub fn new(
        previous: &'a G,
        blend: f32,
        confirmed: &'a G,
        players: &'a [Player],
        seconds: f32,
    ) -> Self {
        Self {
            previous,
            blend,
            confirmed,
            players,
            seconds,
            is_big_screen: false,
            object_drifts: &[],
        }
    }

    #[doc(hidden)]
    pub fn with_object_drifts(mut self, drifts: &'a [Vec2]) -> Self {
        self.object_drifts = drifts;
        self
    }
}

impl<G: Game> Scene<'_, G> {
    /// Each seat that is still in the round, and where to draw it: blended between ticks, and with
    /// its drift. `game` is the state being drawn.
    pub fn positions(&self, game: &G) -> impl Iterator<Item = (usize, Vec2)> {
        let players = self.players.iter().enumerate();
        players.filter_map(|(seat, player)| {
            let confirmed = self.confirmed.position(seat)?;
            let at = match (self.previous.position(seat), game.position(seat)) {
                (Some(from), Some(to)) => from.lerp(to, self.blend),
                (from, to) => from.or(to).unwrap_or(confirmed),
            };
            Some((seat, at + player.drift))
        })
    }

    /// Where to draw one of the game's [objects](Game::object): blended between ticks, and with any
    /// correction fading out. `game` is the state being drawn.
    pub fn object(&self, game: &G, index: usize) -> Option<Vec2> {
        let to = game.object(index)?;
        let from = self.previous.object(index).unwrap_or(to);
        let drift = self.object_drifts.get(index).copied().unwrap_or_default();
        Some(from.lerp(to, self.blend) + drift)
    }
}

/// How to show one seat.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Player {
    /// The colour and emblem.
    pub look: Look,
    /// Whether the seat is played on this device. Use it to show a hand of cards to its owner alone.
    pub is_local: bool,
    /// Whether they play by looking at this device: they are local, or they are a person and this
    /// is a big screen. Use it for highlights and sounds, and never for a secret.
    pub is_here: bool,
    /// Whether the seat is a bot's own. One that a bot covers for a person is not.
    pub is_bot: bool,
    /// Add this to the player's position. It is what remains of a correction that is fading out.
    pub drift: Vec2,
    /// The team, in a match that has teams.
    pub team: Option<Team>,
}

impl Player {
    #[doc(hidden)]
    pub fn new(look: Look, is_local: bool, drift: Vec2) -> Self {
        Self {
            look,
            is_local,
            is_here: is_local,
            is_bot: false,
            drift,
            team: None,
        }
    }

    /// The team's colour, or else the player's own.
    pub fn color(&self) -> Color {
        self.team.map_or(self.look.color(), Team::color)
    }
}
