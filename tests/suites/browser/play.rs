//! Whole matches, from the menu to the results.

use std::{collections::BTreeMap, fs, time::Duration};

use data_encoding::BASE64;
use parlor_party::{Catalog, Replay};
use parlor_tests::{
    Browser, Engine, GAME_ABOUTS, GAMES, Party, Player, Relay, built_in_catalog, game_files_of,
    listed_games, relay_with, wait_for_agreement,
};

#[test]
fn three_friends_play_snake_to_the_end_over_plain_http_with_equal_hashes() {
    let relay = Relay::start();
    let party = Party::in_lobby(
        "Snake",
        [(); 3].map(|()| Player::new(Engine::Chromium, &relay)),
    );

    party.play_a_short_match();

    for player in &party.players {
        assert_eq!(player.run("return isSecureContext"), false);
        assert_eq!(player.network.upgrades(), 1);
        assert_eq!(player.console(), [""; 0]);
    }
}

#[test]
fn solo_play_opens_no_socket_and_outlives_the_relay() {
    let mut relay = Relay::start();
    let ann = Player::new(Engine::Chromium, &relay);
    ann.open(&ann.url);

    ann.press("Play solo");
    ann.wait_until("the game to run", |status| status.confirmed_tick > 30);
    relay.kill();

    let from = ann.status().confirmed_tick;
    let status = ann.wait_until("more play", |status| status.confirmed_tick > from + 30);
    assert_eq!(status.connection, "offline");
    assert_eq!(ann.network.upgrades(), 0);
}

#[test]
fn short_games_play_to_the_end_at_a_150_ms_round_trip_and_replay_natively_with_the_same_hashes() {
    let relay = Relay::start();
    let mut players = Vec::from([(); 2].map(|()| Player::new(Engine::Chromium, &relay)));
    for player in &players {
        player.network.set_round_trip(Duration::from_millis(150));
    }
    for game in GAME_ABOUTS.iter().filter(|it| it.has_rounds) {
        let party = Party::in_lobby(game.name, players);

        let hashes = party.play_a_short_match();

        assert!(party.players[1].status().rtt_ms >= Some(150.0));
        let catalog = built_in_catalog(&listed_games(&relay));
        assert_replays_natively(&party.players[1], &catalog, &hashes);
        players = party.players;
        players.iter().for_each(|player| player.open("about:blank"));
    }
}

#[test]
fn a_room_goes_from_one_long_game_to_the_next_with_equal_hashes() {
    let relay = Relay::start();
    let party = Party::in_lobby(
        "Snake",
        [(); 2].map(|()| Player::new(Engine::Chromium, &relay)),
    );
    let (ann, bob) = (&party.players[0], &party.players[1]);
    bob.network.set_round_trip(Duration::from_millis(150));
    for game in GAME_ABOUTS.iter().filter(|it| !it.has_rounds) {
        ann.click("radio", game.name);
        party.start_with_bots(1);

        for _ in 0..3 {
            bob.tap_keys("wd ");
            wait_for_agreement(&party.everyone());
        }

        assert_eq!(bob.status().game.unwrap().name, game.name);
        ann.press(&format!("Room {}", party.code));
        ann.press("End match for everyone");
    }
    assert_eq!([ann.console(), bob.console()], [[""; 0]; 2]);
}

#[test]
fn friends_behind_proxies_that_strip_upgrades_or_drop_frames_play_with_one_who_is_not() {
    let relay = Relay::start();
    let players = [(); 3].map(|()| Player::new(Engine::Chromium, &relay));
    players[0].network.strip_upgrades();
    players[1].network.drop_frames();
    let party = Party::in_lobby("Snake", players);
    party.players[1].network.lose_every_third_reply();

    party.play_a_short_match();

    party.players[2].wait_until("the one with a socket to host", |status| status.is_host());
}

#[test]
fn the_address_can_ask_for_a_slow_and_uneven_network() {
    let relay = Relay::start();
    let mut players = [(); 2].map(|()| Player::new(Engine::Chromium, &relay));
    players[1].url += "?delay=300&jitter=60";
    let party = Party::in_lobby("Snake", players);

    party.start_with_bots(1);

    wait_for_agreement(&party.everyone());
    assert!(party.players[1].status().rtt_ms >= Some(300.0));
}

#[test]
#[ignore = "needs Firefox and WebKit: make test-browsers"]
fn chromium_firefox_and_webkit_play_ten_seconds_of_each_game_together() {
    play_each_game_in_three_engines(|party| party.play_for_checkpoints(20));
}

#[test]
#[ignore = "needs Firefox and WebKit: make test-browsers"]
fn chromium_firefox_and_webkit_play_each_game_to_the_end() {
    play_each_game_in_three_engines(Party::play_a_short_match);
}

fn play_each_game_in_three_engines(play: fn(&Party) -> BTreeMap<u64, String>) {
    let (relay, _folder) = relay_with(game_files_of("kit-games"));
    let engines = [Engine::Chromium, Engine::Firefox, Engine::WebKit];
    let mut players = Vec::from(engines.map(|engine| Player::new(engine, &relay)));
    // Pendulums is all floats.
    for game in ["Pendulums"].into_iter().chain(GAMES) {
        let party = Party::in_lobby(game, players);
        let hashes = play(&party);
        println!("{game}: {} hashes", hashes.len());
        for player in &party.players {
            assert_eq!(player.status().game.unwrap().failure, None, "{game}");
            player.open("about:blank");
        }
        // The engines take turns to create the room.
        players = party.players;
        players.rotate_left(1);
    }
}

/// Saves the browser's recording of its match, and runs it through the native build of the rules.
#[track_caller]
fn assert_replays_natively(browser: &Browser, catalog: &Catalog, hashes: &BTreeMap<u64, String>) {
    let file = fs::read_to_string(browser.download(|| browser.press("Save replay"))).unwrap();
    let (_, recording) = file.split_once("data-recording=\"").unwrap();
    let recording = BASE64.decode(recording.split('"').next().unwrap().as_bytes());
    let recording = recording.unwrap();
    // The page puts the players' names and pictures first.
    let mut replay = (0..recording.len())
        .find_map(|start| Replay::from_bytes(catalog, &recording[start..]))
        .expect("the file holds a replay");

    let mut compared = 0;
    for position in 0..replay.ticks() {
        if let Some(view) = replay.view(position as f64)
            && let Some(hash) = hashes.get(&view.party.tick())
        {
            let native = format!("{:016x}", view.party.hash());
            assert_eq!(&native, hash, "at tick {}", view.party.tick());
            compared += 1;
        }
    }
    // The countdown alone has six.
    assert!(compared > 10, "only {compared} hashes were compared");
}
