//! The trait that every game implements.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    About, Camera, Canvas, Cues, Input, Outcome, Scene, Setup, Sound, SoundLoop, Vec2, palette,
};

/// Rules advance at this rate on every device, whatever its display does.
pub const TICKS_PER_SECOND: u32 = 60;

/// The most players in one round. Seats are numbered from 0.
pub const MAX_SEATS: usize = 8;

/// The most [objects](Game::object) that Parlor smooths.
pub const MAX_OBJECTS: usize = 24;

/// One round of a game: its whole state, its rules and its picture.
///
/// Parlor supplies the countdown, the rounds of a match, the scoreboard, names and the network.
///
/// Every browser runs the rules and must reach the same bytes, and a tick may be run many times.
/// So every method depends on its arguments alone: use [`Rng`](crate::Rng), and no clock, no
/// hash-map order and no globals. A state may hold floats, but never a NaN. Serialised, it may take
/// 30 KiB.
pub trait Game: Clone + Serialize + DeserializeOwned + 'static {
    /// The game's name, size and controls.
    const ABOUT: About;

    /// The start of a round, which is shown during the countdown.
    fn new(setup: &Setup) -> Self;

    /// Advances one tick. `inputs` has an entry for each seat, and may hold any value.
    /// Not called once there is an [`outcome`](Self::outcome).
    fn tick(&mut self, inputs: &[Input], cues: &mut Cues);

    /// How the round ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether a state that came from a peer is one for `seats` players on which no other method
    /// can panic, hang or grow without limit. Every state that play can reach must pass.
    fn is_valid(&self, seats: usize) -> bool;

    /// The field's width and height, constant through a round. A player is about one unit across.
    fn size(&self) -> Vec2;

    /// The centre of a player, or `None` if they are out or have no body. Parlor puts names there,
    /// and measures corrections from it.
    fn position(&self, seat: usize) -> Option<Vec2>;

    /// Draws the field, in the units of [`size`](Self::size), with y downwards.
    fn draw(&self, scene: &Scene<Self>, canvas: &mut dyn Canvas);

    /// Draws what never changes in a round. The picture is kept, and shown under every frame.
    fn draw_floor(&self, canvas: &mut dyn Canvas) {
        canvas.rect(Vec2::default(), self.size(), 0.4, palette::FLOOR);
    }

    /// What a bot in `seat` does on the next tick. It also covers for a person who is away.
    fn bot(&self, _seat: usize, _level: Level) -> Input {
        Input::default()
    }

    /// The points that `seat` has made in this round. They are shown, and break ties on the podium.
    fn score(&self, _seat: usize) -> u32 {
        0
    }

    /// How much of its recharge an action button still has to wait: 0 is ready, 1 just used.
    fn recharge(&self, _seat: usize, _button: usize) -> f32 {
        0.0
    }

    /// Called before each tick while every person is out and only bots play on. A game should
    /// bring its end forward, since nobody enjoys that wait.
    fn hurry(&mut self) {}

    /// Whether a player is out of the round. By default nobody is in a game with turns, and in any
    /// other those who have no [`position`](Self::position) are.
    fn is_out(&self, seat: usize) -> bool {
        Self::ABOUT.turn_seconds == 0 && self.position(seat).is_none()
    }

    /// In a game [with turns](About::with_turns), the seat that is to move. Its clock starts
    /// whenever this changes, so give `None` for a tick between two turns of one seat. When the
    /// clock runs out, and no sooner for a person who is away, the [`bot`](Self::bot) moves.
    /// Every seat's inputs arrive all the same, so [`tick`](Self::tick) must ignore the others'.
    fn whose_turn(&self) -> Option<usize> {
        None
    }

    /// The centre of something to draw smoothly, such as a ball. `index` is any number below
    /// [`MAX_OBJECTS`]. [`Scene::object`] then says where to draw it. Give `None` for a tick when
    /// it jumps, as to a kick-off.
    fn object(&self, _index: usize) -> Option<Vec2> {
        None
    }

    /// The part of the field to show. With `None`, all of it shows.
    fn camera(&self, _scene: &Scene<Self>) -> Option<Camera> {
        None
    }

    /// Draws over everything else, in the units of the camera's screen, or else the field's.
    fn draw_overlay(&self, _scene: &Scene<Self>, _canvas: &mut dyn Canvas) {}

    /// The music to repeat now. It plays on from round to round for as long as it is the same.
    /// Only confirmed states are asked.
    fn music(&self) -> Option<Sound> {
        None
    }

    /// Up to 8 sounds to repeat now. One that has the same index on the next frame plays on.
    fn sound_loops(&self, _scene: &Scene<Self>) -> Vec<SoundLoop> {
        Vec::new()
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Level {
    /// A newcomer beats it.
    Easy,
    /// A fair rival, and the cover for a person who is away.
    #[default]
    Normal,
    /// The strongest.
    Hard,
}
