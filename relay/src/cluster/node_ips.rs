//! Knows the IP addresses of the nodes, which may advertise host names.
//!
//! Each look-up is a task of its own, so a slow name server delays nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tokio::net::lookup_host;
use tokio::time::Instant;

use crate::system::log::warn_throttled;

/// A container's name may resolve only some seconds after it starts, or move to another address.
const LOOK_UP_EVERY: Duration = Duration::from_secs(10);

type LookUp = fn(String) -> BoxFuture<'static, io::Result<Vec<SocketAddr>>>;

pub(super) struct NodeIps {
    /// By advertised `HOST:PORT`.
    hosts: Arc<Mutex<BTreeMap<String, Host>>>,
    look_up: LookUp,
}

struct Host {
    /// From the last look-up that succeeded.
    ips: BTreeSet<IpAddr>,
    /// None while one is under way.
    next_look_up: Option<Instant>,
}

impl Default for NodeIps {
    fn default() -> Self {
        Self {
            hosts: Arc::default(),
            look_up: |address| Box::pin(async { Ok(lookup_host(address).await?.collect()) }),
        }
    }
}

impl NodeIps {
    pub(super) fn contains(&self, ip: IpAddr) -> bool {
        let hosts = self.hosts.lock();
        hosts.values().any(|it| it.ips.contains(&ip.to_canonical()))
    }

    /// Forgets all but these addresses, and starts the look-ups that are due.
    pub(super) fn update(&self, now: Instant, addresses: BTreeSet<&str>) {
        let mut hosts = self.hosts.lock();
        hosts.retain(|address, _| addresses.contains(address.as_str()));
        for address in addresses {
            let host = hosts.entry(address.into()).or_insert(Host {
                ips: BTreeSet::new(),
                next_look_up: Some(now),
            });
            if host.next_look_up.take_if(|due| *due <= now).is_some() {
                self.start_look_up(now, address.into());
            }
        }
    }

    fn start_look_up(&self, now: Instant, address: String) {
        let (hosts, answer) = (self.hosts.clone(), (self.look_up)(address.clone()));
        tokio::spawn(async move {
            let ips = match answer.await {
                Ok(found) => {
                    let ips = BTreeSet::from_iter(found.iter().map(|it| it.ip().to_canonical()));
                    tracing::debug!(address, ?ips, "resolved a node's address");
                    Some(ips)
                }
                Err(error) => {
                    warn_throttled!(address, %error, "cannot resolve a node's --advertise");
                    None
                }
            };
            if let Some(host) = hosts.lock().get_mut(&address) {
                host.next_look_up = Some(now + LOOK_UP_EVERY);
                if let Some(ips) = ips {
                    host.ips = ips;
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use tokio::task::yield_now;
    use tokio::time::timeout;

    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[tokio::test]
    async fn a_name_or_a_number_counts_while_a_node_advertises_it() {
        let ips = NodeIps::default();

        ips.update(Instant::now(), ["localhost:80", "127.0.0.2:80"].into());
        let resolved = async {
            while !ips.contains(ip("127.0.0.1")) || !ips.contains(ip("::ffff:127.0.0.2")) {
                yield_now().await;
            }
        };
        timeout(Duration::from_secs(60), resolved).await.unwrap();
        assert!(!ips.contains(ip("127.0.0.3")));

        ips.update(Instant::now(), ["127.0.0.2:80"].into());
        assert!(!ips.contains(ip("127.0.0.1")) && ips.contains(ip("127.0.0.2")));
    }

    #[tokio::test]
    async fn a_name_follows_its_node_and_keeps_its_address_while_look_ups_fail_or_hang() {
        let first: LookUp = |_| Box::pin(ready(Ok(vec![([127, 0, 0, 1], 80).into()])));
        let moved: LookUp = |_| Box::pin(ready(Ok(vec![([127, 0, 0, 2], 80).into()])));
        let fails: LookUp = |_| Box::pin(ready(Err(io::Error::other("no such name"))));
        let hangs: LookUp = |_| Box::pin(pending());
        let (mut ips, start) = (NodeIps::default(), Instant::now());

        for (secs, look_up, expected) in [
            (0, first, [true, false]),
            (9, moved, [true, false]),
            (10, fails, [true, false]),
            (20, moved, [false, true]),
            (30, hangs, [false, true]),
            // No second look-up starts beside one that hangs.
            (40, first, [false, true]),
        ] {
            ips.look_up = look_up;
            ips.update(start + Duration::from_secs(secs), ["node:80"].into());
            yield_now().await;
            let known = ["127.0.0.1", "127.0.0.2"].map(|it| ips.contains(ip(it)));
            assert_eq!(known, expected, "after {secs} s");
        }
    }
}
