//! Draws the field, and the controls over it, for a live match or a replay. A controller buzzes.

use parlor_party::View;

use crate::{
    controls::InputDevices,
    games::Games,
    role::Role,
    screens::RoomView,
    stage::{Haptics, SeatAppearance, Stage},
};

pub(super) fn draw(
    stage: &mut Stage,
    haptics: &mut Haptics,
    input_devices: &mut InputDevices,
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
        is_here: seat.local.is_some() || (room_view.role == Role::BigScreen && seat.bot.is_none()),
    });
    let appearances: Vec<_> = appearances.collect();
    if room_view.role != Role::Controller {
        stage.draw(now_ms, view, &appearances, &games.assets(view.party.game()));
    }
    if room_view.role.is_controller() {
        haptics.handle_frame(now_ms, view, &appearances);
    }
    input_devices.show(view, &appearances);
}
