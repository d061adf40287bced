//! The ways in which keyboards trip up a game in a browser.

use parlor_kit::Dir;
use parlor_tests::{Browser, wait_for};

use super::rig::{ARROWS, Rig, WASD, heading, key_for};

#[test]
fn azerty_and_dvorak_keyboards_steer_by_position() {
    let rig = Rig::new(Browser::desktop());
    for printed in [["z", "d", "s", "q"], [",", "e", "o", "a"]] {
        let ann = &rig.play("Arena", 1)[0];
        // AZERTY has its A where Q is expected, and Dvorak its D where H is.
        rig.key_down("KeyQ", "a");
        rig.key_down("KeyH", "d");
        assert_eq!(rig.watch(ann), None);

        for dir in Dir::ALL {
            rig.key_down(key_for(dir, WASD), key_for(dir, printed));
            assert_eq!(
                heading(&rig.film(8), &ann.name),
                Some(dir),
                "with {printed:?}"
            );
            rig.key_up(key_for(dir, WASD));
        }
        for code in ["KeyQ", "KeyH"] {
            rig.key_up(code);
        }
    }
}

#[test]
fn typing_in_the_chat_never_steers() {
    let rig = Rig::new(Browser::desktop());
    rig.run("rig.isPaced = true");
    rig.click("radio", "Arena");
    rig.press("Create room");
    wait_for("the lobby", || {
        rig.film(3);
        rig.look_for("button", "Add bot")
    });
    rig.choose("Local player");
    rig.choose("Start");
    let ann = &rig.await_go(2)[0];

    rig.choose("Messages");
    let chat = rig.find("textbox", "Chat");
    chat.click();
    rig.key_down("KeyD", "d");
    rig.key_down("Space", " ");
    assert_eq!(rig.watch(ann), None);
    assert_eq!(rig.bounds(".action[data-on]"), []);
    assert_eq!(chat.property("value"), "d ");

    for code in ["KeyD", "Space"] {
        rig.key_up(code);
    }
    chat.type_text("\n");
    rig.key_down(key_for(ann.free, WASD), "");
    assert_eq!(
        rig.watch(ann),
        Some(ann.free),
        "sending gives the keys back"
    );
    assert_eq!(rig.bounds(".action[data-on]"), [], "Enter was the chat's");
}

#[test]
fn a_key_released_in_another_window_does_not_stay_down() {
    let rig = Rig::new(Browser::desktop());
    let ann = &rig.play("Arena", 1)[0];
    let key = key_for(ann.free, ARROWS);
    rig.key_down(key, "");
    assert_eq!(rig.watch(ann), Some(ann.free));

    rig.run("document.body.appendChild(Object.assign(document.createElement('iframe'), { style: 'position: fixed' })).contentWindow.focus()");
    rig.key_up(key);
    rig.film(4);

    assert_eq!(rig.watch(ann), None);
}

#[test]
fn two_turns_within_one_tick_take_a_snake_back_along_the_next_row() {
    let rig = Rig::new(Browser::desktop());
    let ann = &rig.play("Snake", 1)[0];
    let back = ann.heading.unwrap().opposite();

    for key in [ann.free, back].map(|dir| key_for(dir, ARROWS)) {
        rig.key_down(key, "");
        rig.key_up(key);
    }
    rig.film(12);

    assert_eq!(rig.watch(ann), Some(back));
}

#[test]
fn space_fires_and_leaves_alone_a_button_that_was_clicked_before() {
    let rig = Rig::new(Browser::desktop());
    rig.play("Arena", 1);
    rig.choose("Mute");

    rig.tap_keys(" ");
    rig.film(4);

    assert_eq!(rig.bounds(".action[data-on]").len(), 1);
    assert_eq!(rig.find("button", "Mute").property("ariaPressed"), "true");
}
