//! Many relays as one. Redis knows which node owns each room; the room itself, and all its
//! traffic, stay on that node. Any other node pipes the room's members to it.

mod detour;
mod lease;
mod pipe;
mod registry;
mod search;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use self::detour::Client;
pub(crate) use self::detour::DETOURED;
use self::lease::{REPORT_EVERY, Told};
pub(crate) use self::pipe::{Pipe, arrival};
use self::registry::Registry;
use crate::hub::{Hub, random};
use crate::lan;
use crate::listing::PublicRoom;

/// Random, and new each time a relay starts.
pub(crate) type NodeId = u64;

/// How to reach a node. Only those who can read Redis learn its secret.
#[derive(Clone, Serialize, Deserialize)]
struct Node {
    id: NodeId,
    /// `HOST:PORT`
    address: String,
    secret: String,
}

pub(crate) struct Cluster {
    me: Node,
    registry: Registry,
    told: Mutex<Told>,
    /// As of the last report that got through.
    nodes: Mutex<BTreeMap<NodeId, Node>>,
    /// Kept for a moment, so that Redis doesn't hear from everyone who has the menu open.
    public: tokio::sync::Mutex<Option<(Instant, Option<Vec<PublicRoom>>)>>,
    client: Client,
}

impl Cluster {
    pub(crate) fn new(url: &str, advertise: Option<&str>, bound: SocketAddr) -> io::Result<Self> {
        let own = || lan::address(bound).map(|address| address.to_string());
        let address = advertise.map(String::from).or_else(own).ok_or_else(|| {
            io::Error::other("cannot tell how other nodes reach this one: say so with --advertise.")
        })?;
        let me = Node {
            id: NodeId::from_be_bytes(random()),
            address,
            secret: format!("{:032x}", u128::from_be_bytes(random())),
        };
        Ok(Self {
            registry: Registry::new(url, me.clone())?,
            me,
            told: Mutex::default(),
            nodes: Mutex::default(),
            public: tokio::sync::Mutex::default(),
            client: detour::client(),
        })
    }

    /// Returns once Redis can answer for every room, and the other nodes have heard of this one.
    pub(crate) async fn join(&self, hub: &Hub) -> io::Result<()> {
        let report = async || {
            self.report(hub).await.map_err(|error| {
                io::Error::other(format!(
                    "cannot use Redis at {} ({error}). Check that it is running, and the address \
                     and password in --redis.",
                    self.registry.address()
                ))
            })
        };
        report().await?;
        loop {
            sleep(REPORT_EVERY * 5 / 4).await;
            if report().await?.is_zero() {
                tracing::info!(advertising = self.me.address, "joined the cluster");
                return Ok(());
            }
        }
    }

    /// Hands back every room, so that its members can reopen it elsewhere at once.
    pub(crate) async fn leave(&self) {
        self.registry.leave().await;
    }

    pub(crate) fn id(&self) -> NodeId {
        self.me.id
    }

    /// Whether a node advertises this address. Like a proxy, it speaks for many clients.
    pub(crate) fn has_node_at(&self, ip: IpAddr) -> bool {
        let is_there = |address: SocketAddr| address.ip() == ip.to_canonical();
        let nodes = self.nodes.lock();
        nodes
            .values()
            .any(|node| node.address.parse().is_ok_and(is_there))
    }

    /// Fullest first, or None while Redis is out of reach.
    pub(crate) async fn public_rooms(&self) -> Option<Vec<PublicRoom>> {
        let mut kept = self.public.lock().await;
        if kept
            .as_ref()
            .is_none_or(|(at, _)| at.elapsed() >= REPORT_EVERY)
        {
            let mut rooms = self.registry.public_rooms().await;
            if let Some(rooms) = &mut rooms {
                rooms.sort_by_key(|room| Reverse(room.members));
            }
            *kept = Some((Instant::now(), rooms));
        }
        kept.as_ref()?.1.clone()
    }
}
