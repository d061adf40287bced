//! A still picture of a game, taken from a match of bots, so that a new game needs no artwork.

use parlor_kit::Level;
use parlor_netcode::{Config, Session};
use parlor_party::{Catalog, Command, Listing, Phase, Seat};

use super::{SeatAppearance, painter::Layer};
use crate::{dom::El, games::Assets};

/// Sharp on a menu's card at twice the density.
const WIDTH_PIXELS: f32 = 720.0;

/// Bots, and the idle seat of the person who started the match.
const PLAYERS: usize = 4;

/// The countdown, and then long enough for something to be going on.
const TAKEN_AT_MS: u16 = 8800;

const STEP_MS: usize = 50;

/// Sizes `canvas` to the shape of a loaded game's screen, and draws a moment of play on it. If the
/// game fails, the canvas may have only its floor, or nothing.
pub(crate) fn draw_thumbnail(canvas: &El, catalog: &Catalog, game: Listing, assets: &Assets) {
    let config = Config {
        catalog: catalog.clone(),
        build: 0,
        seed: 1,
    };
    let mut session = Session::solo(config, String::new(), game.about.name);
    // Each of a game's fixed teams has a player already.
    let teams = game.about.teams.filter(|it| !it.is_optional);
    for _ in teams.map_or(1, |it| it.count)..PLAYERS.max(game.about.min_seats) {
        session.command(Command::AddBot(Level::Hard));
    }
    session.command(Command::Start);
    for now in (0..TAKEN_AT_MS).step_by(STEP_MS) {
        session.update(now.into());
        if session
            .party()
            .is_some_and(|it| matches!(it.phase(), Phase::RoundOver(..)))
        {
            break;
        }
    }
    let Some(view) = session.view() else { return };
    let appearance = |seat: &Seat| SeatAppearance {
        name: "",
        picture: None,
        look: seat.look(),
        local: None,
        is_here: false,
    };
    let appearances: Vec<_> = view.party.seats().iter().map(appearance).collect();
    let drawing = view.draw(&|_| false, false, &Default::default(), 0.0);
    let drawing = drawing.unwrap_or_default();
    let camera = drawing.camera();
    let screen = camera.map_or(view.size(), |it| it.screen);
    let size = (
        WIDTH_PIXELS as u32,
        (WIDTH_PIXELS * (screen.y / screen.x).max(0.1).min(2.0)) as u32,
    );
    let mut layer = Layer::new(canvas);
    let mut painter = layer.begin(size, screen.x, game.about.name, &appearances, assets);
    painter.through(camera, &|painter| {
        view.draw_floor().unwrap_or_default().paint(painter);
        drawing.paint(painter);
    });
    drawing.paint_overlay(&mut painter);
}
