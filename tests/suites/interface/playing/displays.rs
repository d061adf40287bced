//! Refresh rates, reduced motion, the wake lock and sound.

use parlor_tests::{Browser, wait_for};
use serde_json::json;

use super::stepped_page::{ARROWS, SteppedPage, key_for};

#[test]
fn the_refresh_rate_changes_neither_the_speed_nor_the_hashes() {
    let page = SteppedPage::new(Browser::desktop());
    let after_five_seconds = |hertz| {
        page.run("localStorage.clear()");
        page.load();
        page.count_down("Arena", 1);
        let start = page.status().confirmed_tick;
        page.run_frames_at(hertz, 5 * hertz);
        let end = page.status();
        let ticks = end.confirmed_tick - start;
        assert!((298..=302).contains(&ticks), "{ticks} ticks at {hertz} Hz");
        assert!(end.played_checkpoints.len() >= 3, "{end:?}");
        let is_within = |(tick, _): &(u64, String)| (start + 10..start + 290).contains(tick);
        Vec::from_iter(end.checkpoints.into_iter().filter(is_within))
    };

    let usual = after_five_seconds(60);

    assert!(usual.len() >= 8, "{usual:?}");
    for hertz in [30, 144, 360] {
        assert_eq!(after_five_seconds(hertz), usual, "at {hertz} Hz");
    }
}

#[test]
fn a_fast_display_shows_even_steps_between_the_ticks() {
    let page = SteppedPage::new(Browser::desktop());
    let ann = &page.play("Arena", 1)[0];
    page.key_down(key_for(ann.free, ARROWS), "");
    page.run_frames(6);

    let frames = page.run_frames_at(144, 40);

    let places = Vec::from_iter(
        frames
            .iter()
            .map(|frame| frame.position_of(&ann.name).unwrap()),
    );
    let steps = Vec::from_iter(places.windows(2).map(|pair| (pair[1] - pair[0]).length()));
    assert!(
        steps
            .iter()
            .all(|step| (0.9..1.1).contains(&(step / steps[0]))),
        "{steps:?}"
    );
}

#[test]
fn a_blast_shakes_the_field_unless_motion_is_reduced() {
    let page = SteppedPage::new(Browser::desktop());
    for (preference, shakes) in [("no-preference", true), ("reduce", false)] {
        let features = json!([{ "name": "prefers-reduced-motion", "value": preference }]);
        page.devtools(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        );
        page.play("Bomber", 1);

        page.tap_keys(" ");

        assert_eq!(
            page.run_frames_at(30, 100)
                .iter()
                .any(|frame| frame.is_shaken),
            shakes
        );
    }
}

/// Gives the page a wake lock whose grants are in `locks`.
const WAKE_LOCK: &str = "
    window.locks = [];
    navigator.wakeLock = {
        async request() {
            locks.push({ released: false, release() { this.released = true; } });
            return locks.at(-1);
        },
    };";

#[test]
fn the_screen_stays_on_for_a_match_and_no_longer() {
    let page = SteppedPage::new(Browser::desktop());
    page.run(WAKE_LOCK);
    let released_after_a_second = || {
        page.run_frames_at(10, 11);
        page.run("return locks.map((it) => it.released)")
    };
    assert_eq!(released_after_a_second(), json!([]));

    page.count_down("Bomber", 1);
    assert_eq!(released_after_a_second(), json!([false]));

    // As the browser does when the tab is hidden.
    page.run("locks[0].release()");
    assert_eq!(released_after_a_second(), json!([true, false]));

    page.leave_match();
    assert_eq!(released_after_a_second(), json!([true, true]));
}

#[test]
fn the_countdown_sounds_once_and_mute_outlasts_a_reload() {
    let page = SteppedPage::new(Browser::desktop());
    let notes_until_the_go = || {
        page.click("radio", "Arena");
        wait_for("sound", || {
            (page.run("return stepper.audio?.state") == "running").then_some(())
        });
        page.play("Arena", 2);
        page.run("return stepper.notes")
    };
    assert_eq!(notes_until_the_go(), 5, "three beeps and a chord of two");

    page.choose("Mute");
    page.load();

    assert_eq!(notes_until_the_go(), 0);
}
