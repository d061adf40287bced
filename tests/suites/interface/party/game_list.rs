//! The menu with no games, and with fifty.

use std::fs;

use parlor_file::{Card, GameFile};
use parlor_tests::{Browser, Relay, listed_games, sample_game, wait_for};
use tempfile::TempDir;

use super::overflows;

/// Whether the element is wholly in the window, and on top at its middle.
const IS_IN_SIGHT: &str = "const box = arguments[0].getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.top >= 0 && box.bottom <= innerHeight && arguments[0].contains(top)";

/// How many requests the page has made whose address has this in it.
fn requests(browser: &Browser, part: &str) -> u64 {
    let script =
        "return performance.getEntries().filter((it) => it.name.includes(arguments[0])).length";
    browser.run_with(script, &[part.into()]).as_u64().unwrap()
}

#[test]
fn fifty_games_scroll_above_the_buttons_and_only_the_cards_in_sight_and_the_chosen_game_are_fetched()
 {
    let card = Card::read(include_bytes!(
        "../../../../game-wasm/games/snake/cards/snake.webp"
    ))
    .unwrap();
    let folder = TempDir::new().unwrap();
    let long = "<b>Donaudampfschifffahrtsgesellschaft</b>";
    let names = (1..47)
        .map(|number| format!("Game {number:02}"))
        .chain([long.into()]);
    for (index, name) in names.enumerate() {
        let file = GameFile::read(sample_game(&name)).unwrap();
        let file = if name == "Game 41" {
            file
        } else {
            file.with_card(&card).unwrap()
        };
        fs::write(folder.path().join(format!("{index}.parlor")), file.bytes).unwrap();
    }
    let relay = Relay::with_flags(&["--games", folder.path().to_str().unwrap()]);
    listed_games(&relay);
    let ann = Browser::phone();
    let is_in_sight =
        |role, name| ann.run_with(IS_IN_SIGHT, &[ann.find(role, name).reference()]) == true;
    let wait_for_picture = |screen: &str| {
        ann.select(&format!(
            "#{screen} .game:has(:checked) canvas[width='640']"
        ));
    };
    ann.open(&relay.url());
    ann.find("radio", long);
    wait_for_picture("menu");
    ann.click("radio", "Game 40");

    for (width, height) in [(320, 568), (667, 331), (1280, 720)] {
        ann.set_screen(width, height, 1.0, width < 1000);
        ann.reload();
        wait_for_picture("menu");
        ann.screenshot(&format!("fifty-menu-{width}"));
        assert!(is_in_sight("radio", "Game 40"), "at {width}");
        assert!(is_in_sight("button", "Create room"), "at {width}");
        assert_eq!(overflows(&ann), serde_json::json!([]));
        assert!(requests(&ann, ".webp") <= 20);
        ann.select("#menu .game:has([aria-label='Game 41']) .art[data-initial=G]");
        wait_for("the game", || (requests(&ann, ".parlor") > 0).then_some(()));
    }

    ann.press("Play solo");
    wait_for_picture("lobby");
    let held = "return [...document.querySelectorAll('#menu .art canvas')].some((it) => it.width)";
    assert_eq!(ann.run(held), false);
    ann.screenshot("fifty-lobby");
    ann.press("Start");
    assert_eq!(ann.wait_for_phase("playing").game.unwrap().name, "Game 40");
    assert_eq!(requests(&ann, ".parlor"), 1);
}

#[test]
fn a_server_with_no_games_says_so_and_an_open_menu_gets_the_first() {
    let folder = TempDir::new().unwrap();
    let games = folder.path().to_str().unwrap();
    let relay = Relay::with_flags(&["--games", games, "--without-games", "all"]);
    let ann = Browser::phone();
    ann.open(&relay.url());
    ann.wait_for_text("This server has no games yet.");
    assert!(!ann.select("[data-action=solo]").is_enabled());

    fs::write(folder.path().join("golf.parlor"), sample_game("Golf")).unwrap();

    wait_for("the card", || ann.look_for("radio", "Golf"));
    ann.press("Play solo");
    assert_eq!(ann.wait_for_phase("lobby").game.unwrap().name, "Golf");
}
