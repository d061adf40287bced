//! Games from an operator's folder, in real browsers: good ones, changing ones and broken ones.

use std::fs;

use parlor_file::add_description;
use parlor_tests::{
    Browser, Engine, Party, Player, Relay, SECOND_GAME_FILE, game_files_of, plain_description,
    relay_with, sample_game, wait_for, wait_for_agreement,
};

/// The keys for the first two buttons.
const WIN: &str = " ";
const BUG: &str = "e";

fn two_in_a_lobby(relay: &Relay, game: &str) -> Party {
    Party::in_lobby(game, [(); 2].map(|()| Player::new(Engine::Chromium, relay)))
}

/// Starts a match, and waits until its round is running.
fn start(party: &Party, game: &str) {
    let leader = &party.players[0];
    leader.click("radio", game);
    leader.press("Start");
    leader.wait_for_phase("playing");
    wait_for_round(leader);
}

fn wait_for_round(player: &Browser) {
    let from = player.status().confirmed_tick;
    player.wait_until("the round", |status| status.confirmed_tick > from + 190);
}

fn hash(player: &Browser) -> String {
    wait_for("a party", || player.status().game).hash
}

#[test]
fn a_game_from_the_folder_plays_and_its_saved_replay_needs_no_network() {
    let (mut relay, _folder) = relay_with(game_files_of("coins"));
    let party = two_in_a_lobby(&relay, "Coins");
    (0..5).for_each(|_| party.players[0].press("Add bot"));

    party.play_a_short_match();

    let bob = &party.players[1];
    let replay = bob.download(|| bob.press("Save replay"));
    relay.kill();
    bob.open(&format!("file://{}", replay.display()));
    wait_for("points in the replay", || {
        let points =
            "return [...document.querySelectorAll('.points')].some((it) => it.textContent > 0)";
        (bob.run(points) == true).then_some(())
    });
    assert_eq!(party.players[0].status().game.unwrap().failure, None);
}

#[test]
fn a_new_version_leaves_a_match_alone_even_for_a_reload_and_is_played_next() {
    let (relay, folder) = relay_with([SECOND_GAME_FILE.into()]);
    let party = two_in_a_lobby(&relay, "Showcase");
    let [ann, bob] = party.each();
    party.start_with_bots(0);
    let first = hash(ann);

    fs::write(folder.path().join("0.parlor"), sample_game("Showcase")).unwrap();
    wait_for("the relay to notice", || {
        (!relay.get("games.json").as_str().unwrap().contains(&first)).then_some(())
    });
    bob.devtools("Network.clearBrowserCache", serde_json::json!({}));
    bob.reload();
    wait_for_agreement(&party.everyone());
    assert_eq!([hash(ann), hash(bob)], [&*first; 2]);

    ann.press(&format!("Room {}", party.code));
    ann.press("End match for everyone");
    wait_for("the second version", || (hash(bob) != first).then_some(()));
    party.start_with_bots(0);
    wait_for_agreement(&party.everyone());
}

#[test]
fn a_player_whose_download_fails_is_told_holds_nobody_up_and_joins_when_it_works() {
    let (relay, _folder) = relay_with([SECOND_GAME_FILE.into()]);
    let players = [(); 2].map(|()| Player::new(Engine::Chromium, &relay));
    let block = |player: &Player, urls: &[&str]| {
        player.devtools("Network.enable", serde_json::json!({}));
        player.devtools(
            "Network.setBlockedURLs",
            serde_json::json!({ "urls": urls }),
        );
    };
    block(&players[1], &["*.parlor"]);
    let party = Party::in_lobby("Showcase", players);
    let [ann, bob] = party.each();
    bob.wait_for_text("The game can't be fetched");

    ann.press("Start");

    ann.wait_for_phase("playing");
    bob.wait_for_text("the match goes on without you");
    bob.screenshot("game-not-fetched");
    block(bob, &[]);
    wait_for_agreement(&party.everyone());
}

#[test]
fn a_games_bug_ends_its_round_at_most_and_its_author_can_see_why() {
    let files = game_files_of("faulty-games").into_iter();
    // It says that it is a game which its module doesn't have.
    let liar = add_description(SECOND_GAME_FILE, &plain_description("Lies", 99));
    let (relay, _folder) = relay_with(files.chain([liar]));
    let party = two_in_a_lobby(&relay, "Panics");
    let [ann, bob] = party.each();
    let wait_for_failure = |game: &str, reason: &str| {
        for player in [ann, bob] {
            player.wait_for_text(&format!("{game} hit a bug, which ended the round."));
            let status = player.wait_for_phase("lobby");
            let failure = status.game.unwrap().failure.unwrap();
            assert!(failure.contains(reason), "{failure}");
            assert_eq!(status.desyncs, 0);
        }
    };

    start(&party, "Panics");
    bob.tap_keys(WIN);
    ann.wait_for_text("Round 2");
    wait_for_round(ann);
    bob.tap_keys(BUG);
    wait_for_failure("Panics", "faulty-games/src/lib.rs:");
    ann.wait_for_text("The match goes on from its score");
    ann.screenshot("game-failed");
    assert!(
        bob.console()
            .iter()
            .any(|line| line.contains("index out of bounds"))
    );

    for (game, reason) in [
        ("Eats memory", "out of memory"),
        ("Recurses", "or stack"),
        ("Grows", "and may take 30720"),
        ("Loops", "its whole budget"),
    ] {
        start(&party, game);
        bob.tap_keys(BUG);
        wait_for_failure(game, reason);
    }
    for (game, reason) in [
        ("Panics at the start", "panicked at"),
        ("Lies", "panicked at"),
        ("Loops at the start", "its whole budget"),
    ] {
        ann.click("radio", game);
        ann.press("Start");
        wait_for_failure(game, reason);
    }

    start(&party, "Panics with a bot");
    for game in ["Draws for ever", "Loops in drawing", "Panics in drawing"] {
        ann.press(&format!("Room {}", party.code));
        ann.press("End match for everyone");
        start(&party, game);
        bob.tap_keys(BUG);
        ann.wait_for_text("This game has a bug in its drawing");
        wait_for_agreement(&party.everyone());
    }
    ann.screenshot("game-not-drawn");
    bob.tap_keys(WIN);
    ann.wait_for_text("takes the round");
}

#[test]
fn a_phone_that_becomes_a_big_screen_in_a_match_is_shown_no_other_hand() {
    const WATCH: &str = "const { fillText } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
            if (text.startsWith('Seen on')) window.seen = text;
            fillText.call(this, text, ...rest);
        }";
    let (relay, _folder) = relay_with(game_files_of("kit-games"));
    let party = two_in_a_lobby(&relay, "Hands");
    let bob = &party.players[1];
    let wait_to_see = |text: &str| {
        wait_for(text, || {
            (bob.run("return window.seen") == text).then_some(())
        })
    };
    bob.run(WATCH);
    party.start_with_bots(1);
    wait_to_see("Seen on small: elsewhere local bot");

    bob.press(&format!("Room {}", party.code));
    bob.click("checkbox", "Use this device as the big screen");

    wait_to_see("Seen on big: here local bot");
}
