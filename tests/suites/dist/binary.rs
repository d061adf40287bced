//! The binary in the archive.

use std::{env, process::Command};

use parlor_tests::{Relay, workspace};

use crate::run;

#[test]
fn it_needs_no_loader_and_no_shared_library() {
    let mut readelf = Command::new("readelf");
    readelf.args(["--program-headers", "--dynamic"]);

    let headers = run(readelf.arg(Relay::binary()));

    assert!(headers.contains("LOAD"), "{headers}");
    assert!(
        !headers.contains("INTERP") && !headers.contains("NEEDED"),
        "{headers}"
    );
}

#[test]
fn its_module_names_no_folder_of_the_machine_that_built_it() {
    let relay = Relay::start();
    let index = relay.get("");
    let (_, rest) = index
        .as_str()
        .unwrap()
        .split_once("data-module=\"")
        .unwrap();
    let (path, _) = rest.split_once('"').unwrap();

    let module = relay.get(path);

    let text = String::from_utf8_lossy(module.as_bytes());
    assert!(text.contains("game-wasm/client/src"));
    let (checkout, home) = (workspace().display(), env::var("HOME").unwrap());
    for folder in [&format!("{checkout}/"), &format!("{home}/"), "registry/src"] {
        assert!(!text.contains(folder), "{folder}");
    }
}
