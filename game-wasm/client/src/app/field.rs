//! Draws the field, and the controls over it, for a live match or a replay.

use parlor_party::View;

use crate::{
    controls::Controller,
    games::Games,
    screens::RoomView,
    stage::{SeatAppearance, Stage},
};

pub(super) fn draw(
    stage: &mut Stage,
    controller: &mut Controller,
    room_view: &RoomView,
    view: &View,
    games: &Games,
    now_ms: f64,
) {
    let appearances = room_view.seats.iter().map(|seat| SeatAppearance {
        name: &seat.name,
        picture: Some(seat.picture.canvas()),
        look: seat.look,
        local: seat.local,
    });
    let appearances: Vec<_> = appearances.collect();
    stage.draw(now_ms, view, &appearances, &games.assets(view.party.game()));
    controller.show(view, &appearances);
}
