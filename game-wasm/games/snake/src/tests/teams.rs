//! Snake in teams.

use parlor_sdk::Team;
use parlor_sdk::testing::two_team_setups;

use super::*;

/// The first two are friends.
fn two_against_one(snakes: [Body; 3]) -> Snake {
    scene_with(Setup::new(3, 0).with_teams(|seat| seat / 2), snakes)
}

#[test]
fn teams_start_with_a_clear_first_second() {
    for setup in two_team_setups() {
        let mut round = Snake::new(&setup);
        round.wait_steps(8);
        assert_eq!(round.alive().len(), setup.seats, "{setup:?}");
    }
}

#[test]
fn a_friend_is_as_solid_as_a_rival_and_the_round_goes_on_without_one() {
    let mut round = two_against_one([
        straight(7, 5, Right, 4),
        straight(8, 7, Down, 6),
        straight(5, 15, Right, 4),
    ]);
    round.wait_steps(8);
    assert_eq!(
        (round.alive(), round.ending.is_decided()),
        (vec![1, 2], false)
    );
}

#[test]
fn a_team_wins_once_its_rivals_are_out() {
    let mut round = two_against_one([
        straight(5, 5, Right, 4),
        straight(5, 9, Right, 4),
        straight(0, 15, Left, 4),
    ]);
    round.wait_steps(6);
    assert_eq!(round.outcome(), Some(Outcome::Team(Team::new(0))));
}

#[test]
fn a_bot_takes_an_apple_head_on_from_a_shorter_rival_but_not_from_a_friend() {
    for (victim, survivors) in [(1, 3), (2, 2)] {
        let mut snakes = [
            straight(9, 5, Right, 6),
            straight(5, 15, Right, 4),
            straight(5, 15, Right, 4),
        ];
        snakes[victim] = straight(11, 5, Left, 4);
        let mut round = two_against_one(snakes);
        round.put_food(10, 5, FoodKind::Apple);
        let mut inputs = [Input::default(); 3];
        inputs[0] = round.bot(0, Level::Normal);
        round.tick(&inputs, &mut Cues::default());
        assert_eq!(round.alive().len(), survivors);
    }
}
