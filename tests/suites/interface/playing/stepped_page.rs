//! A browser whose page advances only when it is told to.

use std::ops::Deref;

use parlor_kit::{Dir, Vec2, vec2};
use parlor_tests::{
    Browser, Relay, STEPPER_SCRIPT, game_files_of, listed_games, relay_with, wait_for,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Long enough for a snake to reach its next cell and turn, and for a bomber to cross a tile.
const OBSERVED_FRAMES: u32 = 18;

pub(super) struct SteppedPage {
    browser: Browser,
    relay: Relay,
}

/// What one frame showed.
#[derive(Deserialize)]
pub(super) struct Frame {
    labels: Vec<(String, f32, f32)>,
    /// The x and y of the floor's corner, and its scale. Only a camera changes them.
    floor: [f32; 3],
    pub(super) is_shaken: bool,
}

/// A player on this device as a round begins, and a way in which they are free to go.
pub(super) struct LocalPlayer {
    pub(super) name: String,
    pub(super) at: Vec2,
    /// Only a snake or a car moves by itself.
    pub(super) heading: Option<Dir>,
    pub(super) free: Dir,
}

impl Frame {
    /// Where this text was drawn, in the window's CSS pixels.
    pub(super) fn position_of(&self, text: &str) -> Option<Vec2> {
        let (_, x, y) = self.labels.iter().find(|(drawn, ..)| drawn == text)?;
        Some(vec2(*x, *y))
    }

    /// The same, measured on the floor, so that a camera makes no difference.
    fn position_on_floor(&self, text: &str) -> Option<Vec2> {
        let [x, y, scale] = self.floor;
        Some((self.position_of(text)? - vec2(x, y)) / scale)
    }
}

impl Deref for SteppedPage {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl SteppedPage {
    pub(super) fn new(browser: Browser) -> Self {
        Self::on(Relay::start(), browser)
    }

    /// A page whose relay also has the games of this package, and the folder that they are in.
    pub(super) fn with_games(package: &str, browser: Browser) -> (Self, TempDir) {
        let (relay, folder) = relay_with(game_files_of(package));
        // The page's clock stands still, so it would never ask again for a list that was incomplete.
        listed_games(&relay);
        (Self::on(relay, browser), folder)
    }

    pub(super) fn on(relay: Relay, browser: Browser) -> Self {
        browser.before_each_page(STEPPER_SCRIPT);
        let page = Self { browser, relay };
        page.load();
        page
    }

    /// Opens the menu afresh, over plain http.
    pub(super) fn load(&self) {
        self.open("about:blank");
        self.open(&self.relay.insecure_url());
        self.wait_for_phase("menu");
        self.run_frames(2);
    }

    pub(super) fn run_frames(&self, frames: u32) -> Vec<Frame> {
        self.run_frames_at(60, frames)
    }

    pub(super) fn run_frames_at(&self, hertz: u32, frames: u32) -> Vec<Frame> {
        let frames = self.run(&format!("return stepper.runFrames({frames}, {hertz})"));
        serde_json::from_value(frames).unwrap()
    }

    /// Presses a button, with a finger if this is a phone, and lets the page act on it.
    pub(super) fn choose(&self, button: &str) {
        if self.run("return matchMedia('(pointer: coarse)').matches") == true {
            let script = "arguments[0].scrollIntoView({ block: 'center' });
                const { x, y, width, height } = arguments[0].getBoundingClientRect();
                return [x + width / 2, y + height / 2]";
            let middle = self.run_with(script, &[self.find("button", button).reference()]);
            let [x, y] = serde_json::from_value(middle).unwrap();
            self.touch("Start", &[vec2(x, y)]);
            self.touch("End", &[]);
        } else {
            self.press(button);
        }
        self.run_frames(6);
    }

    /// Presses Leave, and again in the dialog that asks.
    pub(super) fn leave_match(&self) {
        self.choose("Leave");
        self.choose("Leave");
    }

    /// Starts the countdown of a solo match. A lone player gets a bot for company.
    pub(super) fn count_down(&self, game: &str, locals: usize) {
        if self.status().phase != "menu" {
            self.leave_match();
        }
        self.click("radio", game);
        self.choose("Play solo");
        for _ in 1..locals {
            self.choose("Local player");
            // The button has moved, and would ignore a second tap that came at once.
            self.run_frames_at(10, 6);
        }
        if locals == 1 {
            self.choose("Add bot");
        }
        wait_for("the game to load", || {
            self.run_frames(1);
            self.status().game.filter(|game| game.loaded)
        });
        self.choose("Start");
    }

    /// Starts a solo match, and returns its players just after the countdown.
    pub(super) fn play(&self, game: &str, locals: usize) -> Vec<LocalPlayer> {
        self.count_down(game, locals);
        self.await_go(locals)
    }

    pub(super) fn await_go(&self, locals: usize) -> Vec<LocalPlayer> {
        let you = if locals == 1 { "You" } else { "Player 1" };
        let is_counting = |frames: Vec<Frame>| frames.last().unwrap().position_of(you).is_some();
        assert!(is_counting(self.run_frames(1)), "nothing says {you:?}");
        self.run_frames_at(20, 54);
        wait_for("the go", || {
            (!is_counting(self.run_frames(3))).then_some(())
        });
        self.local_players(locals)
    }

    /// Watches a few frames, and returns this device's players as they are then.
    pub(super) fn local_players(&self, locals: usize) -> Vec<LocalPlayer> {
        let (frames, (corner, size)) = (self.run_frames(4), self.bounds("#stage .play")[0]);
        let middle = corner + size / 2.0;
        let player = |(name, x, y): &(String, f32, f32)| {
            let heading = heading(&frames, name);
            let free = match heading {
                Some(Dir::Left | Dir::Right) if *y < middle.y => Dir::Down,
                Some(Dir::Left | Dir::Right) => Dir::Up,
                _ if *x < middle.x => Dir::Right,
                _ => Dir::Left,
            };
            LocalPlayer {
                name: name.clone(),
                at: vec2(*x, *y),
                heading,
                free,
            }
        };
        let scores = self.run("return document.querySelector('#scores').textContent");
        let is_name = |(text, ..): &(String, f32, f32)| {
            let start = text.trim_end_matches('…');
            start.contains(char::is_alphabetic) && scores.as_str().unwrap().contains(start)
        };
        // This device's players are named last, so that they are on top.
        let mut labels = frames.last().unwrap().labels.clone();
        labels.retain(is_name);
        labels[labels.len() - locals..].iter().map(player).collect()
    }

    /// Lets a moment pass, and gives the way in which a player last moved in it.
    pub(super) fn observe_direction(&self, player: &LocalPlayer) -> Option<Dir> {
        heading(&self.run_frames(OBSERVED_FRAMES), &player.name)
    }

    /// The corner and size of everything shown that matches.
    pub(super) fn bounds(&self, selector: &str) -> Vec<(Vec2, Vec2)> {
        let script = "return [...document.querySelectorAll(arguments[0])]
            .flatMap((it) => [...it.getClientRects()]).map((it) => [it.x, it.y, it.width, it.height])";
        let all: Vec<[f32; 4]> =
            serde_json::from_value(self.run_with(script, &[selector.into()])).unwrap();
        let pair = |[x, y, width, height]: [f32; 4]| (vec2(x, y), vec2(width, height));
        all.into_iter().map(pair).collect()
    }

    /// Presses the key at the position `code`, which types `text` on this keyboard.
    pub(super) fn key_down(&self, code: &str, text: &str) {
        let event = json!({ "type": "keyDown", "code": code, "key": if text.is_empty() { code } else { text }, "text": text });
        self.devtools("Input.dispatchKeyEvent", event);
    }

    pub(super) fn key_up(&self, code: &str) {
        self.devtools(
            "Input.dispatchKeyEvent",
            json!({ "type": "keyUp", "code": code }),
        );
    }

    /// `what` is `Pressed` or `Released`.
    pub(super) fn mouse(&self, what: &str, button: &str, at: Vec2) {
        let event = json!({ "type": format!("mouse{what}"), "button": button, "x": at.x, "y": at.y, "clickCount": 1 });
        self.devtools("Input.dispatchMouseEvent", event);
    }

    /// `what` is `Start`, `Move`, `End` or `Cancel`. `fingers` are all that are down afterwards.
    pub(super) fn touch(&self, what: &str, fingers: &[Vec2]) {
        let point = |(id, at): (usize, &Vec2)| json!({ "id": id, "x": at.x, "y": at.y });
        let points: Value = fingers.iter().enumerate().map(point).collect();
        let event = json!({ "type": format!("touch{what}"), "touchPoints": points });
        self.devtools("Input.dispatchTouchEvent", event);
    }
}

/// The way in which a name last moved. One step is not enough to tell, since a name changes sides
/// at the top of the field.
pub(super) fn heading(frames: &[Frame], name: &str) -> Option<Dir> {
    let places: Vec<_> = frames
        .iter()
        .filter_map(|frame| frame.position_on_floor(name))
        .collect();
    assert_eq!(places.len(), frames.len(), "{name} is out");
    let way = |step: Vec2| {
        let goes = |dir: &Dir| (step / step.length() - Vec2::from(*dir)).length() < 0.5;
        Dir::ALL
            .into_iter()
            .find(goes)
            .filter(|_| step.length() > 0.1)
    };
    let steps: Vec<_> = places
        .windows(2)
        .filter_map(|pair| way(pair[1] - pair[0]))
        .collect();
    steps
        .windows(2)
        .rfind(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
}

/// Whether two of [`SteppedPage::bounds`] share any area.
pub(super) fn overlap((a, a_size): (Vec2, Vec2), (b, b_size): (Vec2, Vec2)) -> bool {
    a.x < b.x + b_size.x && b.x < a.x + a_size.x && a.y < b.y + b_size.y && b.y < a.y + a_size.y
}

/// The key for a direction, of four given as up, right, down and left.
pub(super) fn key_for(dir: Dir, keys: [&str; 4]) -> &str {
    keys[dir as usize]
}

pub(super) const ARROWS: [&str; 4] = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
pub(super) const WASD: [&str; 4] = ["KeyW", "KeyD", "KeyS", "KeyA"];
