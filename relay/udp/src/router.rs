//! Finds the member who sent a packet. Anyone else's packet gets no answer, and nothing is kept of it.
//!
//! A member gets one address: the first that sends an ICE check signed with its password.

use std::collections::HashMap;
use std::net::SocketAddr;

use parlor_wire::{Credentials, TokenBucket};
use str0m::ice::StunMessage;

use crate::crypto::CRYPTO;

/// Enough for a page's own datagrams, and its acknowledgements of all that a full room sends it.
const PACKETS: TokenBucket = TokenBucket::new(500.0, 250.0);

/// The members who may send to the port. `T` is where each one's packets go.
pub struct Router<T> {
    by_ufrag: HashMap<String, Route<T>>,
    ufrags: HashMap<SocketAddr, String>,
}

struct Route<T> {
    password: String,
    source: Option<SocketAddr>,
    packets: TokenBucket,
    target: T,
}

impl<T> Default for Router<T> {
    fn default() -> Self {
        Self {
            by_ufrag: HashMap::new(),
            ufrags: HashMap::new(),
        }
    }
}

impl<T> Router<T> {
    /// Expects the member who was offered these.
    pub fn insert(&mut self, offered: &Credentials, target: T) {
        let route = Route {
            password: offered.password.clone(),
            source: None,
            packets: PACKETS,
            target,
        };
        self.by_ufrag.insert(offered.ufrag.clone(), route);
    }

    /// Drops that member's packets from now on.
    pub fn remove(&mut self, offered: &Credentials) {
        let route = self.by_ufrag.remove(&offered.ufrag);
        if let Some(source) = route.and_then(|it| it.source) {
            self.ufrags.remove(&source);
        }
    }

    /// None for a stranger's packet, or one past its member's rate.
    pub fn route(&mut self, now_ms: u64, source: SocketAddr, packet: &[u8]) -> Option<&T> {
        if !self.ufrags.contains_key(&source) {
            self.learn(source, packet)?;
        }
        let route = self.by_ufrag.get_mut(self.ufrags.get(&source)?)?;
        let is_allowed = route.packets.take(now_ms as f64, 1.0);
        is_allowed.then_some(&route.target)
    }

    fn learn(&mut self, source: SocketAddr, packet: &[u8]) -> Option<()> {
        let check = StunMessage::parse(packet).ok()?;
        let (ufrag, _) = check.split_username()?;
        let route = self.by_ufrag.get_mut(ufrag)?;
        let hmac = |key: &[u8], parts: &[&[u8]]| CRYPTO.sha1_hmac_provider.sha1_hmac(key, parts);
        let is_first = route.source.is_none() && check.is_binding_request();
        (is_first && check.verify(route.password.as_bytes(), hmac)).then(|| {
            route.source = Some(source);
            self.ufrags.insert(source, ufrag.into());
        })
    }
}
