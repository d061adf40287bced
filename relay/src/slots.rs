//! Counts connections, in all and by address. Dropping a slot gives it back.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_rooms::{Address, Refusal};

pub(crate) struct Slots {
    max_total: usize,
    max_per_address: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    total: usize,
    by_address: BTreeMap<Address, usize>,
}

pub(crate) struct Slot {
    slots: Arc<Slots>,
    /// None if the client is exempt from the limits on addresses.
    address: Option<Address>,
}

impl Slots {
    pub(crate) fn new(max_total: usize, max_per_address: usize) -> Arc<Self> {
        Arc::new(Self {
            max_total,
            max_per_address,
            taken: Mutex::default(),
        })
    }

    pub(crate) fn take(self: &Arc<Self>, address: Option<Address>) -> Result<Slot, Refusal> {
        let mut taken = self.taken.lock();
        if taken.total >= self.max_total {
            return Err(Refusal::ServerFull);
        }
        if let Some(address) = address {
            let count = taken.by_address.entry(address).or_default();
            if *count >= self.max_per_address {
                return Err(Refusal::TooManyConnections);
            }
            *count += 1;
        }
        taken.total += 1;
        let slots = self.clone();
        Ok(Slot { slots, address })
    }

    pub(crate) fn taken(&self) -> usize {
        self.taken.lock().total
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut taken = self.slots.taken.lock();
        taken.total -= 1;
        if let Some(address) = self.address
            && let Some(count) = taken.by_address.remove(&address)
            && count > 1
        {
            taken.by_address.insert(address, count - 1);
        }
    }
}
