//! Waves, breaks and the two endings.

use super::*;

/// A game for two, just after its first wave.
fn in_a_break() -> Comets {
    let mut game = ships_at(&[(7.0, 0.0), (-7.0, 0.0)]);
    game.ships[1].down = Some(0);
    game.comets.clear();
    game.run(1, &[]);
    assert_eq!((game.progress.phase, game.progress.wave), (Phase::Break, 1));
    game
}

/// The kinds that a wave sends, and the hits that they take, if each is removed as it comes.
fn sent(wave: usize, setup: Setup) -> (Vec<Kind>, u16) {
    let (mut game, mut all) = (Comets::new(&setup), Vec::new());
    game.comets.clear();
    game.progress.wave = wave as u8;
    while !game.is_wave_sent() {
        game.progress.ticks += 1;
        game.send_comets(&mut Cues::default());
        all.append(&mut game.comets);
    }
    let kinds = all.iter().map(|comet| comet.kind).collect();
    (kinds, all.iter().map(|comet| comet.health).sum())
}

#[test]
fn each_wave_opens_with_a_kind_that_is_new() {
    let mut seen = Vec::new();
    for (number, wave) in WAVES.iter().enumerate() {
        let (kinds, _) = sent(number, Setup::new(1, 0).with_option(DIFFICULTY, 0));

        assert!(kinds[0] == wave.feature && !seen.contains(&wave.feature));
        seen.extend(kinds);
    }
}

#[test]
fn waves_grow_with_the_players_and_the_difficulty() {
    let hits = |seats, difficulty| -> u16 {
        let setup = Setup::new(seats, 0).with_option(DIFFICULTY, difficulty);
        (0..WAVES.len()).map(|wave| sent(wave, setup).1).sum()
    };

    assert!((1..MAX_SEATS).all(|seats| hits(seats, 1) < hits(seats + 1, 1)));
    assert!(hits(2, 0) < hits(2, 1) && hits(2, 1) < hits(2, 2));
}

#[test]
fn a_break_revives_everyone_and_ends_sooner_once_all_have_a_pickup() {
    let (mut idle, mut quick) = (in_a_break(), in_a_break());
    assert_eq!(idle.flying().count(), 2);
    (quick.ships[0].at, quick.ships[1].at) = (Pickup::Range.at(), Pickup::Armour.at());

    for game in [&mut idle, &mut quick] {
        game.run(4 * SECOND, &[]);
    }
    assert_eq!(
        [idle.progress.phase, quick.progress.phase],
        [Phase::Break, Phase::Wave]
    );
    assert_eq!((quick.ships[0].range, quick.ships[1].armour_left), (1, 1));

    idle.run(3 * SECOND, &[]);
    assert_eq!(idle.progress.phase, Phase::Wave);
}

#[test]
fn a_ship_takes_one_pickup_and_leaves_it_for_the_others() {
    let mut game = in_a_break();
    game.planet.health = 50;

    for (seat, pickup) in [(0, Pickup::Repair), (0, Pickup::Rapid), (1, Pickup::Repair)] {
        game.ships[seat].at = pickup.at();
        game.run(SECOND, &[]);
    }

    assert_eq!((game.planet.health, game.ships[0].rapid), (74, 0));
}

#[test]
fn nobody_takes_repair_for_a_whole_planet_and_two_who_come_together_both_do() {
    for (health, picked) in [(FULL_HEALTH, None), (FULL_HEALTH - 1, Some(Pickup::Repair))] {
        let mut game = in_a_break();
        game.planet.health = health;
        game.ships[0].at = Pickup::Repair.at() + vec2(0.6, 0.0);
        game.ships[1].at = Pickup::Repair.at() - vec2(0.6, 0.0);

        game.run(SECOND, &[]);

        assert!(game.ships.iter().all(|ship| ship.picked == picked));
    }
}

#[test]
fn the_planet_adds_up_the_hits_that_come_close_together() {
    let mut game = ships_at(&[(0.0, 7.0)]);

    for (kind, ticks, shown) in [
        (Kind::Large, 10, 15),
        (Kind::Small, 2 * SECOND, 18),
        (Kind::Medium, 1, 7),
    ] {
        game.add(kind, 2.0, 0.0);
        game.run(ticks, &[]);

        assert_eq!(game.planet.recent_damage, shown);
    }
}

#[test]
fn breaking_the_giant_wins_whatever_else_is_left() {
    let mut game = ships_at(&[(6.0, 3.0), (6.0, -3.0)]);
    (game.progress.wave, game.progress.ticks) = (5, 2);
    game.add(Kind::Giant, 7.0, 0.0);
    game.comets[1].health = 2;

    game.run(4 * SECOND, &[fire(), fire()]);

    assert_eq!(game.outcome(), Some(Outcome::AllWin));
    assert!(game.score(0) > 125 && game.score(1) > 125);
}

#[test]
fn a_defeat_says_what_did_the_damage_before_the_game_ends() {
    let mut game = ships_at(&[(0.0, 7.0), (0.0, -7.0)]);
    game.planet.health = 20;
    game.ships[0].down = Some(0);
    game.add(Kind::Shielded, 2.6, 0.0);
    game.add(Kind::Swift, -3.0, 0.0);

    game.run(4 * SECOND, &[]);

    let report = [
        "Shielded comets: 75% of the damage",
        "Two of you must hit one at once",
        "100% came while a ship was down",
    ];
    assert_eq!(draw::status::defeat_report(&game).1, report);
    assert_eq!((game.progress.phase, game.outcome()), (Phase::Lost, None));
    game.run(2 * SECOND, &[]);
    assert_eq!(game.outcome(), Some(Outcome::AllLose));
}
