//! On the smallest screens, nothing that matters is cut, covered or out of sight.

use std::fs;

use parlor_tests::{Browser, Relay, output_folder, wait_for};
use serde_json::json;

use super::stepped_page::{SteppedPage, overlap};

/// The smallest phone upright, and two on their sides with the browser's bars showing.
const SCREENS: [(u32, u32); 3] = [(320, 568), (667, 331), (750, 342)];

/// Gives every player three digits, and lists the numbers and wins that leave their row or the
/// screen, or lie on something else in it.
const CUT_SCORES: &str = "
    const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return [...document.querySelectorAll('.score')].flatMap((row, seat) => {
        const [points, digits] = [row.querySelector('.points'), new Range()];
        points.textContent = 128;
        digits.selectNodeContents(points);
        const parts = [digits, ...row.querySelectorAll('.wins i, .face')].map((it) => it.getBoundingClientRect());
        const isWhole = (part) => part.width >= 6
            && [row, document.body].every((it) => within(part, it.getBoundingClientRect()))
            && parts.every((other) => other === part || !overlap(part, other));
        return parts.every(isWhole) ? [] : [seat];
    })";

/// Scrolls to each text box and room code, and lists those that a toast or the banner lies over at
/// any point on the way.
const COVERED_BY_NOTICES: &str = "
    const notices = [...document.querySelectorAll('#banner, #toast .line')];
    notices.forEach((it) => (it.style.pointerEvents = 'auto'));
    const isCovered = (part) => ['start', 'center', 'end'].some((block) => {
        part.scrollIntoView({ block });
        const { x, y, width, height } = part.getBoundingClientRect();
        return notices.includes(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    return [...document.querySelectorAll('input.name, #code, .code')]
        .filter((it) => it.checkVisibility() && isCovered(it)).map((it) => it.id || it.className)";

/// Opens a room on a phone, and fills it with bots.
fn full_room(relay: &Relay) -> Browser {
    let ann = Browser::phone();
    ann.open(&relay.insecure_url());
    ann.press("Create room");
    (0..7).for_each(|_| ann.press("Add bot"));
    ann.wait_for_text("8 of 8");
    ann
}

#[test]
fn eight_players_points_and_wins_are_never_cut() {
    let relay = Relay::start();
    let ann = full_room(&relay);
    ann.select("#rounds option:last-child").click();
    ann.press("Start");
    ann.select(".score:nth-child(8) .wins i:nth-child(5)");

    for (width, height) in SCREENS.into_iter().chain([(568, 320), (1280, 720)]) {
        ann.set_screen(width, height, 1.0, true);

        assert_eq!(ann.run(CUT_SCORES), json!([]), "at {width} × {height}");
    }
}

#[test]
fn a_toast_and_the_banner_cover_neither_the_name_nor_the_code_and_no_select_makes_ios_zoom() {
    let mut relay = Relay::start();
    let ann = full_room(&relay);
    let words = output_folder("uploads").join("words.jpg");
    fs::write(&words, "no picture").unwrap();
    relay.kill();
    ann.wait_for_text("without you");

    for (width, height) in SCREENS {
        ann.set_screen(width, height, 1.0, true);
        ann.select("#lobby input[type=file]")
            .type_text(words.to_str().unwrap());
        ann.wait_for_text("isn't a picture");

        assert_eq!(
            ann.run(COVERED_BY_NOTICES),
            json!([]),
            "at {width} × {height}"
        );
    }
    let smallest_font = ann.run(
        "return Math.min(...[...document.querySelectorAll('select, input:not([type])')]
            .map((it) => parseFloat(getComputedStyle(it).fontSize)))",
    );
    assert_eq!(smallest_font, 16);
}

#[test]
fn neither_the_controls_card_nor_another_players_buttons_cover_a_control() {
    let page = SteppedPage::new(Browser::phone());
    for locals in [1, 2, 4] {
        page.load();
        page.count_down("Arena", locals);
        for (width, height) in SCREENS {
            page.set_screen(width, height, 1.0, true);
            page.run_frames(2);

            let shown = page.bounds(".how, .stick, .action");

            assert_eq!(shown.len(), 2 + 3 * locals);
            for (index, &part @ (corner, size)) in shown.iter().enumerate() {
                let end = corner + size;
                let is_on_screen = corner.x.min(corner.y) >= 0.0
                    && end.x <= width as f32
                    && end.y <= height as f32;
                // The thumb's buttons are round, so the corners of their boxes may meet.
                let middle = (corner + size * 0.15, size * 0.7);
                let is_clear = shown[..index].iter().all(|it| !overlap(*it, middle));
                assert!(
                    is_on_screen && is_clear,
                    "{locals} at {width} × {height}: {part:?} among {shown:?}"
                );
            }
        }
    }
}

#[test]
fn the_results_of_eight_show_the_replay_buttons_without_scrolling() {
    let page = SteppedPage::new(Browser::phone());
    page.choose("Play solo");
    (0..7).for_each(|_| page.choose("Add bot"));
    page.select("#rounds option:first-child").click();
    page.choose("Start");
    wait_for("the results", || {
        page.run_frames_at(8, 80);
        (page.status().phase == "results").then_some(())
    });

    for (width, height) in SCREENS {
        page.set_screen(width, height, 1.0, true);
        page.run_frames(2);

        let in_sight = page.run(
            "return [...document.querySelectorAll('#results .replay button')].map((it) => {
                const { x, top, bottom, width } = it.getBoundingClientRect();
                return [top + 2, bottom - 2].every((y) => it.contains(document.elementFromPoint(x + width / 2, y)));
            })",
        );

        assert_eq!(in_sight, json!([true, true]), "at {width} × {height}");
    }
}
