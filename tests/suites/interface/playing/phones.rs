//! The narrowest phone, held either way.

use parlor_kit::{Steering, Vec2, vec2};
use parlor_tests::{Browser, GAME_ABOUTS};
use serde_json::json;

use super::stepped_page::{SteppedPage, overlap};

/// The least that a thumb hits reliably, in CSS pixels.
const MIN_TOUCH_TARGET: f32 = 44.0;

#[test]
fn turning_a_phone_in_play_keeps_the_field_sharp_and_the_controls_clear_of_it() {
    let page = SteppedPage::new(Browser::phone());
    for about in GAME_ABOUTS {
        let has_stick = !matches!(about.controls.steering, Steering::Turns | Steering::Taps);
        let controls = usize::from(has_stick) + about.controls.buttons.len();
        let game = about.name;
        page.play(game, 1);
        for (width, height) in [(640, 360), (360, 640)] {
            page.set_screen(width, height, 3.0, true);
            page.run_frames(2);
            page.run_frames(2);

            let (screen, place) = (
                vec2(width as f32, height as f32),
                format!("{game} at {width} × {height}"),
            );
            let is_on_screen = |(corner, size): (Vec2, Vec2)| {
                let spare = screen - corner - size;
                corner.x.min(corner.y).min(spare.x).min(spare.y) >= 0.0
            };
            let field = page.bounds("#stage .play")[0];
            assert!(
                is_on_screen(field) && field.1.x.min(field.1.y) >= 280.0,
                "{place}: {field:?}"
            );
            assert_eq!(
                page.select("#stage .play").property("width"),
                json!(field.1.x as u32 * 3),
                "{place}"
            );

            let shown = page.bounds(".stick, .action");
            assert_eq!(shown.len(), controls, "{place}");
            for control @ (corner, size) in shown {
                let is_in_reach = corner.y > screen.y - 200.0
                    && (corner.x < 100.0 || corner.x > screen.x - 200.0);
                let is_usable =
                    is_in_reach && is_on_screen(control) && size.x.min(size.y) >= MIN_TOUCH_TARGET;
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
    let page = SteppedPage::new(Browser::phone());
    page.play("Arena", 1);
    for selector in ["#stage .play", ".action", "#scores"] {
        let (corner, size) = page.bounds(selector)[0];
        let at = corner + size / 2.0;
        let spread = |by: f32| [at - vec2(by, 0.0), at + vec2(by, 0.0)];
        page.touch("Start", &spread(10.0));
        for by in [25.0, 40.0, 55.0] {
            page.touch("Move", &spread(by));
        }
        page.touch("End", &[]);

        page.touch("Start", &[at]);
        for by in [20.0, 40.0] {
            page.touch("Move", &[at - vec2(0.0, by)]);
        }
        page.touch("End", &[]);

        for (taps, duration) in [(2, 30), (1, 800)] {
            let gesture = json!({ "x": at.x, "y": at.y, "tapCount": taps, "duration": duration, "gestureSourceType": "touch" });
            page.devtools("Input.synthesizeTapGesture", gesture);
        }
        page.run_frames(2);

        let viewport =
            page.run("return [visualViewport.scale, visualViewport.pageTop, `${getSelection()}`]");
        assert_eq!(viewport, json!([1, 0, ""]), "on {selector}");
    }
}
