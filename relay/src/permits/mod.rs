//! Limits how much clients hold at once, such as connections or queued bytes, in all and for each IP
//! address. Dropping a permit gives back what it counts. Limits on rates are token buckets instead.

pub(crate) mod backlog;

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_rooms::{Address, Refusal};

pub(crate) struct PermitPool {
    max_total: usize,
    max_per_address: usize,
    /// The refusal for an address that already holds `max_per_address`.
    past_share: Refusal,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: BTreeMap<Address, usize>,
}

pub(crate) struct Permit {
    pool: Arc<PermitPool>,
    /// None if the client is exempt from the limits on addresses.
    address: Option<Address>,
    amount: usize,
}

impl PermitPool {
    pub(crate) fn new(max_total: usize, max_per_address: usize, past_share: Refusal) -> Arc<Self> {
        Arc::new(Self {
            max_total,
            max_per_address,
            past_share,
            counts: Mutex::default(),
        })
    }

    /// A permit for an amount of zero, which can grow later.
    pub(crate) fn open(self: &Arc<Self>, address: Option<Address>) -> Permit {
        Permit {
            pool: self.clone(),
            address,
            amount: 0,
        }
    }

    pub(crate) fn acquire(self: &Arc<Self>, address: Option<Address>) -> Result<Permit, Refusal> {
        let mut permit = self.open(address);
        permit.try_set(1).map(|()| permit)
    }

    pub(crate) fn in_use(&self) -> usize {
        self.counts.lock().total
    }
}

impl Permit {
    /// Changes the amount, unless that would raise it past a limit.
    pub(crate) fn try_set(&mut self, amount: usize) -> Result<(), Refusal> {
        self.change(self.address, amount, true)
    }

    /// Changes the amount without checking the limits, for something that is already held.
    pub(crate) fn set(&mut self, amount: usize) {
        let _ = self.change(self.address, amount, false);
    }

    /// Counts it against another address, unless that would pass that address's limit.
    pub(crate) fn move_to(&mut self, address: Option<Address>) -> Result<(), Refusal> {
        self.change(address, self.amount, true)
    }

    fn change(
        &mut self,
        address: Option<Address>,
        amount: usize,
        is_checked: bool,
    ) -> Result<(), Refusal> {
        if (address, amount) == (self.address, self.amount) {
            return Ok(());
        }
        let (pool, mut counts) = (&self.pool, self.pool.counts.lock());
        let total = counts.total - self.amount + amount;
        let held = address.map(|it| counts.by_address.get(&it).copied().unwrap_or(0));
        let more_for_address = match address == self.address {
            true => amount.saturating_sub(self.amount),
            false => amount,
        };
        if is_checked && amount > self.amount && total > pool.max_total {
            return Err(Refusal::ServerFull);
        }
        let is_past_share = |held| held + more_for_address > pool.max_per_address;
        if is_checked && more_for_address > 0 && held.is_some_and(is_past_share) {
            return Err(pool.past_share);
        }
        counts.total = total;
        counts.update(self.address, |held| held - self.amount);
        counts.update(address, |held| held + amount);
        (self.address, self.amount) = (address, amount);
        Ok(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.set(0);
    }
}

impl Counts {
    fn update(&mut self, address: Option<Address>, change: impl FnOnce(usize) -> usize) {
        let Some(address) = address else { return };
        let held = change(self.by_address.remove(&address).unwrap_or(0));
        self.by_address
            .extend((held > 0).then_some((address, held)));
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn an_address_has_its_share_and_the_rest_is_left_for_others() {
        let pool = PermitPool::new(10, 4, Refusal::TooMuchTraffic);
        let [ann, bob] = [1, 2].map(|last| Some(IpAddr::from([192, 0, 2, last]).into()));
        let [mut first, mut second, mut other, mut exempt] =
            [ann, ann, bob, None].map(|address| pool.open(address));

        assert_eq!(first.try_set(3), Ok(()));
        assert_eq!(second.try_set(2), Err(Refusal::TooMuchTraffic));
        assert_eq!(other.try_set(2), Ok(()));
        assert_eq!(other.move_to(ann), Err(Refusal::TooMuchTraffic));
        assert_eq!(exempt.try_set(5), Ok(()));
        assert_eq!(second.try_set(1), Err(Refusal::ServerFull));

        drop(first);
        assert_eq!((other.move_to(ann), second.try_set(2)), (Ok(()), Ok(())));
        drop((second, other, exempt));
        assert!(pool.in_use() == 0 && pool.counts.lock().by_address.is_empty());
    }
}
