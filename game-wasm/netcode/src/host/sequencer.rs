//! Seals ticks by the host's clock and sends them in batches. It never waits for anyone.

use parlor_wire::MemberId;

use super::attendance::Attendance;
use crate::log::{Entry, Term};
use crate::peer::{Batch, MAX_BATCH_TICKS, Peer, Report, TICK_PARTS, Word};
use crate::replica::Context;
use crate::{MAX_PREDICTED_TICKS, Millis, TICK_MS, Tick};

/// Thirty messages a second: half the framing, for 8 ms more delay on average.
const BATCH_TICKS: usize = 2;

/// Alone, nobody has predicted past a hiccup, so the game waits for its player instead.
const SOLO_CATCH_UP_TICKS: Tick = 6;

pub(super) struct Sequencer {
    /// The host's clock less this device's time, both in ticks.
    offset: f64,
    /// Announced with the first tick.
    new_term: Option<Term>,
    batch: Batch,
    /// The latest pulse from each member of the room, and when it arrived on the host's clock.
    pulses: Vec<(MemberId, u8, f64)>,
}

impl Sequencer {
    /// Starts a term with the clock at `position`.
    pub(super) fn new(now: Millis, position: f64, term: Term) -> Self {
        let offset = position - now / TICK_MS;
        Self {
            offset,
            new_term: Some(term),
            batch: Batch::default(),
            pulses: Vec::new(),
        }
    }

    pub(super) fn handle_pulse(&mut self, at: Millis, member: MemberId, probe: u8) {
        self.pulses.retain(|(id, ..)| *id != member);
        self.pulses.push((member, probe, self.clock(at)));
    }

    /// Seals every tick that is due. After a pause it catches up as far as guests will have
    /// predicted, and lets the rest of the time go.
    pub(super) fn update(&mut self, attendance: &Attendance, context: &mut Context) {
        let catch_up = if context.room.code.is_some() {
            MAX_PREDICTED_TICKS
        } else {
            SOLO_CATCH_UP_TICKS
        };
        let lost = self.clock(context.now) - (context.core.timeline.tick() + catch_up) as f64;
        if lost > 0.0 {
            self.offset -= lost;
            self.batch.clock_moved = true;
            self.pulses.clear();
        }
        let clock = self.clock(context.now);
        while (context.core.timeline.tick() + 1) as f64 <= clock {
            self.seal(attendance, context);
        }
        if self.batch.ticks.len() >= BATCH_TICKS {
            self.flush(context);
        }
        context.core.clock.set(context.now, clock);
    }

    /// Holds the clock where it is.
    pub(super) fn pause(&mut self, context: &Context) {
        self.offset = context.core.clock.position() - context.now / TICK_MS;
    }

    pub(super) fn seal(&mut self, attendance: &Attendance, context: &mut Context) {
        let timeline = &mut context.core.timeline;
        let Some(party) = timeline.party() else {
            return;
        };
        if self.batch.ticks.is_empty() {
            self.batch.first = party.tick() + 1;
        }
        let mut entries = timeline.due(context.room.leader);
        attendance.record(party, context.room, &mut entries);
        entries.extend(self.new_term.take().map(Entry::Term));
        self.batch.hash = timeline.confirm(&entries).or(self.batch.hash);
        self.batch.ticks.push(entries);
        if self.batch.ticks.len() == MAX_BATCH_TICKS {
            self.flush(context);
        }
    }

    /// Forgets the unsent ticks, because a snapshot for everyone is about to include them.
    pub(super) fn discard_batch(&mut self) {
        self.batch = Batch::default();
    }

    pub(super) fn flush(&mut self, context: &mut Context) {
        let Some(party) = context
            .core
            .timeline
            .party()
            .filter(|_| !self.batch.ticks.is_empty())
        else {
            return;
        };
        let mut batch = std::mem::take(&mut self.batch);
        batch
            .reports
            .extend(self.pulses.drain(..).filter_map(|(member, probe, clock)| {
                let arrived = ((clock - batch.first as f64) * TICK_PARTS).round() as i16;
                Some(Report {
                    person: party.index_of(member)?,
                    probe,
                    arrived,
                })
            }));
        context
            .core
            .post
            .tell_all(&Peer::Host(context.room.reign(), Word::Batch(batch)));
    }

    fn clock(&self, now: Millis) -> f64 {
        now / TICK_MS + self.offset
    }
}
