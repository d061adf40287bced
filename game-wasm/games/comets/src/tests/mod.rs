//! Comets' rules, one scenario each. Positions are in units from the middle of the planet.

use parlor_sdk::{MAX_SEATS, Tilt, testing};

use crate::comet::kind::Kind;
use crate::planet::FULL_HEALTH;
use crate::ship::pickup::Pickup;
use crate::wave::WAVES;
use crate::*;

mod bots;
mod invalid_data;
mod together;
mod waves;

fn fire() -> Input {
    Input::default().with_held(FIRE, true)
}

fn fly(x: f32, y: f32) -> Input {
    Tilt::new(vec2(x, y)).into()
}

/// A game whose ships are at `positions`, in a wave that sends nothing and doesn't end.
fn ships_at(positions: &[(f32, f32)]) -> Comets {
    let mut game = Comets::new(&Setup::new(positions.len(), 0));
    for (ship, &(x, y)) in game.ships.iter_mut().zip(positions) {
        ship.at = vec2(x, y);
    }
    game.comets.clear();
    game.progress.groups_sent = u16::MAX;
    game.add(Kind::Small, 0.0, -20.0);
    game
}

impl Comets {
    fn add(&mut self, kind: Kind, x: f32, y: f32) {
        let comet = Comet::new(kind, vec2(x, y), 0, self.challenge);
        self.comets.push(comet);
    }

    /// Some ticks, on each of which the first seats do the same.
    fn run(&mut self, ticks: u16, inputs: &[Input]) {
        let mut inputs = inputs.to_vec();
        inputs.resize(self.ships.len(), Input::default());
        for _ in 0..ticks {
            // The far comet that keeps the wave going stays where it is.
            let far = self.comets.iter_mut().filter(|it| it.at.y == -20.0);
            far.for_each(|comet| comet.wait = 2);
            self.tick(&inputs, &mut Cues::default());
            assert!(self.is_valid(self.ships.len()), "{self:?}");
        }
    }

    /// The kinds of the comets that a test has added, and of their fragments.
    fn kinds(&self) -> Vec<Kind> {
        self.comets[1..].iter().map(|comet| comet.kind).collect()
    }

    fn is_hurt(&self, index: usize) -> bool {
        self.comets[index].health_share(self.challenge) < 1.0
    }
}

#[test]
fn a_ship_is_half_as_fast_while_it_fires_or_at_half_tilt() {
    let flown = |input: Input| {
        let mut game = ships_at(&[(-4.0, 5.0)]);
        game.run(SECOND, &[input]);
        game.ships[0].at.x + 4.0
    };
    let full = flown(fly(1.0, 0.0));

    assert!((6.0..7.0).contains(&full), "{full}");
    for input in [fly(1.0, 0.0).with_held(FIRE, true), fly(0.5, 0.0)] {
        assert!((flown(input) - full / 2.0).abs() < 0.1);
    }
}

#[test]
fn a_ship_stays_between_the_planet_and_the_edge() {
    let mut game = ships_at(&[(4.0, 0.0), (-4.0, 0.0)]);

    game.run(3 * SECOND, &[fly(-1.0, 0.0), fly(-1.0, 0.0)]);

    assert!((game.ships[0].at.x - 2.3).abs() < 0.01);
    assert!((game.ships[1].at.x + 9.5).abs() < 0.01);
}

#[test]
fn fire_finds_a_comet_in_reach_whichever_way_the_ship_faces() {
    for (x, y, is_in_reach) in [(8.0, 0.0, true), (5.0, 3.5, true), (5.0, -6.5, false)] {
        let mut game = ships_at(&[(5.0, 0.0)]);
        game.add(Kind::Large, x, y);

        game.run(SECOND / 2, &[fire()]);

        assert_eq!(game.is_hurt(1), is_in_reach, "{x}, {y}");
    }
}

#[test]
fn the_stick_chooses_between_two_comets_in_reach() {
    for side in [1.0, -1.0] {
        let mut game = ships_at(&[(6.0, 0.0)]);
        game.add(Kind::Large, 6.0, 4.0 * side);
        game.add(Kind::Large, 6.0, -2.5 * side);
        let target = |game: &Comets| game.target(0).unwrap().at.y.signum();
        assert_eq!(target(&game), -side);

        game.run(8, &[fly(0.0, side).with_held(FIRE, true)]);

        assert_eq!(target(&game), side);
    }
}

#[test]
fn nobody_shoots_through_the_planet() {
    let mut game = ships_at(&[(-2.3, 0.0)]);
    game.ships[0].range = 5;
    game.ships[0].facing = 0.0;
    game.add(Kind::Large, 4.0, 0.0);

    game.run(SECOND, &[fire()]);

    assert!(game.target(0).is_none() && !game.is_hurt(1));
}

#[test]
fn a_large_comet_splits_twice_and_every_hit_scores() {
    let mut game = ships_at(&[(4.5, 0.0), (-5.0, 0.0)]);
    game.ships[0].armour_left = 9;
    game.add(Kind::Large, 9.0, 0.0);
    let mut seen = vec![game.kinds()];

    for _ in 0..8 * SECOND {
        game.run(1, &[fire()]);
        seen.push(game.kinds());
        if game.kinds() == [Kind::Medium; 2] && seen[seen.len() - 2] == [Kind::Large] {
            assert_eq!([game.score(0), game.score(1)], [6, 0]);
        }
    }

    assert!(seen.contains(&vec![Kind::Medium; 2]));
    assert!(seen.contains(&vec![Kind::Medium, Kind::Small, Kind::Small]));
}

#[test]
fn every_kind_that_is_left_alone_lands_in_about_its_time() {
    for kind in Kind::ALL {
        let mut game = ships_at(&[(0.0, 9.0), (1.0, 9.0)]);
        // With this, hunters have given up on ships.
        game.progress.ticks = 60 * SECOND;
        game.ships.iter_mut().for_each(|ship| ship.armour_left = 99);
        game.comets
            .push(Comet::arriving(kind, -1.0, 1, game.challenge));
        let traits = kind.traits();

        game.run((traits.seconds * 0.7 * 60.0) as u16, &[]);
        assert!(game.kinds().contains(&kind), "{kind:?}");
        game.run((traits.seconds * 0.3 * 60.0) as u16 + 3 * SECOND, &[]);

        assert_eq!(game.planet.health, FULL_HEALTH - traits.damage, "{kind:?}");
    }
}

#[test]
fn a_hunter_goes_round_the_planet_to_a_ship() {
    let mut game = ships_at(&[(-5.0, 0.5)]);
    game.add(Kind::Hunter, 5.0, 0.0);

    while game.ships[0].is_flying() && game.ticks < 8 * SECOND {
        game.run(1, &[]);
    }

    assert!(!game.ships[0].is_flying());
    assert_eq!((game.kinds(), game.planet.health), (vec![], FULL_HEALTH));
}

#[test]
fn armour_takes_a_crash_and_the_next_downs_the_ship() {
    let mut game = ships_at(&[(5.0, 0.0)]);
    game.ships[0].armour_left = 1;

    for is_flying in [true, false] {
        game.add(Kind::Hunter, 8.0, 0.0);
        game.run(2 * SECOND + SECOND / 2, &[]);
        assert_eq!(game.ships[0].is_flying(), is_flying);
    }
}

#[test]
fn the_order_of_the_seats_decides_nothing() {
    testing::assert_seats_decide_nothing::<Comets>(|game| game.ships.reverse());
}
