//! What a game can get wrong that shows only when it runs, each as a sentence for its author.

use parlor_kit::{About, Asset, MAX_SEATS, Outcome};

/// Panics unless the page will have loaded this asset.
pub(crate) fn assert_listed(about: &About, asset: Asset) {
    let images = about.images.iter().map(|it| it.file);
    let mut listed = images.chain(about.sounds.iter().map(|it| it.0));
    let path = asset.path;
    let Some(listed) = listed.find(|&it| it == asset) else {
        panic!("{path} is not in ABOUT's with_images or with_sounds");
    };
    // Paths are relative to their source files. Comparing every byte would slow each drawing.
    assert!(
        listed.bytes.len() == asset.bytes.len(),
        "{path} is the path of two different files"
    );
}

/// Panics if the page couldn't run this turn's clock, since the round might then never end.
pub(crate) fn assert_turn(about: &About, turn: Option<usize>, seats: usize) {
    let Some(seat) = turn else { return };
    assert!(
        about.turn_seconds > 0,
        "whose_turn() names a seat, and ABOUT lacks with_turns"
    );
    assert!(
        seat < seats,
        "whose_turn() names seat {seat}, and the round has {seats} seats, numbered from 0"
    );
}

/// What is wrong with the outcome of a round of so many seats and teams, if anything is.
pub fn outcome_mistake(outcome: Outcome, seats: usize, teams: usize) -> Option<String> {
    match outcome {
        Outcome::Winner(seat) if seat >= seats => Some(format!(
            "outcome() names seat {seat}, and the round has {seats} seats, numbered from 0"
        )),
        Outcome::Team(team) if team.number() >= teams => Some(format!(
            "outcome() names team {}, and the round has {teams} teams, numbered from 0",
            team.number()
        )),
        Outcome::Ranked(ranking) => {
            let is_ranked = |&seat: &usize| ranking.rank(seat) <= MAX_SEATS;
            let ranked = (0..MAX_SEATS).filter(is_ranked).count();
            (ranked != seats)
                .then(|| format!("outcome() ranks {ranked} seats, and the round has {seats}"))
        }
        _ => None,
    }
}
