//! Where the UDP port listens, and which address each client is told to send to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::TcpStream;
use warp::http::header::HOST;
use warp::http::{HeaderMap, Uri};

use super::given::Given;
use crate::config::flags::Flags;
use crate::request::client_info::has_proxy_header;

pub(super) struct Addresses {
    pub(super) bind: SocketAddr,
    /// From `--udp-address`.
    given: Option<SocketAddr>,
}

/// What a client's WebSocket shows of how it can reach this machine.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    ip: Option<IpAddr>,
    /// It is on this machine, with no proxy between.
    has_loopback: bool,
}

impl Addresses {
    /// None if the relay is to have no UDP port.
    pub(super) async fn of(flags: &Flags, bound: SocketAddr) -> io::Result<Option<Self>> {
        let given = match &flags.udp_address {
            _ if flags.no_udp => return Ok(None),
            None => Given::Port(bound.port()),
            Some(text) => Given::resolve(text, bound.port()).await?,
        };
        Ok(Self::new(given, bound))
    }

    /// Clients send to a given address directly, so its port is open on every interface unless
    /// `--listen` names that very address.
    fn new(given: Given, bound: SocketAddr) -> Option<Self> {
        let (ip, port, given) = match given {
            Given::Port(_) if bound.ip().is_loopback() => return None,
            Given::Port(port) => (bound.ip(), port, None),
            Given::Address(address) => {
                let ip = match address.ip() {
                    ip if ip == bound.ip() || ip.is_loopback() => ip,
                    IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                    IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
                };
                (ip, address.port(), Some(address))
            }
        };
        let bind = SocketAddr::new(ip, port);
        Some(Self { bind, given })
    }

    pub(super) fn for_client(&self, reach: Reach) -> Option<SocketAddr> {
        match self.given {
            Some(given) => (reach.has_loopback || !given.ip().is_loopback()).then_some(given),
            None => reach.ip.map(|ip| SocketAddr::new(ip, self.bind.port())),
        }
    }

    pub(super) fn log(&self) {
        match self.given {
            Some(given) if given.ip().is_loopback() => {
                tracing::info!("offering UDP at {given}, only to players on this machine");
            }
            Some(given) => tracing::info!("offering UDP at {given}"),
            None => {
                let port = self.bind.port();
                tracing::info!("offering UDP on port {port} of the address that each page came to");
            }
        }
    }
}

impl Reach {
    pub(crate) fn of(headers: HeaderMap, stream: &TcpStream) -> Self {
        let ends = stream.local_addr().ok().zip(stream.peer_addr().ok());
        let is_here = ends.is_some_and(|(_, peer)| peer.ip().to_canonical().is_loopback());
        Self {
            ip: ends.and_then(|(local, peer)| reachable_ip(&headers, local.ip(), peer.ip())),
            has_loopback: is_here && !has_proxy_header(&headers),
        }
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
            let given = Given::resolve(text, 8080).await.unwrap();
            let addresses = Addresses::new(given, "127.0.0.1:8080".parse().unwrap()).unwrap();
            let here = Reach {
                ip: None,
                has_loopback: true,
            };
            assert_eq!(addresses.bind.to_string(), bind);
            assert_eq!(addresses.for_client(here).map(Given::Address), Some(given));
        }
    }
}
