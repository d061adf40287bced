//! The confirmed party run ahead with the unconfirmed actions, and how far each re-run moves the
//! players and objects from where they were shown.

use parlor_kit::MAX_SEATS;
use parlor_party::{Change, GameState, Offsets, Party, Tick};

use super::cues::CueFilter;

pub(crate) struct Prediction {
    pub(crate) party: Party,
    /// The game one tick before `party`'s, if that was in the same round.
    pub(crate) previous: Option<GameState>,
    /// Something that it was made from has changed.
    pub(crate) is_outdated: bool,
}

impl Prediction {
    pub(crate) fn new(confirmed: &Party) -> Self {
        Self {
            party: confirmed.clone(),
            previous: None,
            is_outdated: false,
        }
    }

    /// Runs to `target`, from `confirmed` again if need be. Returns each old position less
    /// its new one, at the tick that was last shown.
    pub(crate) fn run_to(
        &mut self,
        target: Tick,
        confirmed: &Party,
        due: impl Fn(&Party) -> Vec<Change>,
        cues: &mut CueFilter,
    ) -> Offsets {
        let shown = (self.is_outdated || self.party.tick() > target).then(|| {
            cues.start_rerun();
            std::mem::replace(self, Self::new(confirmed)).party
        });
        // Nothing reads the states before the one that was shown, or the one before the target.
        let (first, last) = (self.party.tick() + 1, target.saturating_sub(1));
        let last = shown.as_ref().map_or(last, |shown| last.min(shown.tick()));
        let ticks = (last + 1).saturating_sub(first).try_into().unwrap_or(0);
        let is_in_round = self.party.is_in_round_of(confirmed);
        let made = self
            .party
            .advance_together(ticks, &due)
            .filter(|_| is_in_round);
        for (tick, made) in (first..).zip(made.unwrap_or_default()) {
            cues.handle_predicted(tick, made);
        }
        let mut jumps = Default::default();
        loop {
            if let Some(shown) = shown
                .as_ref()
                .filter(|shown| shown.tick() == self.party.tick())
            {
                jumps = differences(shown, &self.party);
            }
            if self.party.tick() >= target {
                return jumps;
            }
            let round = self.party.round().key;
            let before = self
                .party
                .round()
                .state()
                .filter(|_| self.party.tick() + 1 == target)
                .cloned();
            let made = self.party.advance(&due(&self.party));
            self.previous = before.filter(|_| self.party.round().key == round);
            if self.party.is_in_round_of(confirmed) {
                cues.handle_predicted(self.party.tick(), made);
            }
        }
    }
}

fn differences(old: &Party, new: &Party) -> Offsets {
    let position = |party: &Party, index: usize| {
        let game = party.round().state().filter(|_| old.is_in_round_of(new))?;
        match index.checked_sub(MAX_SEATS) {
            Some(object) => game.object(object),
            None => (index < party.seats().len()).then(|| game.position(index))?,
        }
    };
    let difference = |index| Some(position(old, index)? - position(new, index)?);
    std::array::from_fn(|index| difference(index).unwrap_or_default())
}
