//! A start with the largest folder of games: how soon the relay listens, and what it holds.

use std::{fs, thread, time::Duration, time::Instant};

use parlor_file::MAX_FILE_BYTES;
use parlor_tests::{Relay, kibibytes, large_game, listed_games};
use tempfile::TempDir;

use crate::report;

/// Each file is read once more soon after the start, and freed memory goes back a little later.
const SETTLE_TIME: Duration = Duration::from_secs(6);

pub(crate) fn measure() {
    for (files, games) in [(200, 200), (25, 1)] {
        let folder = TempDir::new().unwrap();
        for number in 0..files {
            let file = large_game(&format!("Game {}", number % games), number);
            fs::write(folder.path().join(format!("{number}.parlor")), file).unwrap();
        }
        let (empty, began) = (Relay::start(), Instant::now());
        let relay = Relay::with_flags(&["--games", folder.path().to_str().unwrap()]);
        let listening = began.elapsed();
        let offered = listed_games(&relay).len() - listed_games(&empty).len();
        let complete = began.elapsed();
        assert_eq!(offered as u64, games);
        thread::sleep(SETTLE_TIME);

        let added = (kibibytes(relay.pid()) - kibibytes(empty.pid())) / 1024.0;
        let what = format!("{files} files of 4 MiB, of which {games} are offered");
        report(
            &format!("{what}: listening"),
            listening.as_secs_f64(),
            "s",
            Some(1.0),
        );
        report(
            &format!("{what}: all read"),
            complete.as_secs_f64(),
            "s",
            None,
        );
        let most = 1.1 * (games as usize * (MAX_FILE_BYTES >> 20)) as f64 + 20.0;
        report(
            &format!("{what}: memory added"),
            added,
            "MiB",
            Some(most.round()),
        );
    }
}
