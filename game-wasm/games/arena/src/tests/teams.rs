//! Arena in teams.

use parlor_sdk::Team;
use parlor_sdk::testing::{team_positions, two_team_setups};

use super::*;

/// The first two are friends.
fn two_against_one(positions: [(f32, f32); 3]) -> Arena {
    standing_with(Setup::new(3, 0).with_teams(|seat| seat / 2), &positions)
}

#[test]
fn any_team_starts_side_by_side_on_the_usual_ring() {
    for setup in two_team_setups() {
        let round = Arena::new(&setup);
        let ring = round
            .island
            .spawns()
            .map(|at| round.island.draw_position(at));
        let [first, second] = [0, 1].map(|team| team_positions(&round, &setup, team));
        let mut teams: Vec<_> = ring
            .map(|at| (first.contains(&at), second.contains(&at)))
            .collect();
        teams.dedup();
        assert!(
            matches!(
                teams[..],
                [(true, false), (false, true)] | [(false, true), (true, false)]
            ),
            "{setup:?}"
        );
    }
}

#[test]
fn a_fireball_passes_a_friend_and_their_shield_and_hits_the_rival_behind() {
    for friend in [Input::default(), cast(Spell::Shield, None), fire(Dir::Left)] {
        let mut round = two_against_one([(-4.0, 0.0), (-1.0, 0.0), (2.0, 0.0)]);
        round.step(&[fire(Dir::Right), friend]);
        round.wait(SECOND);
        assert_eq!([0, 1, 2].map(|seat| round.percent(seat)), [100, 100, 91]);
    }
}

#[test]
fn a_bot_and_a_shot_with_no_aim_go_for_a_rival_however_near_a_friend_is() {
    let shots: [fn(&Arena) -> Option<Press>; 2] = [
        |round| round.bot(0, Level::Hard).press,
        |_| cast(Spell::Fire, None).press,
    ];
    for shot in shots {
        let mut round = two_against_one([(0.0, 0.0), (-2.0, 0.0), (4.0, 0.0)]);
        round.discs[2].health = 1;
        (0..3 * SECOND).for_each(|_| round.step(&[Input::new(Steer::Idle, shot(&round))]));
        assert_eq!(
            (round.outcome(), round.score(0)),
            (Some(Outcome::Team(Team::new(0))), 1)
        );
    }
}

#[test]
fn a_bot_takes_no_notice_of_a_friends_fireball() {
    let mut round = two_against_one([(-4.0, 0.0), (1.0, 0.0), (0.0, 5.0)]);
    round.step(&[fire(Dir::Right)]);
    round.wait(18);
    let with_it = round.bot(1, Level::Hard);
    round.fireballs.clear();
    assert_eq!(with_it, round.bot(1, Level::Hard));
}

#[test]
fn bots_of_one_team_seldom_stand_together() {
    let (seeds, mut crowded) = (8, 0);
    for seed in 0..seeds {
        let mut round = Arena::new(&Setup::new(8, seed).with_teams(|seat| seat / 4));
        for _ in 0..10 * SECOND {
            let inputs: Vec<_> = (0..8).map(|seat| round.bot(seat, Level::Normal)).collect();
            round.step(&inputs);
            let (first, friends) = (&round.discs[0], &round.discs[1..4]);
            let is_near = |it: &Disc| (it.at - first.at).length() < 3 * disc::RADIUS;
            crowded += u64::from(friends.iter().any(is_near));
        }
    }
    let percent = 100 * crowded / seeds / (10 * SECOND) as u64;
    assert!(percent < 10, "{percent}% of the time");
}
