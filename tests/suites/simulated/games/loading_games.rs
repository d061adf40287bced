//! Nobody's round starts before their game has loaded, and nobody's download holds up the rest.

use parlor_party::{Command, GameInfo, Phase};
use parlor_sim::internal::{Link, Sim};

use crate::taps::*;

const NEVER_MS: u64 = 1 << 40;

/// A lobby whose leader has chosen the second game, which takes each tab this long to load.
fn choosing(downloads_ms: &[u64]) -> Sim {
    let mut sim = Sim::lobby(GAMES, downloads_ms.len(), loopback(), 1);
    for (tab, &download_ms) in sim.tabs.iter_mut().zip(downloads_ms) {
        match download_ms {
            NEVER_MS => (tab.download_ms, tab.blocked_game) = (Some(0), Some(1)),
            _ => tab.download_ms = Some(download_ms),
        }
        tab.catalog().unload(1);
    }
    sim.page(0).command(choose(1));
    sim
}

/// Presses Start, and returns how long it takes to reach this tab.
fn start(sim: &mut Sim, tab: usize) -> u64 {
    sim.page(0).command(Command::Start);
    sim.run_until(8000, "the countdown", |sim| {
        sim.party(tab).phase().is_playing()
    })
}

#[test]
fn a_match_waits_for_a_short_download_and_says_for_whom() {
    let mut sim = choosing(&[0, 2000]);
    sim.page(0).command(Command::Start);
    sim.run_for(1000);

    let awaited = Vec::from_iter(sim.party(0).still_loading().map(|it| it.id));
    assert_eq!(awaited, [sim.tabs[1].id().unwrap()]);
    assert!(sim.party(0).current_match().is_loading());

    assert!((1000..1400).contains(&start(&mut sim, 1)));
    assert_eq!(sim.party(1).phase(), sim.party(0).phase());
}

#[test]
fn with_the_game_loaded_a_rematch_starts_at_once_and_shows_no_lobby() {
    let mut sim = in_every_phase().last().unwrap();
    sim.close_tab(2);
    sim.page(0).command(Command::Start);

    sim.run_until(100, "the rematch", |sim| {
        assert!((0..2).all(|tab| sim.party(tab).phase() != Phase::Lobby));
        sim.party(1).phase().is_playing()
    });
}

#[test]
fn a_long_download_holds_the_others_for_five_seconds_and_then_takes_its_seat() {
    let mut sim = choosing(&[0, 12_000]);

    assert!((4900..5200).contains(&start(&mut sim, 0)));
    sim.run_for(5000);
    assert!(sim.page(1).is_late_with_game());
    assert_eq!(sim.party(1).phase(), Phase::Lobby);
    assert!(sim.party(0).is_covered(1));

    sim.run_for(3000);
    assert!(sim.is_together(&[0, 1]) && !sim.party(0).is_covered(1));
    assert_eq!(sim.party(1).phase(), Phase::Running);
    assert_eq!(sim.host(), Some(0));
}

#[test]
fn someone_who_slept_through_a_change_of_game_keeps_the_new_one_until_they_have_joined() {
    let mut sim = choosing(&[0, 300]);
    sim.page(0).command(choose(0));
    sim.run_for(1000);
    sim.silence(1, 5000);
    sim.page(0).command(choose(1));
    start(&mut sim, 0);

    sim.run_until(8000, "both to play", |sim| sim.is_together(&[0, 1]));

    assert!(sim.party(1).phase().is_playing());
    sim.run_for(100);
    assert!(!sim.tabs[1].catalog().is_loaded(0));
}

#[test]
fn a_leader_that_cannot_load_the_game_lets_another_host_and_leads_again_after_the_match() {
    let mut sim = choosing(&[NEVER_MS, 0]);

    assert!(start(&mut sim, 1) < 5500);
    assert_eq!(sim.host(), Some(1));

    sim.run_for(3100);
    for _ in 0..3 {
        win_round(&mut sim, 1);
    }
    sim.run_until(2000, "both on the results", |sim| sim.is_together(&[0, 1]));
    sim.page(0).command(choose(0));
    assert!(start(&mut sim, 0) < 500);
}

#[test]
fn if_nobody_can_load_the_game_the_leader_chooses_another() {
    let mut sim = choosing(&[NEVER_MS, NEVER_MS]);
    sim.page(0).command(Command::Start);
    sim.run_for(20_000);
    assert!(sim.party(0).current_match().is_loading() && sim.is_together(&[0, 1]));

    sim.page(0).command(choose(0));

    assert!(start(&mut sim, 1) < 500);
}

#[test]
fn after_a_restart_a_reloaded_page_without_the_game_neither_replaces_the_match_nor_holds_it_up() {
    let mut sim = playing(2, loopback());
    win_round(&mut sim, 1);
    let before = standing(&sim, 1);
    sim.kill_relay();
    sim.silence(1, 2000);
    sim.tabs[0].download_ms = Some(20_000);
    sim.open_tab(0);
    sim.start_relay();

    sim.run_until(6000, "the holder to host", |sim| sim.host() == Some(1));
    assert!(ticks_in(&mut sim, 1, 5000) > 290);
    assert!(sim.tabs[0].party().is_none());

    sim.run_until(20_000, "both to play", |sim| sim.is_together(&[0, 1]));
    assert_eq!(standing(&sim, 0), before);
}

#[test]
fn hosts_load_the_game_of_a_better_state_whose_holder_is_too_badly_placed_to_host() {
    let mut sim = choosing(&[300; 8]);
    sim.page(0).command(choose(0));
    (0..8).for_each(|tab| sim.set_link(tab, Link::rtt_ms(if tab == 0 { 400 } else { 200 })));
    sim.run_for(15_000);
    (1..8).for_each(|tab| sim.sleep(tab));
    sim.run_for(15_000);
    sim.page(0).command(choose(1));
    start(&mut sim, 0);
    sim.run_for(5000);

    sim.kill_relay();
    sim.silence(0, 5000);
    sim.start_relay();
    (1..8).for_each(|tab| sim.wake(tab));

    let everyone = Vec::from_iter(0..8);
    sim.run_until(20_000, "all in the match", |sim| sim.is_together(&everyone));
    assert!(sim.party(7).game() == 1 && sim.party(7).phase().is_playing());
}

#[test]
fn a_new_version_leaves_the_results_on_show_and_is_played_next() {
    let mut sim = in_every_phase().last().unwrap();
    let results = sim.party(0).phase();
    let about = GAMES[0].about();
    let version = GameInfo { id: 7, about };
    sim.tabs
        .iter()
        .for_each(|tab| tab.catalog().load(version, GAMES[0].rules()));

    sim.page(0).command(Command::Version(version.choice()));
    sim.open_tab(2);
    sim.run_for(1000);

    assert_eq!((sim.party(2).phase(), sim.party(2).game()), (results, 7));
    assert!(start(&mut sim, 2) < 100);
}
