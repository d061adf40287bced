//! Bomber in teams.

use parlor_sdk::Team;
use parlor_sdk::testing::{team_positions, two_team_setups};

use super::{
    bots::{LEVELS, let_bot_play},
    *,
};

/// Two friends on these tiles, and their rivals in the bottom corners.
fn friends_at(positions: [(i8, i8); 2]) -> Bomber {
    scene_with(Setup::new(4, 0).with_teams(|seat| seat / 2), &positions)
}

#[test]
fn teams_start_in_the_top_and_the_bottom_half() {
    for setup in two_team_setups() {
        let round = Bomber::new(&setup);
        for team in [0, 1].map(|team| team_positions(&round, &setup, team)) {
            let is_top = |at: &parlor_sdk::Vec2| at.y < round.size().y / 2.0;
            assert!(
                team.iter().all(|at| is_top(at) == is_top(&team[0])),
                "{setup:?}"
            );
        }
    }
}

#[test]
fn a_flame_burns_a_friend_for_no_point() {
    let mut round = friends_at([(0, 0), (6, 4)]);
    round.bombs.push(Bomb::new(cell(6, 4), 0, 2));
    round.wait(FUSE_TICKS);
    assert_eq!((round.dead(), round.score(0)), (vec![1], 0));
    assert!(!round.ending.is_decided());
}

#[test]
fn a_bot_hunts_down_its_rivals_and_spares_a_friend_who_stands_in_the_way() {
    for level in LEVELS {
        let mut round = friends_at([(6, 4), (6, 8)]);
        let_bot_play(&mut round, level, 40 * 60);
        assert_eq!((round.dead(), round.score(0)), (vec![2, 3], 2), "{level:?}");
        assert_eq!(round.outcome(), Some(Outcome::Team(Team::new(0))));
    }
}

#[test]
fn a_bot_drops_no_bomb_that_would_reach_a_friend_beside_a_rival() {
    for level in LEVELS {
        let mut round = friends_at([(2, 10), (0, 10)]);
        round.players[3].walker = round.players[2].walker;
        let_bot_play(&mut round, level, 20 * 60);
        assert_eq!(round.dead(), [0_usize; 0], "{level:?}");
    }
}

#[test]
fn a_ghost_bot_throws_at_rivals_unless_a_friend_is_near() {
    for (friend, dead) in [((6, 4), vec![0, 2, 3]), ((2, 8), vec![0])] {
        let mut round = friends_at([(0, 0), friend]);
        round.players[0].dead_for = Some(0);
        (round.players[2].walker, round.players[3].walker) =
            (Walker::new(cell(2, 8)), Walker::new(cell(2, 8)));
        let_bot_play(&mut round, Level::Hard, 30 * 60);
        assert_eq!(round.dead(), dead);
    }
}
