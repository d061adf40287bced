//! Has a game draw, so that its drawing code runs in the simulator too.

use parlor_party::View;

/// Does everything with a view that a page does.
pub(crate) fn draw(view: &View) {
    // A compiled game fails by panicking.
    let _ = view.draw_floor();
    let is_big_screen = view.party.tick().is_multiple_of(2);
    let _ = view.draw(&|_| !is_big_screen, is_big_screen, &Default::default(), 1.0);
    view.party.ranks();
    for seat in 0..view.party.seats().len() {
        view.position(seat);
        view.party.round().is_standing(seat);
        for button in 0..view.party.about().controls.buttons.len() {
            view.recharge(seat, button);
        }
    }
}
