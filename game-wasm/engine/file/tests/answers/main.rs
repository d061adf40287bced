//! A game's answers to calls of the latest version, as the page reads them.

mod game;

use std::panic::{UnwindSafe, catch_unwind};

use parlor_file::{
    AssetFile, Call, Drawing, Report, RoundSetup, ScenePlayer, SceneSetup, SeatControl, Step,
    VERSION, guest,
};
use parlor_kit::{Camera, Game, Input, Outcome, Ranking, Team, Vec2, vec2};

use self::game::Golf;

const SEATS: usize = 2;

fn answer<G: Game>(call: &Call, states: &[&G]) -> Vec<u8> {
    let states = states.iter().map(|it| postcard::to_allocvec(it).unwrap());
    let call = call.encode(VERSION, &[&Vec::from_iter(states.flatten())]);
    let mut answer = Vec::new();
    guest::answerer::<G>()(&call, &mut answer);
    answer
}

fn run(game: &impl Game, ticks: u8) -> Vec<u8> {
    let step = Step {
        controls: vec![SeatControl::Person(Input::default()); SEATS],
        people: None,
    };
    answer(&Call::Run(vec![(step, ticks)]), &[game])
}

fn report(answer: Vec<u8>) -> Report {
    Report::read(answer, SEATS).unwrap()
}

/// Half way from the start to `game`, with the ball's correction at (0, 1).
fn draw(game: &Golf) -> Vec<u8> {
    let start = golf(|_| {});
    let player = ScenePlayer {
        is_local: true,
        team: Some(Team::new(1)),
        ..ScenePlayer::default()
    };
    let frame = SceneSetup {
        blend: 0.5,
        seconds: 0.0,
        is_big_screen: false,
        players: vec![player; SEATS],
        object_drifts: vec![Vec2::default(), vec2(0.0, 1.0)],
        lengths: [&start, game].map(|it| postcard::to_allocvec(it).unwrap().len()),
    };
    answer(&Call::Draw(frame), &[&start, game, game])
}

fn golf(change: impl FnOnce(&mut Golf)) -> Golf {
    let mut game = Golf {
        zoom: 2,
        ..Golf::default()
    };
    change(&mut game);
    game
}

fn panic_of<T: std::fmt::Debug>(run: impl FnOnce() -> T + UnwindSafe) -> String {
    let panic = catch_unwind(run).unwrap_err();
    let text = panic.downcast_ref::<&str>().map(|it| it.to_string());
    text.unwrap_or_else(|| *panic.downcast().unwrap())
}

#[test]
fn a_round_starts_with_its_teams_and_options() {
    let mut setup = RoundSetup {
        seats: SEATS as u8,
        teams: vec![Team::new(0), Team::new(1)],
        ..RoundSetup::default()
    };
    setup.options[0] = Some(7);

    let report = report(answer::<Golf>(&Call::Start(setup), &[]));

    let expected = golf(|it| (it.zoom, it.team) = (7, Some(Team::new(1))));
    assert_eq!(postcard::from_bytes(report.state()), Ok(expected));
}

#[test]
fn a_report_has_the_turn_the_objects_and_who_is_out_whatever_their_positions() {
    let report = report(run(&golf(|it| it.turn = Some(1)), 3));

    assert_eq!(report.whose_turn(), Some(1));
    let objects = [0, 1].map(|index| report.object(index));
    assert_eq!(objects, [None, Some(vec2(3.0, 5.0))]);
    let seats = [0, 1].map(|seat| (report.position(seat).is_some(), report.is_out(seat)));
    assert_eq!(seats, [(true, true), (false, false)]);
}

#[test]
fn each_cue_and_line_comes_back_with_its_tick() {
    let ticks = report(run(&golf(|_| {}), 3)).cues(3);

    for (cues, tick) in ticks.iter().zip(1..=3_u8) {
        let ([cue], lines) = cues.parts() else {
            panic!("{cues:?}");
        };
        assert_eq!(cue.effect.sound.unwrap().0.path, "pop.wav");
        assert_eq!((cue.seat, cue.at.x), (Some(1), tick.into()));
        assert_eq!(lines, [format!("tick {tick}")]);
    }
}

#[test]
fn every_outcome_crosses_and_one_that_doesnt_fit_the_round_is_logged() {
    let ranked = |seats| Outcome::Ranked(Ranking::by(seats, |seat| seat));
    for (outcome, mistake) in [
        (Outcome::Winner(1), None),
        (Outcome::Draw, None),
        (Outcome::Team(Team::new(1)), None),
        (ranked(2), None),
        (Outcome::AllWin, None),
        (Outcome::AllLose, None),
        (
            Outcome::Winner(2),
            Some("outcome() names seat 2, and the round has 2 seats, numbered from 0"),
        ),
        (
            Outcome::Team(Team::new(2)),
            Some("outcome() names team 2, and the round has 2 teams, numbered from 0"),
        ),
        (
            ranked(1),
            Some("outcome() ranks 1 seats, and the round has 2"),
        ),
        (
            ranked(8),
            Some("outcome() ranks 8 seats, and the round has 2"),
        ),
    ] {
        let report = report(run(&golf(|it| it.ending = Some(outcome)), 1));

        assert_eq!(report.outcome(), Some(outcome));
        let cues = report.cues(1);
        assert_eq!(cues[0].parts().1.get(1).map(|it| &**it), mistake);
    }
}

