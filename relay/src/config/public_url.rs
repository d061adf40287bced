//! The URL that invitations name: the one in `--public-url`, or a guess at the one that phones on
//! the same network reach. The guess is read from the machine's interfaces; nothing is sent for it.

use std::io::{IsTerminal, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcodegen::{QrCode, QrCodeEcc, QrSegment};

/// Interfaces of containers, virtual machines and VPNs, which a friend's phone is not on.
const VIRTUAL: [&str; 12] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "lxc",
    "podman",
    "tun",
    "utun",
    "vEthernet",
    "virbr",
    "vmnet",
    "wg",
];
/// Black on bright white, so that the code scans whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const RESET: &str = "\x1b[0m";
/// The blank border that the QR standard asks for, in modules.
const QUIET_ZONE: i32 = 4;

pub(crate) struct PublicUrl {
    pub(crate) url: String,
    /// It may be the address of a container or a virtual machine, which no phone reaches.
    pub(crate) is_doubtful: bool,
}

impl PublicUrl {
    pub(crate) fn given(url: String) -> Self {
        let is_doubtful = false;
        Self { url, is_doubtful }
    }

    /// None if the relay listens on loopback alone, or the machine is on no network.
    pub(crate) fn guess(listening: SocketAddr) -> Option<Self> {
        let address = lan_address(listening).filter(|address| !address.ip().is_loopback())?;
        Some(Self {
            url: format!("http://{address}/"),
            is_doubtful: address != listening && !is_home_network(address.ip()),
        })
    }
}

/// The bound address, or the likeliest if that is every interface.
pub(crate) fn lan_address(listening: SocketAddr) -> Option<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Some(listening);
    }
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let ip = best_lan_ip(interfaces.iter().map(|each| (&*each.name, each.ip())))?;
    Some((ip, listening.port()).into())
}

/// What the relay prints once it is listening.
pub(crate) fn startup_message(
    listening: SocketAddr,
    public: Option<PublicUrl>,
    metrics: Option<SocketAddr>,
) -> String {
    let mut text = format!("Parlor is listening on http://{listening}\n");
    if let Some(PublicUrl { url, is_doubtful }) = public {
        text += &format!("For your friends: {url}\n");
        if stdout().is_terminal() {
            text += &qr_code(&url);
        }
        if is_doubtful {
            text += "That is a guess, and in Docker, WSL or a virtual machine it is probably wrong. \
                     Give the right address with --public-url.\n";
        }
    }
    if listening.ip().is_unspecified() {
        let port = listening.port();
        text += &format!("On this computer: http://localhost:{port}/\n");
    }
    if let Some(address) = metrics {
        text += &format!("Metrics: http://{address}/metrics\n");
    }
    text
}

fn best_lan_ip<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Ipv4Addr> {
    let usable = interfaces.filter_map(|(name, ip)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some((name, ip)),
        _ => None,
    });
    let best = usable.min_by_key(|(name, ip)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        (is_virtual, !ip.is_private())
    });
    best.map(|(_, ip)| ip)
}

/// The ranges that home routers hand out. Containers and virtual machines default to others.
fn is_home_network(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [192, 168, ..] | [10, 0, 0 | 1, _]))
}

/// Draws two rows of modules on each line of text, so that they are about square.
fn qr_code(url: &str) -> String {
    // After its scheme, an IPv4 URL fits the denser alphanumeric mode, and so a smaller code.
    let (scheme, rest) = url.split_at(url.find(':').unwrap_or(0));
    let segments = [scheme, rest].map(QrSegment::make_segments).concat();
    let Ok(code) = QrCode::encode_segments(&segments, QrCodeEcc::Medium) else {
        return String::new();
    };
    let span = -QUIET_ZONE..code.size() + QUIET_ZONE;
    let line = |y| {
        let block = |x| match (code.get_module(x, y), code.get_module(x, y + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        let blocks: String = span.clone().map(block).collect();
        format!("{BLACK_ON_WHITE}{blocks}{RESET}\n")
    };
    span.clone().step_by(2).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(interfaces: &[(&str, &str)]) -> Option<String> {
        let parsed = interfaces.iter().map(|&(n, ip)| (n, ip.parse().unwrap()));
        best_lan_ip(parsed).map(|ip| ip.to_string())
    }

    #[test]
    fn a_laptop_offers_its_wifi_rather_than_docker_or_a_vpn() {
        let laptop = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("tun0", "10.8.0.2"),
            ("eth0", "169.254.3.4"),
            ("wlan0", "fe80::1"),
            ("wlan0", "192.168.1.20"),
        ];
        assert_eq!(pick(&laptop).as_deref(), Some("192.168.1.20"));
        assert_eq!(pick(&laptop[..1]), None);
    }

    #[test]
    fn the_qr_code_of_the_longest_lan_url_is_25_modules_wide_in_a_blank_border() {
        let text = qr_code("http://192.168.100.200:65535/");
        let text = text.replace(BLACK_ON_WHITE, "").replace(RESET, "");
        println!("{text}");
        let lines = Vec::from_iter(text.lines());
        assert_eq!(lines.len(), 17);
        assert!(lines.iter().all(|line| line.chars().count() == 33));
        assert!(
            lines[..2]
                .iter()
                .chain(&lines[15..])
                .all(|line| line.trim().is_empty())
        );
        assert!(lines[2].starts_with("    █▀▀▀▀▀█ ") && lines[2].ends_with(" █▀▀▀▀▀█    "));
    }

    #[test]
    fn a_relay_on_loopback_has_no_lan_url_and_a_bound_address_is_no_guess() {
        assert!(PublicUrl::guess("127.0.0.1:8080".parse().unwrap()).is_none());
        let bound = PublicUrl::guess("192.0.2.7:81".parse().unwrap()).unwrap();
        assert_eq!(
            (&*bound.url, bound.is_doubtful),
            ("http://192.0.2.7:81/", false)
        );
    }

    #[test]
    fn the_default_networks_of_docker_wsl_podman_and_virtualbox_are_doubted() {
        let is_home = |ip: &str| is_home_network(ip.parse().unwrap());
        let virtual_ips = ["172.17.0.2", "172.29.160.5", "10.88.0.4", "10.0.2.15"];
        assert_eq!(virtual_ips.map(is_home), [false; 4]);
        assert_eq!(["192.168.1.20", "10.0.0.7"].map(is_home), [true; 2]);

        let guess = PublicUrl {
            url: "http://172.17.0.2:80/".into(),
            is_doubtful: true,
        };
        let message = startup_message("0.0.0.0:80".parse().unwrap(), Some(guess), None);
        assert!(message.contains("--public-url"), "{message}");
    }
}
