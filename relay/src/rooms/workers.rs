//! One thread for each core, each with a runtime of its own. All of a room's sockets live on the
//! same one, so its lock is uncontended and no thread has to wake another.
//!
//! Waking costs a thread more than a message does, so rooms fill one worker before they use the
//! next. Once none has space, each new room goes to one at random. A room's code plays no part, so
//! no visitor can overload one worker by choosing codes.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{io, thread};

use parking_lot::Mutex;
use parlor_wire::Code;
use tokio::runtime::{Builder, Handle};

use crate::rooms::outlet::Flusher;
use crate::system::random::random;

/// This many full rooms in play take about a quarter of a core. They are counted, and not measured,
/// because a room is placed before its traffic starts.
const ROOMS_TO_FILL: usize = 32;

pub(crate) struct Workers {
    workers: Vec<Arc<Worker>>,
    placements: Placements,
}

type Placements = Arc<Mutex<HashMap<Code, Weak<Placement>>>>;

pub(crate) struct Worker {
    pub(crate) runtime: Handle,
    pub(crate) flusher: Arc<Flusher>,
    rooms: AtomicUsize,
}

/// Keeps a room on one worker. Each of the room's sockets and tunnels holds it while it is open.
pub(crate) struct Placement {
    pub(crate) worker: Arc<Worker>,
    room: Code,
    placements: Placements,
}

impl Workers {
    pub(crate) fn start(max_hold: Duration) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self::with_threads(cores, max_hold)
    }

    fn with_threads(threads: usize, max_hold: Duration) -> io::Result<Self> {
        let workers = (0..threads).map(|_| Worker::start(max_hold));
        Ok(Self {
            workers: workers.collect::<io::Result<_>>()?,
            placements: Placements::default(),
        })
    }

    /// The room's placement. If no socket holds one, the room is placed afresh.
    pub(crate) fn place(&self, room: Code) -> Arc<Placement> {
        let mut placements = self.placements.lock();
        if let Some(placement) = placements.get(&room).and_then(Weak::upgrade) {
            return placement;
        }
        let any = || &self.workers[usize::from_ne_bytes(random()) % self.workers.len()];
        let with_space = self.workers.iter().find(|worker| worker.has_space());
        let worker = with_space.unwrap_or_else(any).clone();
        worker.rooms.fetch_add(1, Relaxed);
        let placement = Arc::new(Placement {
            worker,
            room,
            placements: self.placements.clone(),
        });
        placements.insert(room, Arc::downgrade(&placement));
        placement
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        self.worker.rooms.fetch_sub(1, Relaxed);
        let mut placements = self.placements.lock();
        // The room may have been placed again while this waited for the lock.
        let is_unused = |placement: &Weak<Self>| placement.strong_count() == 0;
        if placements.get(&self.room).is_some_and(is_unused) {
            placements.remove(&self.room);
        }
    }
}

impl Worker {
    fn start(max_hold: Duration) -> io::Result<Arc<Self>> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let worker = Arc::new(Self {
            runtime: runtime.handle().clone(),
            flusher: Arc::default(),
            rooms: AtomicUsize::new(0),
        });
        let flusher = worker.flusher.clone();
        // As a task, the flusher takes its turn behind the connections that are ready.
        let task = runtime.spawn(async move { flusher.run(max_hold).await });
        let thread = thread::Builder::new().name("parlor-rooms".into());
        thread.spawn(move || runtime.block_on(task))?;
        Ok(worker)
    }

    fn has_space(&self) -> bool {
        match self.rooms.load(Relaxed) {
            // With no messages to measure, the flusher still has the rate of its last rooms.
            0 => true,
            rooms => rooms < ROOMS_TO_FILL && !self.flusher.is_busy(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn three_workers() -> Workers {
        Workers::with_threads(3, Duration::ZERO).unwrap()
    }

    fn code(index: usize) -> Code {
        format!("ROOM{index}").parse().unwrap()
    }

    fn open(workers: &Workers, rooms: std::ops::Range<usize>) -> Vec<Arc<Placement>> {
        rooms.map(|index| workers.place(code(index))).collect()
    }

    fn rooms(workers: &Workers) -> Vec<usize> {
        let workers = workers.workers.iter();
        workers.map(|it| it.rooms.load(Relaxed)).collect()
    }

    #[test]
    fn rooms_fill_one_worker_at_a_time_and_then_spread_over_all() {
        let workers = three_workers();
        let _first = open(&workers, 0..ROOMS_TO_FILL + 1);
        assert_eq!(rooms(&workers), [ROOMS_TO_FILL, 1, 0]);

        let _rest = open(&workers, ROOMS_TO_FILL + 1..3_000);
        assert!(rooms(&workers).iter().all(|it| (800..1_200).contains(it)));
    }

    #[test]
    fn a_room_keeps_its_worker_until_its_last_connection_closes() {
        let workers = three_workers();
        let others = open(&workers, 1..ROOMS_TO_FILL + 1);
        let host = workers.place(code(0));
        drop(others);
        let guest = workers.place(code(0));
        drop(host);
        assert_eq!(rooms(&workers), [0, 1, 0]);

        drop(guest);
        assert_eq!(rooms(&workers), [0, 0, 0]);
        assert!(workers.placements.lock().is_empty());
    }

    #[test]
    fn new_rooms_avoid_a_worker_that_one_room_keeps_busy() {
        let workers = three_workers();
        let loud = workers.place(code(0));
        loud.worker.flusher.set_rate(1_000_000);
        let _quiet = open(&workers, 1..3);
        assert_eq!(rooms(&workers), [1, 2, 0]);

        drop(loud);
        let _next = workers.place(code(3));
        assert_eq!(rooms(&workers), [1, 2, 0]);
    }
}
