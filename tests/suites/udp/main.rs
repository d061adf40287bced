//! Browsers on a link that drops real packets. `make test-udp` gives them a network namespace.

#![cfg(target_os = "linux")]

use parlor_tests::{Engine, LossyLink, Party, Player, Relay, wait_for, wait_for_agreement};

fn wait_for_path(player: &Player, path: &str) {
    player.wait_until(path, |status| status.path.as_deref() == Some(path));
}

#[test]
fn a_match_goes_on_through_loss_and_when_udp_dies_comes_back_or_the_page_reloads() {
    let link = LossyLink::take();
    let relay = link.relay(&[]);
    let party = Party::in_lobby(
        "Bomber",
        [(); 2].map(|()| link.player(Engine::Chromium, &relay)),
    );
    let wait_for_all_on = |path| party.players.iter().for_each(|it| wait_for_path(it, path));
    party.start_a_long_match();
    wait_for_all_on("udp");
    let guest = party.host_and_guests().1[0];

    link.change(|it| it.loss = 0.05);
    guest.wait_until("the loss", |status| status.loss > Some(0.02));
    guest.press("Network");
    guest.wait_for_text("UDP");
    guest.screenshot("network-panel");
    assert_eq!(relay.metric("udp_connections"), 2);
    assert!(relay.metric(r#"udp_datagrams_total{outcome="lost"}"#) > 0);
    wait_for_agreement(&party.everyone());

    link.change(|it| (it.loss, it.blocks_udp) = (0.0, true));
    wait_for_all_on("websocket");
    wait_for_agreement(&party.everyone());

    link.change(|it| it.blocks_udp = false);
    wait_for_all_on("udp");
    guest.reload();
    wait_for_path(guest, "udp");
    wait_for_agreement(&party.everyone());

    guest.close_tab();
    wait_for("its channel to go", || {
        (relay.metric("udp_connections") == 1).then_some(())
    });
}

#[test]
fn a_page_plays_where_udp_is_blocked_and_starts_no_webrtc_where_it_is_not_offered() {
    let link = LossyLink::take();
    link.change(|it| it.blocks_udp = true);
    let (offering, silent) = (link.relay(&[]), link.relay(&["--no-udp"]));
    let ann = link.player(Engine::Chromium, &offering);
    ann.before_each_page(
        "window.started = 0;
        RTCPeerConnection = class extends RTCPeerConnection { constructor() { super(); started++ } };",
    );
    for (relay, started) in [(&offering, 1), (&silent, 0)] {
        ann.open(&format!(
            "http://{}:{}/",
            LossyLink::FAR,
            relay.address().port()
        ));
        ann.press("Create room");
        ann.press("Add bot");
        ann.press("Start");

        ann.wait_for_phase("playing");

        wait_for_path(&ann, "websocket");
        assert_eq!(ann.run("return started"), started);
    }
}

#[test]
fn a_relay_on_loopback_offers_the_address_that_it_is_given() {
    let _link = LossyLink::take();
    let relay = Relay::with_flags(&["--udp-address", &LossyLink::NEAR.to_string()]);

    let party = Party::in_lobby("Snake", [Player::new(Engine::Chromium, &relay)]);

    wait_for_path(&party.players[0], "udp");
}

#[test]
#[ignore = "needs Firefox and WebKit: make test-browsers"]
fn chromium_firefox_and_webkit_share_a_room_each_on_its_best_path() {
    let link = LossyLink::take();
    let relay = link.relay(&[]);
    let engines = [Engine::Chromium, Engine::Firefox, Engine::WebKit];
    let party = Party::in_lobby("Bomber", engines.map(|engine| link.player(engine, &relay)));
    party.start_a_long_match();
    link.change(|it| it.loss = 0.02);

    for (player, engine) in party.players.iter().zip(engines) {
        let has_webrtc = player.run("return 'RTCPeerConnection' in window") == true;
        println!("{engine:?} has WebRTC: {has_webrtc}");
        assert!(has_webrtc || engine == Engine::WebKit);
        wait_for_path(player, if has_webrtc { "udp" } else { "websocket" });
    }
    wait_for_agreement(&party.everyone());
}
