//! A link that delays and drops real IP packets, in a network namespace that has nothing else.
//!
//! It is one TUN device. What is sent to [`LossyLink::FAR`] comes back with its two addresses
//! swapped, so a server on every interface sees a client at the far end, and each packet between
//! them crosses the link once.

use std::{
    fs,
    net::Ipv4Addr,
    process::Command,
    sync::{Arc, LazyLock, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use tun_tap::{Iface, Mode};

use crate::{Engine, Player, Relay, lock_browsers};

const DEVICE: &str = "lossy";
const UDP: u8 = 17;

/// What the link does to packets, in each direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// Half of it is each way.
    pub rtt: Duration,
    /// Each packet is lost with this chance, from 0 to 1.
    pub loss: f64,
    /// As a firewall would.
    pub blocks_udp: bool,
}

/// The process has one, which its tests use in turn.
pub struct LossyLink(Mutex<(Conditions, u64)>);

impl LossyLink {
    /// This machine, seen across the link.
    pub const FAR: Ipv4Addr = Ipv4Addr::new(10, 77, 0, 1);
    /// This machine, directly.
    pub const NEAR: Ipv4Addr = Ipv4Addr::new(10, 77, 0, 2);

    /// Waits for this test's turn, and gives it the link with a round trip of 80 ms and no loss.
    pub fn take() -> &'static Self {
        static LINK: LazyLock<Arc<LossyLink>> = LazyLock::new(LossyLink::start);
        lock_browsers();
        LINK.change(|it| {
            *it = Conditions {
                rtt: Duration::from_millis(80),
                ..Conditions::default()
            }
        });
        &LINK
    }

    /// Changes the conditions.
    pub fn change(&self, change: impl FnOnce(&mut Conditions)) {
        change(&mut self.0.lock().unwrap().0);
    }

    /// All that has been sent on it, IP headers included.
    pub fn bytes(&self) -> u64 {
        self.0.lock().unwrap().1
    }

    /// A relay on every interface, as by default, with metrics.
    pub fn relay(&self, flags: &[&str]) -> Relay {
        let flags = [&["--metrics-listen", "127.0.0.1:0"], flags].concat();
        Relay::launch(Ipv4Addr::UNSPECIFIED.into(), &[], &flags)
    }

    /// A browser that reaches `relay` across the link.
    pub fn player(&self, engine: Engine, relay: &Relay) -> Player {
        let mut player = Player::new(engine, relay);
        player.url = format!("http://{}:{}/", Self::FAR, relay.address().port());
        player
    }

    fn start() -> Arc<Self> {
        // A browser announces itself on every interface that it finds.
        let routes = fs::read_to_string("/proc/net/route").unwrap();
        assert!(
            routes.lines().count() <= 1,
            "this needs a network namespace of its own: use make"
        );
        let device = Arc::new(Iface::without_packet_info(DEVICE, Mode::Tun).expect("/dev/net/tun"));
        for words in [
            "link set lo up".into(),
            format!("address add {}/24 dev {DEVICE}", Self::NEAR),
            format!("link set {DEVICE} up"),
            format!("route add default dev {DEVICE}"),
        ] {
            let status = Command::new("ip").args(words.split(' ')).status();
            assert!(status.unwrap().success(), "ip {words}");
        }

        let link = Arc::new(Self(Mutex::default()));
        let (sender, in_flight) = mpsc::channel();
        let (reader, carrier) = (device.clone(), link.clone());
        thread::spawn(move || carrier.carry(&reader, &sender));
        thread::spawn(move || {
            for (due, packet) in in_flight {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                device.send(&packet).unwrap();
            }
        });
        link
    }

    fn carry(&self, device: &Iface, in_flight: &mpsc::Sender<(Instant, Vec<u8>)>) {
        let (mut buffer, mut rng) = ([0; 2048], fastrand::Rng::with_seed(1));
        while let Ok(length) = device.recv(&mut buffer) {
            let packet = &mut buffer[..length];
            if packet[0] >> 4 != 4 || packet[16..20] != Self::FAR.octets() {
                continue;
            }
            let (conditions, bytes) = &mut *self.0.lock().unwrap();
            *bytes += length as u64;
            let is_blocked = conditions.blocks_udp && packet[9] == UDP;
            if !is_blocked && rng.f64() >= conditions.loss {
                // The checksums are sums, so they still hold.
                packet[12..20].rotate_left(4);
                let due = Instant::now() + conditions.rtt / 2;
                in_flight.send((due, packet.to_vec())).unwrap();
            }
        }
    }
}
