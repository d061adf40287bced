//! The systemd unit.

use std::{fs, process::Command};

use parlor_tests::{Relay, output_folder, workspace};

fn unit() -> String {
    fs::read_to_string(workspace().join("docs/deploy/parlor.service")).unwrap()
}

#[test]
fn systemd_finds_nothing_wrong_with_the_unit() {
    let unit = unit().replace("/usr/local/bin/parlor", Relay::binary().to_str().unwrap());
    let path = output_folder("systemd").join("parlor.service");
    fs::write(&path, unit).unwrap();

    let verify = Command::new("systemd-analyze")
        .arg("verify")
        .arg(path)
        .output()
        .unwrap();

    let complaints = String::from_utf8_lossy(&verify.stderr);
    assert!(
        verify.status.success() && !complaints.contains("parlor"),
        "{complaints}"
    );
}

/// By default systemd waits 100 ms between starts, and gives up after five.
#[test]
fn the_unit_keeps_starting_a_relay_whose_redis_is_not_up_yet() {
    let unit = unit();
    let (general, service) = unit.split_once("[Service]").unwrap();

    assert!(general.lines().any(|it| it == "StartLimitIntervalSec=0"));
    assert!(service.lines().any(|it| it == "Restart=always"));
    let pause_s = service
        .lines()
        .find_map(|it| it.strip_prefix("RestartSec="));
    assert!((1..=5).contains(&pause_s.unwrap().parse::<u32>().unwrap()));
}
