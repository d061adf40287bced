//! Works out a request's client from the TCP peer and from trusted proxies' headers.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use parlor_rooms::Address;
use warp::http::header::{HOST, ORIGIN, REFERER};
use warp::http::{HeaderMap, HeaderValue, Request, Uri, Version};

use crate::system::log::warn_throttled;

const FORWARDED_FOR: &str = "x-forwarded-for";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClientInfo {
    /// The IP address that limits are counted against. None for this machine or another node asking
    /// on its own behalf, which is exempt.
    pub(crate) address: Option<Address>,
    /// A browser on this machine, showing a page from `localhost`, with no proxy between.
    pub(crate) is_local: bool,
}

/// The other end of a TCP connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    ip: IpAddr,
    /// This machine, or another node, which has counted its own clients.
    is_ours: bool,
}

impl Peer {
    pub(crate) fn new(ip: IpAddr, is_node: bool) -> Self {
        let ip = ip.to_canonical();
        let is_ours = is_node || ip.is_loopback();
        Self { ip, is_ours }
    }

    /// The address that its connection counts against until it sends a request. None for a proxy,
    /// which connects on behalf of many clients.
    pub(crate) fn address(self, proxies: &[IpNet]) -> Option<Address> {
        (!self.is_ours && !is_trusted(self.ip, proxies)).then(|| self.ip.into())
    }
}

impl ClientInfo {
    pub(crate) fn of<B>(request: &Request<B>, peer: Peer, proxies: &[IpNet]) -> Self {
        let (ip, forwarded) = (peer.ip, request.headers().contains_key(FORWARDED_FOR));
        let exempt = peer.is_ours && !forwarded;
        match (is_trusted(ip, proxies), forwarded) {
            (false, _) if !exempt && has_proxy_header(request.headers()) => warn_throttled!(
                "requests come through a proxy that is not trusted, so all its visitors share the \
                 limits of one address: if it is yours, add --trusted-proxy {ip}"
            ),
            (true, false) if has_proxy_header(request.headers()) => warn_throttled!(
                "the proxy at {ip} sends no X-Forwarded-For, so its visitors can't be told apart"
            ),
            _ => {}
        }
        let is_here = exempt && ip.is_loopback() && !is_trusted(ip, proxies);
        Self {
            address: (!exempt).then(|| client_ip(request, ip, proxies).into()),
            is_local: is_here && looks_direct(request),
        }
    }
}

fn is_trusted(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|network| network.contains(&ip))
}

/// Each proxy appends the address of its own peer, so the list is read from its end, for
/// as long as the writer is trusted. The rest is whatever the client made up.
fn client_ip<B>(request: &Request<B>, peer: IpAddr, proxies: &[IpNet]) -> IpAddr {
    let lines = request.headers().get_all(FORWARDED_FOR).iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = peer;
    while is_trusted(client, proxies)
        && let Some(hop) = hops.next().and_then(parse_hop)
    {
        client = hop.to_canonical();
    }
    client
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse().ok().map(|address: SocketAddr| address.ip());
    hop.parse().ok().or_else(with_port)
}

pub(crate) fn has_proxy_header(headers: &HeaderMap) -> bool {
    let mut names = headers.keys().map(|name| name.as_str());
    names.any(|name| {
        name.starts_with("x-forwarded-") || matches!(name, "forwarded" | "via" | "x-real-ip")
    })
}

/// A bare reverse proxy adds no header and rewrites `Host` to loopback. The page's own address in
/// `Referer` still reveals the proxy, as does nginx's HTTP/1.0.
fn looks_direct<B>(request: &Request<B>) -> bool {
    let headers = request.headers();
    let mut pages = [ORIGIN, REFERER].into_iter().flat_map(|h| headers.get(h));
    !has_proxy_header(headers)
        && request.version() == Version::HTTP_11
        && headers.get(HOST).is_some_and(names_loopback)
        && pages.all(names_loopback)
}

fn names_loopback(value: &HeaderValue) -> bool {
    let uri = Uri::try_from(value.as_bytes()).unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_here = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(is_here)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODE: &str = "192.0.2.50";

    fn client_info(peer: &str, headers: &[(&str, &str)]) -> ClientInfo {
        let request = headers.iter().fold(Request::get("/"), |request, &(k, v)| {
            request.header(k, v.as_bytes())
        });
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        let peer = Peer::new(peer.parse().unwrap(), peer == NODE);
        ClientInfo::of(&request.body(()).unwrap(), peer, &proxies)
    }

    fn address(ip: &str) -> Option<Address> {
        Some(ip.parse::<IpAddr>().unwrap().into())
    }

    #[test]
    fn forwarded_addresses_count_only_as_far_as_trusted_proxies_wrote_them() {
        for (peer, lines, client) in [
            ("192.0.2.1", &["198.51.100.9"][..], "192.0.2.1"),
            ("127.0.0.1", &["198.51.100.9"], "127.0.0.1"),
            ("10.0.0.1", &["203.0.113.5, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["10.9.9.9,192.0.2.1, 10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["203.0.113.5", "192.0.2.1:5555"], "192.0.2.1"),
            ("10.0.0.1", &["é, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["192.0.2.1, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["127.0.0.1"], "127.0.0.1"),
            ("::ffff:10.0.0.1", &["[2001:db8::1]:80"], "2001:db8::ffff"),
        ] {
            let headers: Vec<_> = lines.iter().map(|&line| (FORWARDED_FOR, line)).collect();
            assert_eq!(
                client_info(peer, &headers).address,
                address(client),
                "{lines:?}"
            );
        }
        assert_eq!(client_info("::1", &[]).address, None);
        assert_eq!(client_info(NODE, &[]).address, None);
    }

    #[test]
    fn only_this_machines_own_browser_is_local() {
        let host = ("host", "localhost:8080");
        assert!(client_info("127.0.0.1", &[host, ("referer", "http://localhost:8080/")]).is_local);
        assert!(client_info("::1", &[("host", "[::1]:8080")]).is_local);

        assert!(!client_info("192.0.2.1", &[host]).is_local);
        assert!(!client_info(NODE, &[host]).is_local);
        assert!(!client_info("127.0.0.1", &[("host", "localhost.example.org")]).is_local);
        assert!(!client_info("127.0.0.1", &[]).is_local);
        for sign_of_a_proxy in [
            (FORWARDED_FOR, "127.0.0.1"),
            ("x-forwarded-proto", "https"),
            ("forwarded", "for=192.0.2.1"),
            ("referer", "https://example.org/"),
        ] {
            assert!(!client_info("127.0.0.1", &[host, sign_of_a_proxy]).is_local);
        }
    }
}
