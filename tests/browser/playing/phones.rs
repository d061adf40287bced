//! The narrowest phone, held either way.

use parlor_kit::{Vec2, vec2};
use parlor_tests::{Browser, GAMES};
use serde_json::json;

use super::rig::Rig;

/// The least that a thumb hits reliably, in CSS pixels.
const THUMB: f32 = 44.0;

fn overlap((a, a_size): (Vec2, Vec2), (b, b_size): (Vec2, Vec2)) -> bool {
    a.x < b.x + b_size.x && b.x < a.x + a_size.x && a.y < b.y + b_size.y && b.y < a.y + a_size.y
}

#[test]
fn turning_a_phone_in_play_keeps_the_field_sharp_and_the_controls_clear_of_it() {
    let rig = Rig::new(Browser::phone());
    for (game, controls) in GAMES.into_iter().zip([0, 2, 4]) {
        rig.play(game, 1);
        for (width, height) in [(640, 360), (360, 640)] {
            rig.set_screen(width, height, 3.0, true);
            rig.film(2);
            rig.film(2);

            let (screen, place) = (
                vec2(width as f32, height as f32),
                format!("{game} at {width} × {height}"),
            );
            let is_on_screen = |(corner, size): (Vec2, Vec2)| {
                let spare = screen - corner - size;
                corner.x.min(corner.y).min(spare.x).min(spare.y) >= 0.0
            };
            let field = rig.bounds("#stage .play")[0];
            assert!(
                is_on_screen(field) && field.1.x.min(field.1.y) >= 280.0,
                "{place}: {field:?}"
            );
            assert_eq!(
                rig.select("#stage .play").property("width"),
                json!(field.1.x as u32 * 3),
                "{place}"
            );

            let shown = rig.bounds(".stick, .action");
            assert_eq!(shown.len(), controls, "{place}");
            for control @ (corner, size) in shown {
                let is_in_reach = corner.y > screen.y - 200.0
                    && (corner.x < 100.0 || corner.x > screen.x - 200.0);
                let is_usable = is_in_reach && is_on_screen(control) && size.x.min(size.y) >= THUMB;
                assert!(
                    is_usable && !overlap(control, field),
                    "{place}: {control:?} beside {field:?}"
                );
            }
        }
    }
}

#[test]
fn no_gesture_in_play_scrolls_zooms_or_selects() {
    let rig = Rig::new(Browser::phone());
    rig.play("Arena", 1);
    for selector in ["#stage .play", ".action", "#scores"] {
        let (corner, size) = rig.bounds(selector)[0];
        let at = corner + size / 2.0;
        let spread = |by: f32| [at - vec2(by, 0.0), at + vec2(by, 0.0)];
        rig.touch("Start", &spread(10.0));
        for by in [25.0, 40.0, 55.0] {
            rig.touch("Move", &spread(by));
        }
        rig.touch("End", &[]);

        rig.touch("Start", &[at]);
        for by in [20.0, 40.0] {
            rig.touch("Move", &[at - vec2(0.0, by)]);
        }
        rig.touch("End", &[]);

        for (taps, duration) in [(2, 30), (1, 800)] {
            let gesture = json!({ "x": at.x, "y": at.y, "tapCount": taps, "duration": duration, "gestureSourceType": "touch" });
            rig.devtools("Input.synthesizeTapGesture", gesture);
        }
        rig.film(2);

        let page =
            rig.run("return [visualViewport.scale, visualViewport.pageTop, `${getSelection()}`]");
        assert_eq!(page, json!([1, 0, ""]), "on {selector}");
    }
}
