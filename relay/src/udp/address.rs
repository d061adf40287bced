//! Where the UDP port listens, and which address each client is told to send to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::{TcpStream, lookup_host};
use warp::http::header::HOST;
use warp::http::{HeaderMap, Uri};

use crate::client_info::has_proxy_header;
use crate::flags::Flags;

pub(super) struct Addresses {
    pub(super) bind: SocketAddr,
    /// From `--udp-address`.
    given: Option<SocketAddr>,
}

/// The address at which a client can reach this machine, if its WebSocket shows one.
#[derive(Clone, Copy)]
pub(crate) struct ReachableIp(Option<IpAddr>);

impl Addresses {
    /// None if the relay is to have no UDP port.
    pub(super) async fn of(flags: &Flags, bound: SocketAddr) -> io::Result<Option<Self>> {
        let given = match &flags.udp_address {
            _ if flags.no_udp => return Ok(None),
            None if bound.ip().is_loopback() => return Ok(None),
            None => None,
            Some(text) => Some(resolve(text, bound.port()).await?),
        };
        Ok(Some(Self::new(given, bound)))
    }

    /// Clients send to a given address directly, so its port is open on every interface unless
    /// `--listen` names that very address.
    fn new(given: Option<SocketAddr>, bound: SocketAddr) -> Self {
        let bind = given.map_or(bound, |given| {
            let ip = match given.ip() {
                ip if ip == bound.ip() || ip.is_loopback() => ip,
                IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            };
            SocketAddr::new(ip, given.port())
        });
        Self { bind, given }
    }

    pub(super) fn for_client(&self, ReachableIp(ip): ReachableIp) -> Option<SocketAddr> {
        self.given
            .or(ip.map(|ip| SocketAddr::new(ip, self.bind.port())))
    }
}

impl ReachableIp {
    pub(crate) fn of(headers: HeaderMap, stream: &TcpStream) -> Self {
        let ends = stream.local_addr().ok().zip(stream.peer_addr().ok());
        Self(ends.and_then(|(local, peer)| reachable_ip(&headers, local.ip(), peer.ip())))
    }
}

/// An IP address in the page's own address is right even where a port is forwarded under the same
/// number, as Docker can.
/// Otherwise it is the one that the socket came to, unless the client is beyond that network.
fn reachable_ip(headers: &HeaderMap, local: IpAddr, peer: IpAddr) -> Option<IpAddr> {
    let (local, peer) = (local.to_canonical(), peer.to_canonical());
    let host = headers
        .get(HOST)
        .and_then(|it| Uri::try_from(it.as_bytes()).ok());
    let typed = host.and_then(|it| it.host()?.trim_matches(['[', ']']).parse().ok());
    let is_private = |ip| match ip {
        IpAddr::V4(ip) => ip.is_private(),
        IpAddr::V6(ip) => ip.is_unique_local(),
    };
    let ip = typed.or((is_private(peer) || !is_private(local)).then_some(local))?;
    (!has_proxy_header(headers) && !ip.is_loopback() && !ip.is_unspecified()).then_some(ip)
}

/// Takes a name or an IP address, with or without a port. IPv4 is preferred, since more clients have it.
async fn resolve(text: &str, default_port: u16) -> io::Result<SocketAddr> {
    let found = match lookup_host(text).await {
        Ok(found) => Ok(Vec::from_iter(found)),
        Err(_) => lookup_host((text.trim_matches(['[', ']']), default_port))
            .await
            .map(Vec::from_iter),
    };
    let usable = found
        .into_iter()
        .flatten()
        .filter(|it| !it.ip().is_unspecified() && it.port() > 0);
    usable.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| {
        io::Error::other(format!(
            "cannot find the address {text:?}: give --udp-address the name or IP address at which \
             players reach this machine, and a port if it is not that of --listen."
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_is_offered_an_address_only_if_it_can_reach_it() {
        let (lan, phone, far) = ("192.168.1.20", "192.168.1.33", "198.51.100.9");
        for (headers, local, peer, offered) in [
            (&[("host", "den.local:8080")][..], lan, phone, Some(lan)),
            (
                &[("host", "192.168.1.20:8080")],
                "172.17.0.2",
                "172.17.0.1",
                Some(lan),
            ),
            (
                &[("host", "[2001:db8::1]")],
                "fd00::2",
                "fd00::1",
                Some("2001:db8::1"),
            ),
            (
                &[("host", "example.org")],
                "::ffff:192.0.2.1",
                far,
                Some("192.0.2.1"),
            ),
            (&[("host", "example.org")], lan, far, None),
            (&[("host", lan), ("x-forwarded-for", far)], lan, phone, None),
            (
                &[("host", "localhost:8080")],
                "127.0.0.1",
                "127.0.0.1",
                None,
            ),
            (&[("host", "0.0.0.0:8080")], "127.0.0.1", "127.0.0.1", None),
        ] {
            let map = headers
                .iter()
                .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            let ip = reachable_ip(
                &map.collect(),
                local.parse().unwrap(),
                peer.parse().unwrap(),
            );
            assert_eq!(ip, offered.map(|it| it.parse().unwrap()), "{headers:?}");
        }
    }

    #[tokio::test]
    async fn a_given_address_is_open_to_the_network_though_the_page_is_on_loopback() {
        for (text, bind) in [
            ("192.0.2.1", "0.0.0.0:8080"),
            ("192.0.2.1:3478", "0.0.0.0:3478"),
            ("2001:db8::1", "[::]:8080"),
            ("[2001:db8::1]", "[::]:8080"),
            ("127.0.0.1", "127.0.0.1:8080"),
        ] {
            let given = resolve(text, 8080).await.unwrap();
            let addresses = Addresses::new(Some(given), "127.0.0.1:8080".parse().unwrap());
            assert_eq!(addresses.bind.to_string(), bind);
            assert_eq!(addresses.for_client(ReachableIp(None)), Some(given));
        }
        assert!(resolve("0.0.0.0", 8080).await.is_err());
    }
}
