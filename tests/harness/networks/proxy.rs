//! A TCP proxy that simulates a bad network between one or more browsers and the relay.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Condvar, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

/// Reads in flight one way on one connection. Past this the sender feels the delay.
const MAX_CHUNKS: usize = 256;

/// A running proxy. It forwards faithfully until told otherwise.
pub struct Proxy {
    address: SocketAddr,
    network: Arc<Network>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Up,
    Down,
}

#[derive(Default)]
struct Network {
    conditions: Mutex<Conditions>,
    changed: Condvar,
}

#[derive(Default)]
struct Conditions {
    one_way: Duration,
    strips_upgrades: bool,
    drops_frames: bool,
    /// The browser's end of every connection so far.
    connections: Vec<TcpStream>,
    /// This many of the oldest connections carry nothing, not even a close.
    silent: usize,
    upgrades: usize,
    bytes_to_browser: usize,
    /// How many HTTP replies have come since they began to get lost.
    replies: Option<usize>,
    stopped: bool,
}

impl Proxy {
    /// Starts a proxy in front of `relay`.
    pub fn to(relay: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap(),
            network: Arc::default(),
        };
        let network = Arc::clone(&proxy.network);
        thread::spawn(move || {
            for browser in listener.incoming().flatten() {
                let mut conditions = network.conditions.lock().unwrap();
                if conditions.stopped {
                    break;
                }
                if let Ok(relay) = TcpStream::connect(relay) {
                    let connection = conditions.connections.len();
                    conditions.connections.push(browser.try_clone().unwrap());
                    network.forward(connection, &browser, &relay, Direction::Up);
                    network.forward(connection, &relay, &browser, Direction::Down);
                }
            }
        });
        proxy
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The page's URL, by way of this proxy.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Delays each direction by half of this.
    pub fn set_round_trip(&self, round_trip: Duration) {
        self.change(|conditions| conditions.one_way = round_trip / 2);
    }

    /// Removes the `Upgrade` header from requests, as some school and office proxies do.
    pub fn strip_upgrades(&self) {
        self.change(|conditions| conditions.strips_upgrades = true);
    }

    /// Lets upgrades through, and then nothing from the browser on those connections.
    pub fn drop_frames(&self) {
        self.change(|conditions| conditions.drops_frames = true);
    }

    /// Closes the connection in place of every third reply to a request that the relay carried out.
    pub fn lose_every_third_reply(&self) {
        self.change(|conditions| conditions.replies = Some(0));
    }

    /// Carries nothing more on any connection, old or new, and closes none.
    pub fn go_silent(&self) {
        self.change(|conditions| conditions.silent = usize::MAX);
    }

    /// Lets new connections work while every earlier one stays open and dead, as after a phone
    /// has changed network.
    pub fn carry_only_new_connections(&self) {
        self.change(|conditions| conditions.silent = conditions.connections.len());
    }

    /// Closes every connection, losing what is on its way.
    pub fn cut(&self) {
        self.change(|conditions| {
            for connection in &conditions.connections {
                let _ = connection.shutdown(Shutdown::Both);
            }
        });
    }

    /// How many WebSockets have been asked for.
    pub fn upgrades(&self) -> usize {
        self.network.conditions.lock().unwrap().upgrades
    }

    /// All that the relay has sent this way: the payload of TCP, so with WebSocket framing.
    pub fn bytes_received(&self) -> usize {
        self.network.conditions.lock().unwrap().bytes_to_browser
    }

    fn change(&self, change: impl FnOnce(&mut Conditions)) {
        change(&mut self.network.conditions.lock().unwrap());
        self.network.changed.notify_all();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.change(|conditions| conditions.stopped = true);
        self.cut();
        // The listener notices only when somebody connects.
        let _ = TcpStream::connect(self.address);
    }
}

impl Network {
    /// Carries one direction of a connection, on two threads so that delay doesn't limit rate.
    fn forward(
        self: &Arc<Self>,
        connection: usize,
        from: &TcpStream,
        to: &TcpStream,
        direction: Direction,
    ) {
        let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
        let _ = to.set_nodelay(true);
        let (sender, chunks) = mpsc::sync_channel(MAX_CHUNKS);
        let network = Arc::clone(self);
        thread::spawn(move || {
            let mut buffer = vec![0; 64 * 1024];
            let mut is_socket = false;
            loop {
                let length = from.read(&mut buffer).unwrap_or(0);
                if is_socket && length > 0 && network.conditions.lock().unwrap().drops_frames {
                    continue;
                }
                is_socket |= buffer[..length].starts_with(b"GET /ws ");
                let (due, chunk) = network.apply_conditions(&buffer[..length], direction);
                let closed = chunk.is_empty();
                if sender.send((due, chunk)).is_err() || closed {
                    break;
                }
            }
        });
        let network = Arc::clone(self);
        thread::spawn(move || {
            for (due, chunk) in chunks {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let conditions = network.conditions.lock().unwrap();
                drop(network.changed.wait_while(conditions, |conditions| {
                    connection < conditions.silent && !conditions.stopped
                }));
                if to.write_all(&chunk).is_err() {
                    break;
                }
            }
            let _ = to.shutdown(Shutdown::Write);
        });
    }

    /// When a chunk is due at the other end, and what is left of it; nothing means a close.
    /// An HTTP head is written in one piece.
    fn apply_conditions(&self, chunk: &[u8], direction: Direction) -> (Instant, Vec<u8>) {
        let mut conditions = self.conditions.lock().unwrap();
        if direction == Direction::Down {
            conditions.bytes_to_browser += chunk.len();
        }
        let due = Instant::now() + conditions.one_way;
        if chunk.starts_with(b"HTTP/1.1 2")
            && let Some(replies) = &mut conditions.replies
        {
            *replies += 1;
            if *replies % 3 == 0 {
                return (due, Vec::new());
            }
        }
        let lines = || chunk.split_inclusive(|&byte| byte == b'\n');
        let is_upgrade = |line: &[u8]| line.eq_ignore_ascii_case(b"upgrade: websocket\r\n");
        if chunk.starts_with(b"GET ") && lines().any(is_upgrade) {
            conditions.upgrades += 1;
            if conditions.strips_upgrades {
                return (
                    due,
                    lines()
                        .filter(|line| !is_upgrade(line))
                        .flatten()
                        .copied()
                        .collect(),
                );
            }
        }
        (due, chunk.to_vec())
    }
}
