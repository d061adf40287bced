//! Draws each game's picture on its card once the card can be seen, loading one game at a time.

use parlor_party::GameId;

use crate::{
    dom::El,
    games::{Games, LoadState},
    language,
    screens::game_cards,
    stage::{self, context_loss},
};

/// The cards that are waiting for their pictures.
#[derive(Default)]
pub(super) struct Previews(Vec<(GameId, El)>);

impl Previews {
    /// Call this after painting the screen.
    pub(super) fn find_blank_cards(&mut self) {
        self.0 = game_cards::in_view();
        self.0
            .retain(|(id, canvas)| canvas.get("data-drawn") != Some(drawn_mark(*id)));
    }

    /// Call this on every visible frame. It draws one picture at most.
    pub(super) fn update(&mut self, games: &Games) {
        let mut states = self.0.iter().map(|(id, _)| games.want(*id)).enumerate();
        let Some((index, LoadState::Loaded)) = states.find(|(_, it)| *it != LoadState::Failed)
        else {
            return;
        };
        let (id, canvas) = self.0.remove(index);
        canvas.set("data-drawn", &drawn_mark(id));
        if let Some(game) = games.catalog.listing(id) {
            // A card that was another game's must not keep that one's picture if this fails.
            canvas.set("width", "1");
            stage::draw_thumbnail(&canvas, &games.catalog, game, &games.assets(id));
            games.log_failure(id);
        }
    }
}

/// Changes whenever a picture has to be drawn again.
fn drawn_mark(id: GameId) -> String {
    format!(
        "{id} {} {}",
        context_loss::restorations(),
        language::generation()
    )
}
