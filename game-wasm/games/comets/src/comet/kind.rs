//! The kinds of comet.

use parlor_sdk::{Color, palette};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Small,
    Medium,
    Large,
    Swift,
    /// Is hurt only while two ships hit it.
    Shielded,
    /// Chases ships.
    Hunter,
    Spiral,
    /// The finale. It has a shield for part of the time, and sheds other comets.
    Giant,
}

/// A kind's figures, for two players on Normal.
pub(crate) struct Traits {
    pub(crate) radius: f32,
    /// In hits.
    pub(crate) health: u16,
    /// From the edge of the field to the planet.
    pub(crate) seconds: f32,
    /// Its speed around the planet.
    pub(crate) sideways: f32,
    /// The percentage of the planet's health that it takes.
    pub(crate) damage: u8,
}

impl Kind {
    /// The colour of the comet, and of its sparks.
    pub(crate) const fn color(self) -> Color {
        match self {
            Self::Small | Self::Medium | Self::Large => Color::hex(0xa9_d6_f0),
            Self::Swift => palette::GOLD,
            Self::Shielded => Color::hex(0xd9_7b_ff),
            Self::Hunter => palette::DANGER,
            Self::Spiral => Color::hex(0x7d_f0_b4),
            Self::Giant => Color::hex(0xff_8a_30),
        }
    }

    pub(crate) const ALL: [Self; 8] = [
        Self::Small,
        Self::Medium,
        Self::Large,
        Self::Swift,
        Self::Shielded,
        Self::Hunter,
        Self::Spiral,
        Self::Giant,
    ];

    pub(crate) const fn traits(self) -> Traits {
        let (radius, health, seconds, sideways, damage) = match self {
            Self::Small => (0.36, 2, 6.0, 0.0, 3),
            Self::Medium => (0.6, 3, 7.5, 0.0, 7),
            Self::Large => (0.95, 6, 9.0, 0.0, 15),
            Self::Swift => (0.36, 1, 2.8, 0.0, 6),
            Self::Shielded => (0.7, 12, 7.5, 0.0, 18),
            Self::Hunter => (0.42, 4, 1.9, 0.0, 3),
            Self::Spiral => (0.42, 2, 6.0, 2.6, 4),
            Self::Giant => (1.6, 155, 36.0, 0.8, 100),
        };
        Traits {
            radius,
            health,
            seconds,
            sideways,
            damage,
        }
    }

    /// What it splits into two of.
    pub(crate) fn fragment(self) -> Option<Self> {
        match self {
            Self::Large => Some(Self::Medium),
            Self::Medium => Some(Self::Small),
            _ => None,
        }
    }

    /// The kind that stands for it in the report on a defeat, where all that split count as one.
    pub(crate) fn family(self) -> Self {
        match self {
            Self::Small | Self::Medium => Self::Large,
            other => other,
        }
    }

    /// The heading before a wave of its family.
    pub(crate) fn announcement(self) -> &'static str {
        match self {
            Self::Small | Self::Medium | Self::Large => "Next: ice comets",
            Self::Swift => "Next: swift comets",
            Self::Shielded => "Next: shielded comets",
            Self::Hunter => "Next: hunters",
            Self::Spiral => "Next: spiral comets",
            Self::Giant => "Next: the giant",
        }
    }

    /// Says that its family did this percentage of the damage.
    pub(crate) fn damage_report(self, share: u32) -> String {
        match self {
            Self::Small | Self::Medium | Self::Large => {
                format!("Ice comets: {share}% of the damage")
            }
            Self::Swift => format!("Swift comets: {share}% of the damage"),
            Self::Shielded => format!("Shielded comets: {share}% of the damage"),
            Self::Hunter => format!("Hunters: {share}% of the damage"),
            Self::Spiral => format!("Spiral comets: {share}% of the damage"),
            Self::Giant => format!("The giant: {share}% of the damage"),
        }
    }

    /// How to deal with its family, in a line that fits a phone.
    pub(crate) fn advice(self, is_alone: bool) -> &'static str {
        match self {
            Self::Small | Self::Medium | Self::Large => "They split, so meet them far out",
            Self::Swift => "Let go of Fire to fly faster",
            Self::Shielded if is_alone => "Stay on one while your drone helps",
            Self::Shielded => "Two of you must hit one at once",
            Self::Hunter => "They chase ships: back off and fire",
            Self::Spiral => "Fly beside them, not in their way",
            Self::Giant if is_alone => "Break it before it lands",
            Self::Giant => "Break it together before it lands",
        }
    }
}
