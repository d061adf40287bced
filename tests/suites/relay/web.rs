//! The page and the other routes.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use parlor_tests::{Client, HelloBuilder, Relay, output_folder, wait_for};
use parlor_wire::Code;
use serde_json::{Value, json};

/// The whole reply to a path that is sent exactly as given.
fn get_raw(relay: &Relay, path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(relay.address()).unwrap();
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nhost: a\r\nconnection: close\r\n{headers}\r\n"
    )
    .unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    String::from_utf8_lossy(&reply).into()
}

#[test]
fn every_reply_has_the_security_headers() {
    let relay = Relay::start();
    for (path, status) in [
        ("/", 200),
        ("/healthz", 200),
        ("/rooms", 200),
        ("/nothing", 404),
    ] {
        let reply = get_raw(&relay, path, "");
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{path}");
        assert!(
            reply.contains("content-security-policy: default-src 'none';"),
            "{path}"
        );
        assert!(reply.contains("x-content-type-options: nosniff"), "{path}");
    }
}

#[test]
fn assets_are_compressed_and_kept_for_good_under_their_releases_own_path() {
    let relay = Relay::start();
    let page = get_raw(&relay, "/", "");
    assert!(page.contains("cache-control: no-cache"));
    let assets = page
        .split("data-assets=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();

    let module = get_raw(
        &relay,
        &format!("/{assets}/game.wasm"),
        "accept-encoding: gzip\r\n",
    );

    for header in [
        "content-encoding: gzip",
        "content-type: application/wasm",
        "immutable",
    ] {
        assert!(module.contains(header), "{header}");
    }
    assert_eq!(
        relay.get("assets/0000000000000000/game.wasm").status_code,
        404
    );
}

#[test]
fn only_public_rooms_are_listed_and_their_text_stays_text() {
    let relay = Relay::start();
    let game = "\"<b>é\n";
    let public =
        HelloBuilder::create(0).with(|room| (room.public, room.game) = (true, game.into()));
    let (_ann, welcome) = Client::join_room(relay.address(), &public);
    let _bob = Client::join_room(relay.address(), &HelloBuilder::create(1));

    let rooms: Value = serde_json::from_slice(relay.get("rooms").as_bytes()).unwrap();

    let room = welcome.room.as_str();
    let listed = json!({ "room": room, "game": game, "members": 1, "players": 1, "capacity": 8, "locked": false });
    assert_eq!(rooms, json!([listed]));
}

#[test]
#[cfg(unix)]
fn www_serves_its_folder_and_nothing_else() {
    let (outside, inside) = (output_folder("www"), output_folder("www/page"));
    fs::write(outside.join("private"), "not for you").unwrap();
    fs::write(inside.join(".env"), "not for you").unwrap();
    fs::write(inside.join("index.html"), "my own page").unwrap();
    let _ = std::os::unix::fs::symlink("../private", inside.join("link"));
    assert!(inside.join("link").is_file());
    let relay = Relay::with_flags(&["--www", inside.to_str().unwrap()]);

    assert!(get_raw(&relay, "/", "").ends_with("my own page"));
    let absolute = format!("/{}/private", outside.display());
    for path in [
        "/../private",
        "/%2e%2e/private",
        "/..%2fprivate",
        "/..\\private",
        "/link",
        "/.env",
        "/%00",
        &absolute,
    ] {
        assert!(
            get_raw(&relay, path, "").starts_with("HTTP/1.1 404"),
            "{path}"
        );
    }
}

#[test]
#[cfg(unix)]
fn www_follows_a_link_to_a_new_version() {
    let parent = tempfile::tempdir().unwrap();
    let current = parent.path().join("current");
    let point_at = |version: &str| {
        fs::create_dir(parent.path().join(version)).unwrap();
        fs::write(parent.path().join(version).join("index.html"), version).unwrap();
        let _ = fs::remove_file(&current);
        std::os::unix::fs::symlink(version, &current).unwrap();
    };
    point_at("first");
    let relay = Relay::with_flags(&["--www", current.to_str().unwrap()]);

    point_at("second");

    assert_eq!(relay.get("").as_str().unwrap(), "second");
}

#[test]
fn a_stripped_upgrade_is_named_in_the_log() {
    let relay = Relay::start();

    let reply = get_raw(&relay, "/ws", "");

    assert!(reply.starts_with("HTTP/1.1 426"), "{reply}");
    assert!(reply.contains("\r\nupgrade: websocket\r\n"), "{reply}");
    relay.wait_for_output("a proxy is probably stripping");
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let relay = Relay::start();
    for (request, allowed) in [
        (minreq::post(relay.url() + "rooms"), "GET, HEAD"),
        (minreq::put(relay.url() + "ws"), "GET"),
        (minreq::get(relay.url() + "http/send"), "POST"),
    ] {
        let reply = request.send().unwrap();
        assert_eq!(
            (reply.status_code, reply.header("allow")),
            (405, Some(allowed))
        );
    }
}

#[test]
fn the_public_url_is_printed_and_given_to_any_page() {
    let relay = Relay::with_flags(&["--public-url", " https://example.org/play"]);

    relay.wait_for_output("https://example.org/play/\n");
    let reply = get_raw(&relay, "/lan", "x-forwarded-for: 192.0.2.1\r\n");
    assert!(reply.ends_with("\r\nhttps://example.org/play/"), "{reply}");
}

#[test]
fn a_list_that_is_long_enough_to_be_shared_still_follows_the_rooms() {
    let relay = Relay::start();
    let public = |person| HelloBuilder::create(person).with(|room| room.public = true);
    let rooms = Vec::from_iter((0..70).map(|it| Client::join_room(relay.address(), &public(it))));
    let list = || serde_json::from_slice::<Value>(relay.get("rooms").as_bytes()).unwrap();
    let last: Code = list()[69]["room"].as_str().unwrap().parse().unwrap();

    let _bob = Client::join_room(relay.address(), &HelloBuilder::join(100, last));

    wait_for("the room to come first", || {
        (list()[0]["room"] == last.as_str()).then_some(())
    });
    drop(rooms);
}

#[test]
fn an_invitation_whose_hash_was_escaped_leads_to_its_room() {
    let relay = Relay::start();

    let reply = get_raw(&relay, "/%23K7MQ2X?utm_source=chat", "");

    assert!(reply.starts_with("HTTP/1.1 302"), "{reply}");
    assert!(reply.contains("location: ./#K7MQ2X\r\n"), "{reply}");
}
