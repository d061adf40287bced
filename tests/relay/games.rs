//! `--games`: an operator's folder.

use std::{fs, path::Path, process::Command};

use parlor_file::{MAX_FILE_BYTES, VERSION, add_description};
use parlor_tests::{FIRST_GAME_FILE, GAMES, Relay, listed_games, sample_game, wait_for};
use tempfile::TempDir;

fn relay_on(folder: &Path, flags: &[&str]) -> Relay {
    Relay::with_flags(&[&["--games", folder.to_str().unwrap()], flags].concat())
}

fn names(relay: &Relay) -> Vec<String> {
    listed_games(relay).into_iter().map(|it| it.name).collect()
}

#[track_caller]
fn wait_for_names(relay: &Relay, expected: &[&str]) {
    wait_for(&format!("{expected:?}"), || {
        (names(relay) == expected).then_some(())
    });
}

fn file(relay: &Relay, hash: &str) -> minreq::Response {
    relay.get(&format!("games/{hash}.parlor"))
}

fn refusal(flags: &[&str]) -> String {
    let mut relay = Command::new(Relay::binary());
    let output = relay
        .args(["--listen", "127.0.0.1:0"])
        .args(flags)
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_built_in_games_are_files_like_any_other() {
    let relay = Relay::start();

    assert_eq!(names(&relay), GAMES);
    assert_eq!(
        relay.get("games.json").header("cache-control"),
        Some("no-cache")
    );
    for game in listed_games(&relay) {
        let file = parlor_file::GameFile::read(file(&relay, &game.hash).into_bytes());
        assert_eq!(parlor_file::ListEntry::from(&file.unwrap()), game);
    }
}

#[test]
fn a_file_is_offered_replaced_and_withdrawn_with_no_restart_and_each_version_is_still_served() {
    let folder = TempDir::with_prefix("Zoë's games ").unwrap();
    let path = folder.path().join("my game (1).PARLOR");
    let relay = relay_on(
        folder.path(),
        &["--without-games", "snake, Arena,FOOTBALL,Rally,Comets"],
    );
    assert_eq!(names(&relay), ["Bomber"]);

    fs::write(&path, FIRST_GAME_FILE).unwrap();
    wait_for_names(&relay, &["Bomber", "Coins"]);
    let first = listed_games(&relay).remove(1).hash;
    fs::write(&path, sample_game("Coins")).unwrap();
    let second = wait_for("the second version", || {
        Some(listed_games(&relay).remove(1).hash).filter(|hash| *hash != first)
    });
    fs::remove_file(&path).unwrap();
    wait_for_names(&relay, &["Bomber"]);

    assert_eq!(file(&relay, &first).as_bytes(), FIRST_GAME_FILE);
    let reply = file(&relay, &second);
    assert_eq!(reply.as_bytes(), sample_game("Coins"));
    assert!(reply.header("cache-control").unwrap().contains("immutable"));
    assert_eq!(file(&relay, &"0".repeat(16)).status_code, 404);
    relay.wait_for_output("its file is gone");
}

#[test]
fn each_bad_file_is_skipped_with_one_line_that_says_why() {
    let folder = TempDir::new().unwrap();
    let mut damaged = sample_game("Damaged");
    let text = damaged.windows(6).position(|it| it == b"panick").unwrap();
    damaged[text] ^= 1;
    let bad = [
        ("short.parlor", FIRST_GAME_FILE[..9000].into(), "cut short"),
        ("empty.parlor", vec![], "cut short"),
        (
            "large.parlor",
            vec![0; MAX_FILE_BYTES + 1],
            "larger than 4 MiB",
        ),
        (
            "page.parlor",
            b"<!doctype html>".into(),
            "not a Parlor game",
        ),
        (
            "other.parlor",
            b"\0asm\x01\0\0\0".into(),
            "not a Parlor game",
        ),
        ("damaged.parlor", damaged, "damaged"),
        (
            "later.parlor",
            add_description(FIRST_GAME_FILE, &[&[VERSION + 1][..], b"\x04Golf"].concat()),
            "\"Golf\" needs a later Parlor",
        ),
        (
            "snake.parlor",
            sample_game("snake "),
            "a built-in game is called",
        ),
        (
            "twin.parlor",
            sample_game("GOOD"),
            "\"good.parlor\" already has a game called",
        ),
        (
            "good.parlor.zip",
            sample_game("Zip"),
            "doesn't end in .parlor",
        ),
    ];
    for (name, bytes, _) in &bad {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    fs::write(folder.path().join("good.parlor"), sample_game("Good")).unwrap();
    fs::write(folder.path().join("._good.parlor"), "hidden").unwrap();
    let relay = relay_on(folder.path(), &[]);

    relay.wait_for_output("short.parlor");
    fs::write(folder.path().join("a.parlor"), sample_game("good")).unwrap();
    let log = relay.wait_for_output("file=\"a.parlor\"");

    assert_eq!(names(&relay), [&GAMES[..], &["Good"]].concat());
    for (name, _, reason) in bad {
        let lines = Vec::from_iter(
            log.lines()
                .filter(|it| it.contains(&format!("file={name:?}"))),
        );
        assert!(
            matches!(lines[..], [line] if line.contains(reason)),
            "{name}: {lines:?}"
        );
    }
    assert!(!log.contains("._good"));
}

#[test]
fn a_games_name_cannot_forge_a_line_of_the_log() {
    let folder = TempDir::new().unwrap();
    for name in ["a.parlor", "b.parlor"] {
        fs::write(folder.path().join(name), sample_game("A\nERROR \x1b[2J")).unwrap();
    }

    let log = relay_on(folder.path(), &[]).wait_for_output("already has");

    assert!(!log.contains("\nERROR") && !log.contains('\x1b'), "{log}");
}

#[test]
fn a_file_may_take_the_name_of_a_game_that_is_left_out_and_there_may_be_none() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("s.parlor"), sample_game("Snake")).unwrap();

    assert_eq!(
        names(&relay_on(folder.path(), &["--without-games", "all"])),
        ["Snake"]
    );
    assert!(names(&Relay::with_flags(&["--without-games", "all"])).is_empty());
}

#[test]
fn a_page_in_a_folder_keeps_its_own_games_beside_the_operators() {
    let [www, games] = [(); 2].map(|()| TempDir::new().unwrap());
    let flags = [
        "--www",
        www.path().to_str().unwrap(),
        "--games",
        games.path().to_str().unwrap(),
    ];
    fs::write(www.path().join("index.html"), "").unwrap();
    fs::write(games.path().join("c.parlor"), FIRST_GAME_FILE).unwrap();
    assert!(refusal(&flags).contains("has its games inside"));

    let list = r#"[{"name": "Own", "hash": "1", "description": ""}]"#;
    fs::write(www.path().join("games.json"), list).unwrap();

    assert_eq!(names(&Relay::with_flags(&flags)), ["Own", "Coins"]);
}

#[test]
fn a_wrong_folder_or_name_stops_the_relay_with_the_cause() {
    assert!(refusal(&["--games", "no-such-folder"]).contains("no-such-folder"));
    assert!(refusal(&["--games", "Cargo.toml"]).contains("give a folder"));
    let said = refusal(&["--without-games", "Snak"]);
    assert!(
        said.contains("\"Snak\"") && said.contains("\"Bomber\""),
        "{said}"
    );
}
