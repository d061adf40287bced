//! The ways in which keyboards trip up a game in a browser.

use parlor_kit::Dir;
use parlor_tests::{Browser, wait_for};

use super::stepped_page::{ARROWS, SteppedPage, WASD, heading, key_for};

#[test]
fn azerty_and_dvorak_keyboards_steer_by_position() {
    let page = SteppedPage::new(Browser::desktop());
    for printed in [["z", "d", "s", "q"], [",", "e", "o", "a"]] {
        let ann = &page.play("Arena", 1)[0];
        // AZERTY has its A where Q is expected, and Dvorak its D where H is.
        page.key_down("KeyQ", "a");
        page.key_down("KeyH", "d");
        assert_eq!(page.observe_direction(ann), None);

        for dir in Dir::ALL {
            page.key_down(key_for(dir, WASD), key_for(dir, printed));
            assert_eq!(
                heading(&page.run_frames(8), &ann.name),
                Some(dir),
                "with {printed:?}"
            );
            page.key_up(key_for(dir, WASD));
        }
        for code in ["KeyQ", "KeyH"] {
            page.key_up(code);
        }
    }
}

#[test]
fn typing_in_the_chat_never_steers() {
    let page = SteppedPage::new(Browser::desktop());
    page.run("stepper.isPaced = true");
    page.click("radio", "Arena");
    page.press("Create room");
    wait_for("the lobby", || {
        page.run_frames(3);
        page.look_for("button", "Add bot")
    });
    page.choose("Local player");
    page.choose("Start");
    let ann = &page.await_go(2)[0];

    page.choose("Messages");
    let chat = page.find("textbox", "Chat");
    chat.click();
    page.key_down("KeyD", "d");
    page.key_down("Space", " ");
    assert_eq!(page.observe_direction(ann), None);
    assert_eq!(page.bounds(".action[data-on]"), []);
    assert_eq!(chat.property("value"), "d ");

    for code in ["KeyD", "Space"] {
        page.key_up(code);
    }
    chat.type_text("\n");
    page.key_down(key_for(ann.free, WASD), "");
    assert_eq!(
        page.observe_direction(ann),
        Some(ann.free),
        "sending gives the keys back"
    );
    assert_eq!(page.bounds(".action[data-on]"), [], "Enter was the chat's");
}

#[test]
fn a_key_released_in_another_window_does_not_stay_down() {
    let page = SteppedPage::new(Browser::desktop());
    let ann = &page.play("Arena", 1)[0];
    let key = key_for(ann.free, ARROWS);
    page.key_down(key, "");
    assert_eq!(page.observe_direction(ann), Some(ann.free));

    page.run("document.body.appendChild(Object.assign(document.createElement('iframe'), { style: 'position: fixed' })).contentWindow.focus()");
    page.key_up(key);
    page.run_frames(4);

    assert_eq!(page.observe_direction(ann), None);
}

#[test]
fn two_turns_within_one_tick_take_a_snake_back_along_the_next_row() {
    let page = SteppedPage::new(Browser::desktop());
    let ann = &page.play("Snake", 1)[0];
    let back = ann.heading.unwrap().opposite();

    for key in [ann.free, back].map(|dir| key_for(dir, ARROWS)) {
        page.key_down(key, "");
        page.key_up(key);
    }
    page.run_frames(12);

    assert_eq!(page.observe_direction(ann), Some(back));
}

#[test]
fn space_fires_and_leaves_alone_a_button_that_was_clicked_before() {
    let page = SteppedPage::new(Browser::desktop());
    page.play("Arena", 1);
    page.choose("Mute");

    page.tap_keys(" ");
    page.run_frames(4);

    assert_eq!(page.bounds(".action[data-on]").len(), 1);
    assert_eq!(page.find("button", "Mute").property("ariaPressed"), "true");
}
