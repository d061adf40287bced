//! In a cup there is one clock, whatever the game.

use std::ops::Range;

use parlor_file::Surface;
use parlor_kit::{Canvas, Color, TICKS_PER_SECOND, Vec2};
use parlor_party::{Command, Phase};
use parlor_sim::internal::Sim;
use parlor_tests::GAME_ENTRIES;

use crate::taps::{ask, loopback};

/// Keeps the texts that are drawn on it.
#[derive(Default)]
struct Texts(Vec<String>);

impl Canvas for Texts {
    fn text(&mut self, text: &str, _: Vec2, _: f32, _: Color) {
        self.0.push(text.into());
    }

    fn rects(&mut self, _: &[Vec2], _: Vec2, _: f32, _: Color) {}
    fn circle(&mut self, _: Vec2, _: f32, _: Color) {}
    fn arc(&mut self, _: Vec2, _: f32, _: Range<f32>, _: f32, _: Color) {}
    fn line(&mut self, _: &[Vec2], _: f32, _: Color) {}
    fn polygon(&mut self, _: &[Vec2], _: Color) {}
    fn glow(&mut self, _: Vec2, _: f32, _: Color) {}
    fn picture(&mut self, _: usize, _: Vec2, _: f32) {}
}

impl Surface for Texts {
    fn image_part(&mut self, _: &str, _: [f32; 5], _: Vec2, _: Vec2, _: f32) {}
}

/// The times that the game shows to the guest, in seconds, as "1:30" or as "ends in 5".
fn shown_seconds(sim: &mut Sim) -> Vec<u32> {
    let view = sim.page(1).view().unwrap();
    let drawing = view.draw(&|seat| seat == 1, false, &Default::default(), 1.0);
    let (drawing, mut texts) = (drawing.unwrap(), Texts::default());
    drawing.paint(&mut texts);
    drawing.paint_overlay(&mut texts);
    let seconds = |text: &String| match text.split_once(':') {
        Some((minutes, rest)) => {
            Some(60 * minutes.parse::<u32>().ok()? + rest.parse::<u32>().ok()?)
        }
        None => text.split_once("ends in ")?.1.parse().ok(),
    };
    texts.0.iter().filter_map(seconds).collect()
}

#[test]
fn every_game_shows_the_cups_time_or_none_and_ends_by_itself_within_it() {
    let mut with_a_clock = Vec::new();
    for (index, game) in GAME_ENTRIES.iter().enumerate() {
        let name = game.about().name;
        let mut sim = Sim::lobby(&GAME_ENTRIES, 2, loopback(), 1);
        let add = Command::AddToCup(sim.tabs[0].catalog().offered()[index].choice());
        ask(&mut sim, 0, &[Command::Cup, add, Command::Start]);
        let is_running = |sim: &Sim| sim.party(1).phase() == Phase::Running;
        sim.run_until(30_000, "the round", is_running);

        while is_running(&sim) {
            let on_the_page =
                u32::from(sim.party(1).cup().unwrap().ticks_left).div_ceil(TICKS_PER_SECOND);
            for seconds in shown_seconds(&mut sim) {
                assert_eq!(seconds, on_the_page, "{name}");
                with_a_clock.push(name);
            }
            sim.run_for(330);
        }

        let outcome = sim.party(1).round().state().unwrap().outcome();
        assert!(outcome.is_some(), "{name} was cut off");
    }

    with_a_clock.dedup();
    assert_eq!(with_a_clock, ["Football"]);
}
