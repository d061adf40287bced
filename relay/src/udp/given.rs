//! Reads `--udp-address`, and takes from it only an address that can be the relay's.

use std::io;
use std::net::{IpAddr, SocketAddr};

use tokio::net::lookup_host;

/// What the operator has said of where players reach the UDP port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Given {
    Address(SocketAddr),
    /// The address is whichever each page came to.
    Port(u16),
}

impl Given {
    /// Takes a name or an IP address, with or without a port.
    pub(super) async fn resolve(text: &str, default_port: u16) -> io::Result<Self> {
        let host = (text.trim_matches(['[', ']']), default_port);
        let found = match lookup_host(text).await {
            Ok(found) => Ok(Vec::from_iter(found)),
            Err(_) => lookup_host(host).await.map(Vec::from_iter),
        };
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let own_ips = interfaces.iter().map(|interface| interface.ip());
        Self::choose(text, found.unwrap_or_default(), own_ips).ok_or_else(|| {
            io::Error::other(format!(
                "cannot find the address {text:?}: give --udp-address the name or IP address at \
                 which players reach this machine, and a port if it is not that of --listen."
            ))
        })
    }

    /// IPv4 is preferred, since more clients have it. A machine's own name often leads to loopback
    /// there, by `/etc/hosts`, and to its public address everywhere else.
    fn choose(
        text: &str,
        found: Vec<SocketAddr>,
        own_ips: impl Iterator<Item = IpAddr>,
    ) -> Option<Self> {
        let best = found
            .into_iter()
            .map(|it| SocketAddr::new(it.ip().to_canonical(), it.port()))
            .filter(|it| is_one_machine(it.ip()) && it.port() > 0)
            .min_by_key(|it| (it.ip().is_loopback(), it.is_ipv6()))?;
        if !best.ip().is_loopback() || !is_machine_name(text) {
            return Some(Self::Address(best));
        }
        tracing::warn!(
            "{text} leads to {} on this machine, which no player can reach, so that is not offered. \
             To choose the address for UDP, give --udp-address an IP address",
            best.ip()
        );
        let public = own_ips
            .filter(|&ip| is_public(ip))
            .min_by_key(IpAddr::is_ipv6);
        Some(match public {
            Some(ip) => Self::Address(SocketAddr::new(ip, best.port())),
            None => Self::Port(best.port()),
        })
    }
}

/// Whether it is a host name other than `localhost`. If such a name resolves to loopback, that is
/// not what the operator meant.
fn is_machine_name(text: &str) -> bool {
    let host = text.split(':').next().unwrap_or(text);
    !text.starts_with('[')
        && text.parse::<IpAddr>().is_err()
        && host.parse::<IpAddr>().is_err()
        && !host.eq_ignore_ascii_case("localhost")
}

/// An IPv6 link-local address isn't one, since it means nothing without the sender's interface.
fn is_one_machine(ip: IpAddr) -> bool {
    let is_special = match ip {
        IpAddr::V4(ip) => ip.is_broadcast(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    !is_special && !ip.is_unspecified() && !ip.is_multicast()
}

fn is_public(ip: IpAddr) -> bool {
    let is_private = match ip {
        // 100.64.0.0/10 is for carriers' NAT, and some VPNs use it.
        IpAddr::V4(ip) => {
            ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
        }
        IpAddr::V6(ip) => ip.is_unique_local(),
    };
    is_one_machine(ip) && !is_private && !ip.is_loopback()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRIVATE_IPS: [&str; 6] = [
        "127.0.0.1",
        "10.0.0.5",
        "100.64.0.1",
        "169.254.0.1",
        "fd00::1",
        "fe80::1",
    ];

    fn choose(text: &str, found: &[&str], public_ips: &[&str]) -> Option<Given> {
        let found = found
            .iter()
            .map(|ip| SocketAddr::new(ip.parse().unwrap(), 3478));
        let own_ips = PRIVATE_IPS.iter().chain(public_ips);
        Given::choose(text, found.collect(), own_ips.map(|ip| ip.parse().unwrap()))
    }

    fn at(ip: &str) -> Option<Given> {
        Some(Given::Address(SocketAddr::new(ip.parse().unwrap(), 3478)))
    }

    #[test]
    fn a_name_that_leads_to_loopback_stands_for_another_of_the_machines_addresses() {
        let (name, v4, v6) = ("play.example.org:3478", "192.0.2.1", "2001:db8::1");

        assert_eq!(choose(name, &["127.0.1.1", v6], &[v4]), at(v6));
        assert_eq!(choose(name, &["127.0.1.1"], &[v6, v4]), at(v4));
        assert_eq!(choose(name, &["::ffff:127.0.1.1"], &[v6]), at(v6));
        assert_eq!(choose(name, &["::1"], &[]), Some(Given::Port(3478)));
    }

    #[test]
    fn loopback_is_taken_when_it_is_asked_for() {
        for text in [
            "127.0.0.1",
            "127.0.0.1:3478",
            "::1",
            "[::1]:3478",
            "localhost:3478",
        ] {
            assert_eq!(choose(text, &["::1"], &["192.0.2.1"]), at("::1"), "{text}");
        }
    }

    #[test]
    fn an_address_that_is_no_one_machines_is_refused() {
        for ip in ["0.0.0.0", "::", "224.0.0.1", "255.255.255.255", "fe80::1"] {
            assert_eq!(choose(ip, &[ip], &["192.0.2.1"]), None, "{ip}");
        }
    }
}
