//! What one place may send. Neither reconnecting nor a new key refills it.

use parlor_wire::TokenBucket;

use crate::{Address, Limits, Millis, Refusal};

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    messages: TokenBucket,
    /// One bucket for each role, so that a former host isn't cut off for what it sent as host.
    host_bytes: TokenBucket,
    guest_bytes: TokenBucket,
}

impl Allowance {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            messages: limits.messages,
            host_bytes: limits.host_bytes,
            guest_bytes: limits.guest_bytes,
        }
    }

    pub(super) fn charge(
        &mut self,
        now: Millis,
        bytes: usize,
        is_host: bool,
    ) -> Result<(), Refusal> {
        if !self.messages.take(now as f64, 1.0) {
            return Err(Refusal::TooManyMessages);
        }
        let bucket = match is_host {
            true => &mut self.host_bytes,
            false => &mut self.guest_bytes,
        };
        let fits = bucket.take(now as f64, bytes as f64);
        fits.then_some(()).ok_or(Refusal::TooManyBytes)
    }

    fn is_unused(&self, now: Millis) -> bool {
        let buckets = [self.messages, self.host_bytes, self.guest_bytes];
        buckets.iter().all(|bucket| bucket.is_full(now as f64))
    }
}

/// The allowances of freed places, until they have refilled. The next newcomer from the same
/// address gets one of them, so leaving and joining again doesn't reset the limits.
#[derive(Default)]
pub(super) struct UsedAllowances(Vec<(Option<Address>, Allowance)>);

impl UsedAllowances {
    pub(super) fn keep(&mut self, address: Option<Address>, allowance: Allowance) {
        self.0.push((address, allowance));
    }

    /// A newcomer's allowance, with its name and picture charged to it.
    pub(super) fn take(
        &mut self,
        now: Millis,
        address: Option<Address>,
        profile_bytes: usize,
        limits: &Limits,
    ) -> Result<Allowance, Refusal> {
        let index = self.0.iter().position(|(from, _)| *from == address);
        let mut allowance = index.map_or(Allowance::new(limits), |index| self.0[index].1);
        let fits = allowance.guest_bytes.take(now as f64, profile_bytes as f64);
        match index {
            Some(_) if !fits => return Err(Refusal::TooManyJoins),
            Some(index) => drop(self.0.remove(index)),
            // However low the limits are set, someone who has used nothing gets in.
            None => {}
        }
        Ok(allowance)
    }

    pub(super) fn forget_refilled(&mut self, now: Millis) {
        self.0.retain(|(_, allowance)| !allowance.is_unused(now));
        self.0.shrink_to_fit();
    }
}
