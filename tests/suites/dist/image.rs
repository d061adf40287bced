//! The image, run by Buildah on this machine's own network.

use std::{fs, process::Command};

use parlor_tests::{Engine, Party, Player, Redis, Relay};

use crate::run;

const IMAGE: &str = "localhost/parlor";

fn buildah(arguments: &[&str]) -> String {
    run(Command::new("buildah").args(arguments))
}

/// A relay in a container, which is removed when this is dropped.
struct Container {
    name: String,
    relay: Relay,
}

impl Container {
    fn start(flags: &[&str]) -> Self {
        let name = buildah(&[
            "from",
            "--pull-never",
            "--add-host=redis.test:127.0.0.1",
            IMAGE,
        ]);
        // The first argument is the binary outside the image.
        let script = format!(r#"exec buildah run --isolation chroot {name} -- /parlor "$@""#);
        let relay = Relay::with_wrapper(&["sh", "-c", &script], flags);
        Self { name, relay }
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        self.relay.signal("TERM");
        self.relay.exit_status();
        buildah(&["rm", &self.name]);
    }
}

#[test]
fn it_starts_the_relay_as_a_numeric_user_who_is_not_root() {
    let image: serde_json::Value =
        serde_json::from_str(&buildah(&["inspect", "--type", "image", IMAGE])).unwrap();

    let config = &image["OCIv1"]["config"];
    assert_eq!(config["Entrypoint"], serde_json::json!(["/parlor"]));
    for id in config["User"].as_str().unwrap().split(':') {
        assert_ne!(id.parse::<u32>().unwrap(), 0);
    }
}

#[test]
fn it_holds_the_relay_its_licence_and_root_certificates() {
    let folder = tempfile::tempdir().unwrap();
    let saved = tempfile::tempdir().unwrap();
    buildah(&["push", IMAGE, &format!("dir:{}", saved.path().display())]);
    let manifest = fs::read(saved.path().join("manifest.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
    for layer in manifest["layers"].as_array().unwrap() {
        let (_, name) = layer["digest"].as_str().unwrap().split_once(':').unwrap();
        let mut tar = Command::new("tar");
        run(tar
            .arg("-xf")
            .arg(saved.path().join(name))
            .current_dir(&folder));
    }

    let mut find = Command::new("find");
    let files = run(find.args([".", "-type", "f"]).current_dir(&folder));

    let mut files = Vec::from_iter(files.lines());
    files.sort_unstable();
    let certificates = "./etc/ssl/certs/ca-certificates.crt";
    assert_eq!(files, ["./LICENSE", certificates, "./parlor"]);
    let certificates = fs::read_to_string(folder.path().join(certificates)).unwrap();
    assert!(certificates.matches("BEGIN CERTIFICATE").count() > 50);
}

/// Before 2.34, a static glibc looks up no name without shared libraries, and the image has none.
#[test]
fn its_relay_finds_redis_by_name_and_hosts_a_match() {
    let redis = Redis::start();
    let url = redis.url().replace("127.0.0.1", "redis.test");
    let container = Container::start(&["--redis", &url]);

    let players = [(); 2].map(|()| Player::new(Engine::Chromium, &container.relay));

    Party::in_lobby("Snake", players).play_a_short_match();
}
