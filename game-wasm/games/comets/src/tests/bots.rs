//! Crews of bots play whole games: the better level must get further, and every game must end.

use super::*;

/// About three minutes, with the report at the end.
const LONGEST_TICKS: u16 = 190 * SECOND;

/// A little over a KiB, since a page decodes the state three times a frame.
const MAX_STATE_BYTES: usize = 1200;

/// What a crew did over some games.
#[derive(Debug, Default)]
struct Record {
    win_percent: u64,
    /// The mean, where the finale is the sixth.
    waves_cleared: f32,
}

fn play(levels: &[Level], difficulty: u8, games: u64) -> Record {
    play_seats(
        &Vec::from_iter(levels.iter().copied().map(Some)),
        difficulty,
        games,
    )
}

/// A seat with no level does nothing.
fn play_seats(levels: &[Option<Level>], difficulty: u8, games: u64) -> Record {
    let (mut wins, mut waves, mut ticks) = (0, 0, 0);
    for seed in 0..games {
        let mut game =
            Comets::new(&Setup::new(levels.len(), seed).with_option(DIFFICULTY, difficulty));
        while game.outcome().is_none() {
            let seats = levels.iter().enumerate();
            let inputs: Vec<_> = seats
                .map(|(seat, level)| level.map_or_else(Input::default, |it| game.bot(seat, it)))
                .collect();
            game.run(1, &inputs);
            assert!(game.ticks < LONGEST_TICKS, "seed {seed} goes on too long");
            if levels.len() == MAX_SEATS && game.ticks.is_multiple_of(SECOND) {
                assert!(testing::state_bytes(&game, 8) <= MAX_STATE_BYTES);
            }
        }
        let won = u64::from(game.outcome() == Some(Outcome::AllWin));
        wins += won;
        waves += u64::from(game.progress.wave) + won;
        ticks += u64::from(game.ticks);
    }
    let record = Record {
        win_percent: 100 * wins / games,
        waves_cleared: waves as f32 / games as f32,
    };
    let seconds = ticks / games / u64::from(SECOND);
    let levels = Vec::from_iter(levels.iter().flatten());
    println!("Comets, difficulty {difficulty}, {levels:?}: {record:?}, {seconds} s a game");
    record
}

#[test]
fn two_easy_bots_lose_on_normal_and_two_hard_ones_win() {
    let [easy, normal, hard] =
        [Level::Easy, Level::Normal, Level::Hard].map(|level| play(&[level; 2], 1, 20));

    assert!(easy.win_percent <= 10 && normal.win_percent >= 50 && hard.win_percent >= 90);
    // They get far enough to meet a shield.
    assert!(easy.waves_cleared >= 2.5);
    assert!(hard.waves_cleared >= easy.waves_cleared + 2.0);
}

#[test]
fn two_easy_bots_win_on_gentle_and_fierce_takes_hard_ones() {
    let [easy, normal, hard] =
        [Level::Easy, Level::Normal, Level::Hard].map(|level| play(&[level; 2], 2, 20));

    assert!(easy.waves_cleared < normal.waves_cleared && normal.waves_cleared < hard.waves_cleared);
    assert!(normal.win_percent < 50 && hard.win_percent >= 50);
    assert!(play(&[Level::Easy; 2], 0, 20).win_percent >= 80);
}

#[test]
fn hard_bots_get_further_than_easy_ones_alone_and_in_a_crowd() {
    for seats in [1, 4, 8] {
        let [easy, hard] = [Level::Easy, Level::Hard].map(|level| play(&vec![level; seats], 1, 6));

        assert!(
            hard.waves_cleared >= easy.waves_cleared + 1.5,
            "{seats} seats"
        );
    }
}

#[test]
fn a_hard_bot_needs_its_partner_and_an_easy_one_is_a_real_help() {
    let alone = play_seats(&[Some(Level::Hard), None], 1, 6);
    let helped = play(&[Level::Hard, Level::Easy], 1, 6);

    assert_eq!(alone.win_percent, 0);
    assert!(helped.waves_cleared >= alone.waves_cleared + 2.0);
}

#[test]
fn eight_bots_spread_out_around_the_giant() {
    let mut game = Comets::new(&Setup::new(MAX_SEATS, 0));
    game.progress.wave = 5;
    let (ticks, mut touching) = (20 * SECOND, 0);

    for _ in 0..ticks {
        let inputs: Vec<_> = (0..MAX_SEATS)
            .map(|seat| game.bot(seat, Level::Normal))
            .collect();
        game.run(1, &inputs);
        let (first, others) = (&game.ships[0], &game.ships[1..]);
        touching += u16::from(others.iter().any(|it| is_within(it.at - first.at, 1.1)));
    }

    assert!(touching < ticks / 10, "{touching} ticks");
}

#[test]
fn a_bot_joins_a_player_who_is_shooting_at_a_shield() {
    let mut game = ships_at(&[(6.0, 2.5), (-3.0, 5.0)]);
    game.add(Kind::Shielded, 9.0, 0.0);
    game.add(Kind::Medium, -7.0, 7.0);

    for _ in 0..5 * SECOND {
        game.run(1, &[fire(), game.bot(1, Level::Normal)]);
    }

    assert!(!game.kinds().contains(&Kind::Shielded) && game.planet.health == FULL_HEALTH);
}

#[test]
fn a_bot_flies_round_the_planet_to_revive_a_player() {
    let mut game = ships_at(&[(4.0, 0.0), (-4.0, 0.0)]);
    game.ships[0].down = Some(0);

    for _ in 0..4 * SECOND {
        game.run(1, &[Input::default(), game.bot(1, Level::Normal)]);
    }

    assert!(game.ships[0].is_flying());
}
