//! A game that shows exactly what the netcode gave it, and ends only when told to.

use parlor_kit::*;
use parlor_netcode::Trouble;
use parlor_party::{Catalog, Command, GameEntry, Phase};
use parlor_sim::internal::{Link, Sim};
use parlor_wire::{ErrorCode, Settings};
use serde::{Deserialize, Serialize};

pub(crate) const GAMES: &[GameEntry] =
    &[GameEntry::of::<Taps<4, 0>>(), GameEntry::of::<Taps<2, 0>>()];

pub(crate) const TAP: Input = press(0);
pub(crate) const WIN: Input = press(1);
pub(crate) const DRAW: Input = press(2);

/// In which three tabs may return.
pub(crate) const EVERY_ORDER: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

const CLICK: Effect = Effect::new(&[]).with_sparks(1, 1.0);

const fn press(button: u8) -> Input {
    Input::new(Steer::Idle, Some(Press::Button(button, None)))
}

/// A seat's score and x are its taps, and its y the ticks that it has held a key. A bot holds one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Taps<const SEATS: usize, const PADDING: usize> {
    seats: Vec<(u32, u32)>,
    outcome: Option<Outcome>,
    padding: Vec<u8>,
}

impl<const SEATS: usize, const PADDING: usize> Game for Taps<SEATS, PADDING> {
    const ABOUT: About = About::new(
        if SEATS == 2 { "Duel" } else { "Taps" },
        "",
        Controls::new(Steering::Held),
    )
    .with_seats(2..=SEATS);

    fn new(setup: &Setup) -> Self {
        Self {
            seats: vec![(0, 0); setup.seats],
            outcome: None,
            padding: vec![0; PADDING],
        }
    }

    fn tick(&mut self, inputs: &[Input], cues: &mut Cues) {
        for (seat, input) in inputs.iter().enumerate() {
            self.seats[seat].1 += u32::from(input.steer != Steer::Idle);
            if input.press == TAP.press {
                self.seats[seat].0 += 1;
                cues.play(&CLICK, Some(seat), Vec2::default());
            } else if input.press == WIN.press {
                self.outcome = Some(Outcome::Winner(seat));
            } else if input.press == DRAW.press {
                self.outcome = Some(Outcome::Draw);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn is_valid(&self, seats: usize) -> bool {
        self.seats.len() == seats
    }

    fn size(&self) -> Vec2 {
        vec2(1.0, 1.0)
    }

    fn position(&self, seat: usize) -> Option<Vec2> {
        Some(vec2(self.seats[seat].0 as f32, self.seats[seat].1 as f32))
    }

    fn draw(&self, _: &Scene<Self>, _: &mut dyn Canvas) {}

    fn bot(&self, _: usize, _: Level) -> Input {
        Steer::Held(Dir::Up, None).into()
    }

    fn score(&self, seat: usize) -> u32 {
        self.seats[seat].0
    }
}

/// The leader's command for the game with this index.
pub(crate) fn choose(game: usize) -> Command {
    Command::Game(Catalog::of(GAMES).offered()[game].choice())
}

/// Gives commands, and waits until all have heard of them.
pub(crate) fn ask(sim: &mut Sim, tab: usize, commands: &[Command]) {
    commands.iter().for_each(|&c| sim.page(tab).command(c));
    sim.run_for(300);
}

/// Nearly no delay, as on one machine.
pub(crate) fn loopback() -> Link {
    Link::rtt_ms(2)
}

/// A running round whose clocks have settled. Each tab has the seat with its own index.
pub(crate) fn playing(people: usize, link: Link) -> Sim {
    let mut sim = Sim::playing(GAMES, people, link, 1);
    sim.run_for(2000);
    sim
}

/// A room of three at each point of a party, where the leader has chosen one round to win.
pub(crate) fn in_every_phase() -> impl Iterator<Item = Sim> {
    (0..4).map(|steps| {
        let mut sim = Sim::lobby(GAMES, 3, loopback(), steps);
        sim.page(0).command(Command::Rounds(1));
        if steps == 1 {
            sim.page(0).command(Command::Start);
        } else if steps >= 2 {
            sim.start_match();
            sim.page(1).input(0, TAP);
        }
        if steps == 3 {
            win_round(&mut sim, 1);
            assert_eq!(sim.party(2).phase(), Phase::Results(Outcome::Winner(1)));
        }
        sim.run_for(300);
        sim
    })
}

/// Ends the running round, and runs until the next is on or the results are shown.
pub(crate) fn win_round(sim: &mut Sim, tab: usize) {
    end_round(sim, tab, WIN);
}

pub(crate) fn end_round(sim: &mut Sim, tab: usize, ending: Input) {
    sim.page(tab).input(0, ending);
    sim.run_until(2000, "the round's end", |sim| {
        sim.party(tab).phase() != Phase::Running
    });
    sim.run_until(6000, "what follows", |sim| {
        matches!(sim.party(tab).phase(), Phase::Running | Phase::Results(_))
    });
    sim.run_for(100);
}

/// What a player would miss if it changed: the match, the round, the rules and the scoreboard.
pub(crate) fn standing(sim: &Sim, tab: usize) -> String {
    let party = sim.party(tab);
    let seats = party.seats().iter().enumerate();
    let rows = seats.map(|(at, seat)| (seat.owner, seat.wins, seat.trophies, party.points(at)));
    let rows: Vec<_> = rows.collect();
    let rules = (party.game(), party.choices().rounds_to_win);
    format!(
        "{} {} {rules:?} {rows:?}",
        party.current_match().key,
        party.current_match().round_number
    )
}

/// Has the leader lock the room.
pub(crate) fn lock(sim: &mut Sim, leader: usize) {
    let settings = sim.tabs[leader].room().unwrap().settings.clone();
    sim.page(leader).configure(Settings {
        locked: true,
        ..settings
    });
}

pub(crate) fn refusal(sim: &mut Sim, tab: usize) -> Option<ErrorCode> {
    match sim.page(tab).trouble() {
        Some(Trouble::Refused(code, _)) => Some(*code),
        _ => None,
    }
}

/// The longest that a tab sees no new confirmed tick while `fault` happens and for 3 s after.
pub(crate) fn stall_ms(sim: &mut Sim, tab: usize, fault: impl FnOnce(&mut Sim)) -> u64 {
    sim.tabs[tab].longest_stall_ms = 0;
    fault(sim);
    sim.run_for(3000);
    sim.tabs[tab].longest_stall_ms
}

/// How many ticks a tab confirms in a while.
pub(crate) fn ticks_in(sim: &mut Sim, tab: usize, duration_ms: u64) -> u64 {
    let before = sim.party(tab).tick();
    sim.run_for(duration_ms);
    sim.party(tab).tick() - before
}
