//! Lets several relays serve one set of rooms. Redis knows which node owns each room; the room
//! itself, and all its traffic, stay on that node. Any other node tunnels the room's members to it.

mod forward;
mod join;
mod lease;
mod node_ips;
mod redis_connection;
mod redis_error;
mod refusals;
mod registry;
mod reported_rooms;
mod room_route;
mod tunnel;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

pub(crate) use self::forward::FORWARDED_BY_NODE;
use self::lease::REPORT_EVERY;
use self::node_ips::NodeIps;
use self::refusals::RecentRefusals;
use self::registry::Registry;
use self::reported_rooms::ReportedRooms;
pub(crate) use self::room_route::RoomRoute;
pub(crate) use self::tunnel::{Tunnel, read_origin};
use crate::config::public_url;
use crate::rooms::local::LocalRooms;
use crate::system::random::random;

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
    pub(crate) registry: Registry,
    reported: Mutex<ReportedRooms>,
    /// As of the last report that got through.
    nodes: Mutex<BTreeMap<NodeId, Node>>,
    node_ips: NodeIps,
    refusals: Mutex<RecentRefusals>,
    client: forward::Client,
}

impl Cluster {
    pub(crate) fn new(url: &str, advertise: Option<&str>, bound: SocketAddr) -> io::Result<Self> {
        let own = || public_url::lan_address(bound).map(|address| address.to_string());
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
            reported: Mutex::default(),
            nodes: Mutex::default(),
            node_ips: NodeIps::default(),
            refusals: Mutex::default(),
            client: forward::client(),
        })
    }

    /// Returns once Redis can answer for every room, and the other nodes know of this one.
    pub(crate) async fn register(&self, rooms: &LocalRooms) -> io::Result<()> {
        let report = async || match self.report(rooms).await {
            Ok(grace) => Ok(grace),
            Err(error) => {
                let connection = &self.registry.connection;
                let (address, cause) = (connection.address(), connection.diagnose(&error).await);
                let message = format!("cannot use the --redis server at {address}. {cause}");
                Err(io::Error::other(message))
            }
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

    pub(crate) fn id(&self) -> NodeId {
        self.me.id
    }

    /// Whether a node advertises this address, or a name for it. Like a proxy, a node connects on
    /// behalf of many clients.
    pub(crate) fn has_node_at(&self, ip: IpAddr) -> bool {
        self.node_ips.contains(ip)
    }
}
