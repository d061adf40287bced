//! What each wave brings, when, and from where.

pub(crate) mod challenge;
pub(crate) mod progress;

use std::f32::consts::TAU;

use parlor_sdk::{Cues, Rng, Vec2};

use self::challenge::Challenge;
use crate::comet::{
    Comet, MAX_COMETS,
    kind::Kind::{self, Giant, Hunter, Large, Medium, Shielded, Small, Spiral, Swift},
};
use crate::{Comets, SECOND, effects, fraction};

/// A group is held back while there are this many comets, to leave room for fragments.
const CROWDED: usize = 24;

/// How long a comet is a warning at the edge. A swift one gives time to cross the field.
const WARNING_TICKS: u8 = 20;
pub(crate) const SWIFT_WARNING_TICKS: u8 = 100;

/// The giant sheds a comet this often for two players on Normal, and more often for more.
const SHED_TICKS: u16 = 3 * SECOND;

pub(crate) struct Wave {
    /// The kind that it introduces.
    pub(crate) feature: Kind,
    /// How many groups come for two players on Normal.
    groups: u16,
    /// The groups are spread evenly over this time.
    pub(crate) ticks: u16,
    /// The kind and size of each group in turn, repeated as needed.
    pattern: &'static [(Kind, u8)],
}

#[rustfmt::skip]
pub(crate) const WAVES: [Wave; 6] = [
    Wave { feature: Large, groups: 5, ticks: 14 * SECOND,
        pattern: &[(Large, 1), (Small, 3), (Medium, 1), (Medium, 1)] },
    Wave { feature: Swift, groups: 13, ticks: 16 * SECOND,
        pattern: &[(Swift, 1), (Large, 1), (Swift, 1), (Small, 3), (Swift, 1), (Medium, 2)] },
    Wave { feature: Shielded, groups: 13, ticks: 16 * SECOND,
        pattern: &[(Shielded, 1), (Small, 3), (Medium, 1), (Shielded, 1), (Large, 1), (Swift, 1)] },
    Wave { feature: Hunter, groups: 18, ticks: 18 * SECOND,
        pattern: &[(Hunter, 2), (Large, 1), (Shielded, 1), (Hunter, 3), (Swift, 1), (Medium, 2)] },
    Wave { feature: Spiral, groups: 23, ticks: 19 * SECOND,
        pattern: &[(Spiral, 4), (Large, 1), (Swift, 1), (Shielded, 1), (Spiral, 3), (Hunter, 2), (Medium, 1)] },
    Wave { feature: Giant, groups: 12, ticks: 30 * SECOND,
        pattern: &[(Small, 3), (Swift, 1), (Medium, 1), (Spiral, 3)] },
];

/// The comets that are there from the start, so that the countdown shows what the game is. Two
/// players each face one.
pub(crate) fn opening(challenge: Challenge, rng: &mut Rng) -> Vec<Comet> {
    let (count, distance) = (challenge.groups(2), challenge.field_radius() - 0.8);
    let comet = |number: u16| {
        let at = -Vec2::from_angle(f32::from(number) / f32::from(count) * TAU) * distance;
        Comet::new(Large, at, rng.below(256) as u8, challenge)
    };
    (0..count).map(comet).collect()
}

impl Comets {
    /// Whether the wave has no more groups to send.
    pub(crate) fn is_wave_sent(&self) -> bool {
        self.progress.groups_sent >= self.challenge.groups(self.progress.wave().groups)
    }

    /// Sends whatever is due on this tick of a wave.
    pub(crate) fn send_comets(&mut self, cues: &mut Cues) {
        let (wave, progress) = (self.progress.wave(), &self.progress);
        if wave.feature == Giant && progress.ticks == 1 {
            self.send_group(Giant, 1, cues);
            return;
        }
        let groups = self.challenge.groups(wave.groups);
        let due = u32::from(progress.groups_sent) * u32::from(wave.ticks) / u32::from(groups);
        if self.comets.len() >= CROWDED {
            return;
        }
        if !self.is_wave_sent() && u32::from(progress.ticks) >= due {
            let (kind, size) = wave.pattern[usize::from(progress.groups_sent) % wave.pattern.len()];
            self.progress.groups_sent += 1;
            self.send_group(kind, size, cues);
        }
        self.shed();
    }

    fn send_group(&mut self, kind: Kind, size: u8, cues: &mut Cues) {
        let (wave, number) = (u16::from(self.progress.wave), self.progress.groups_sent);
        let mut rng = self.rng([wave, number, 0]);
        // Steps of the golden angle spread a wave evenly, so that no seed is much harder.
        let first = fraction(&mut self.rng([wave, 0, 0]));
        let angle = (first + 0.382 * f32::from(number) + 0.16 * fraction(&mut rng)) * TAU;
        let variant = rng.below(256) as u8;
        for member in 0..size.min((MAX_COMETS.saturating_sub(self.comets.len())) as u8) {
            // Spirals follow each other, and the rest come side by side.
            let (aside, delay) = if kind == Spiral { (0.0, 30) } else { (0.17, 9) };
            let angle = angle + aside * f32::from(member);
            let variant = variant.wrapping_add(2 * member);
            self.comets.push(Comet {
                wait: match kind {
                    Swift => SWIFT_WARNING_TICKS,
                    _ => WARNING_TICKS + delay * member,
                },
                ..Comet::arriving(kind, angle, variant, self.challenge)
            });
        }
        match kind {
            Swift => cues.play(&effects::SWIFT, None, self.middle()),
            Giant => cues.play(&effects::GIANT, None, self.middle()),
            _ => {}
        }
    }

    /// The giant lets a hunter go from its far side.
    fn shed(&mut self) {
        let period = SHED_TICKS * 10 / self.challenge.groups(10);
        let giant = self.comets.iter().find(|comet| comet.kind == Giant);
        if let Some(giant) = giant.filter(|_| self.progress.ticks.is_multiple_of(period)) {
            let at = giant.at + giant.at.with_length(giant.radius());
            let hunter = Comet {
                velocity: at.with_length(2.0),
                ..Comet::new(Hunter, at, self.ticks as u8, self.challenge)
            };
            self.comets.extend(Some(hunter).filter(Comet::is_valid));
        }
    }
}