#[test]
fn a_turn_that_would_have_no_clock_is_named() {
    let without_turns = Golf::<0> {
        turn: Some(0),
        ..Golf::default()
    };

    assert_eq!(
        panic_of(|| run(&without_turns, 1)),
        "whose_turn() names a seat, and ABOUT lacks with_turns"
    );
    assert_eq!(
        panic_of(|| run(&golf(|it| it.turn = Some(2)), 1)),
        "whose_turn() names seat 2, and the round has 2 seats, numbered from 0"
    );
}

#[test]
fn a_drawing_has_its_camera_its_music_and_eight_loops_within_their_ranges() {
    let drawing = Drawing::read(draw(&golf(|it| it.ticks = 4))).unwrap();

    let camera = Camera::new(vec2(2.0, 6.0), vec2(9.0, 6.0), 2.0);
    assert_eq!(drawing.camera(), Some(camera));
    assert_eq!(drawing.music(), Some("pop.wav"));
    let mut loops = vec![("pop.wav", 1.0, 0.25); 8];
    loops[0] = ("pop.wav", 0.5, 2.0);
    assert_eq!(Vec::from_iter(drawing.loops()), loops);
}

#[test]
fn the_field_and_the_overlay_are_painted_apart_in_the_specified_bytes() {
    let shape = |kind: u8, rgba: [u8; 4], words: &[f32], text: &str| {
        let mut body = Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        body.extend(text.bytes());
        [
            &[kind],
            &rgba[..],
            &(body.len() as u32).to_le_bytes(),
            &body,
        ]
        .concat()
    };
    let drawing = Drawing::read(draw(&golf(|_| {}))).unwrap();

    let [field, overlay] = drawing.repainted(&<Golf>::ABOUT);

    let image = [0.0, 0.0, 1.0, 1.0, 1.0, 5.0, 1.0, 2.0, 3.0, 4.0];
    assert_eq!(field, shape(10, [0, 0, 0, 255], &image, "ball.png"));
    let orange = Team::new(1).color().rgba();
    assert_eq!(overlay, shape(9, orange, &[1.0, 2.0, 3.0, 4.0, 5.0], ""));
}

#[test]
fn a_camera_with_no_zoom_is_named() {
    let error = Drawing::read(draw(&golf(|it| it.zoom = 0))).err();

    assert!(error.unwrap().starts_with("its camera's screen and zoom"));
}

#[test]
fn the_images_come_before_the_sounds_and_then_there_is_nothing() {
    let asset = |index| AssetFile::read(&answer::<Golf>(&Call::Asset(index), &[]));
    let file = |path: &str, is_image, bytes: &[u8]| AssetFile {
        path: path.into(),
        is_image,
        bytes: bytes.into(),
    };

    assert_eq!(asset(0), Some(file("ball.png", true, b"ball")));
    assert_eq!(asset(1), Some(file("pop.wav", false, b"pop")));
    assert_eq!(asset(2), None);
}

#[test]
fn a_sound_that_the_page_wouldnt_have_is_named_wherever_it_plays() {
    for (sound, sentence) in [
        (1, "bang.wav is not in ABOUT's with_images or with_sounds"),
        (2, "pop.wav is the path of two different files"),
    ] {
        assert_eq!(panic_of(|| run(&golf(|it| it.cue = sound), 1)), sentence);
        assert_eq!(panic_of(|| draw(&golf(|it| it.music = sound))), sentence);
        assert_eq!(panic_of(|| draw(&golf(|it| it.engine = sound))), sentence);
    }
}

#[test]
fn an_answer_that_is_cut_or_has_a_bit_changed_is_refused_or_has_only_finite_numbers() {
    let damages = |answer: Vec<u8>| {
        (0..9 * answer.len()).map(move |number| {
            let mut damaged = answer.clone();
            match (number / 9, number % 9) {
                (at, 8) => damaged.truncate(at),
                (at, bit) => damaged[at] ^= 1 << bit,
            }
            damaged
        })
    };
    let game = golf(|it| (it.turn, it.ending) = (Some(1), Some(Outcome::AllWin)));
    let mut places = Vec::new();

    for report in damages(run(&game, 1)).flat_map(|it| Report::read(it, SEATS)) {
        places.extend(report.object(1).into_iter().chain(report.position(0)));
        places.extend(report.cues(1).into_iter().flatten().map(|cue| cue.at));
    }
    for drawing in damages(draw(&game)).flat_map(Drawing::read) {
        drawing.repainted(&<Golf>::ABOUT);
        places.extend(drawing.camera().map(|it| it.to_screen(vec2(1.0, 1.0))));
        places.extend(drawing.loops().map(|it| vec2(it.1, it.2)));
    }

    assert!(!places.is_empty() && places.iter().all(|it| it.length().is_finite()));
}
