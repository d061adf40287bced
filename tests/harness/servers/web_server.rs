//! nginx and Caddy, each with a configuration from `docs/deploy`. Only its addresses and its
//! certificate are changed.

use std::{
    fs,
    net::TcpStream,
    path::PathBuf,
    process::{Command, Stdio},
};

use crate::{
    Relay, free_port,
    process::{Process, output_folder},
    wait_for, workspace,
};

/// A running web server, with TLS.
pub struct WebServer {
    port: u16,
    _process: Process,
}

impl WebServer {
    /// nginx with `docs/deploy/nginx.conf`.
    pub fn nginx(relay: &Relay) -> Self {
        Self::nginx_with("nginx.conf", &[("127.0.0.1:8080", relay)])
    }

    /// nginx with `docs/deploy/nginx-cluster.conf`.
    pub fn balancer([a, b, c]: &[Relay; 3]) -> Self {
        let nodes = [
            ("10.0.0.1:8080", a),
            ("10.0.0.2:8080", b),
            ("10.0.0.3:8080", c),
        ];
        Self::nginx_with("nginx-cluster.conf", &nodes)
    }

    fn nginx_with(name: &str, relays: &[(&str, &Relay)]) -> Self {
        let (port, folder) = prepare();
        let site = read(name, relays)
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace(
                "/etc/ssl/example.org",
                &format!("{}/site", folder.display()),
            );
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        // Started by root, nginx would look for a group `nobody`. Anyone else stays who they are.
        let whole = format!(
            "daemon off; master_process off; user root; pid pid; events {{}} \
             http {{ access_log off; {temporary}\n{site}\n}}"
        );
        fs::write(folder.join("nginx.conf"), whole).unwrap();
        let mut nginx = Command::new("nginx");
        nginx
            .args(["-e", "log", "-c", "nginx.conf", "-p"])
            .arg(&folder);
        Self::start(port, &mut nginx)
    }

    /// Caddy with `docs/deploy/Caddyfile`.
    pub fn caddy(relay: &Relay) -> Self {
        let site = read("Caddyfile", &[("127.0.0.1:8080", relay)]);
        Self::caddy_with(&site, "example.org")
    }

    /// Caddy with `docs/deploy/compose/Caddyfile`.
    pub fn compose_caddy(relay: &Relay) -> Self {
        let site = read("compose/Caddyfile", &[("parlor:8080", relay)]);
        Self::caddy_with(&site, "{$DOMAIN}")
    }

    fn caddy_with(site: &str, domain: &str) -> Self {
        let (port, folder) = prepare();
        let site = site.replace(
            &format!("{domain} {{"),
            &format!("parlor.test:{port} {{\nbind 127.0.0.1\ntls site.pem site.key"),
        );
        let offline = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n";
        fs::write(folder.join("Caddyfile"), [offline, &site].concat()).unwrap();
        let mut caddy = Command::new("caddy");
        caddy.arg("run").current_dir(&folder).stderr(Stdio::null());
        caddy.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, &folder)));
        Self::start(port, &mut caddy)
    }

    /// Its URL under a made-up name, with no path.
    pub fn origin(&self) -> String {
        format!("https://parlor.test:{}", self.port)
    }

    fn start(port: u16, command: &mut Command) -> Self {
        let _process = Process::start(command);
        wait_for("the web server", || {
            TcpStream::connect(("127.0.0.1", port)).ok()
        });
        Self { port, _process }
    }
}

fn read(name: &str, relays: &[(&str, &Relay)]) -> String {
    let text = fs::read_to_string(workspace().join("docs/deploy").join(name)).unwrap();
    relays.iter().fold(text, |text, (documented, relay)| {
        assert!(text.contains(documented), "{name} has no {documented}");
        text.replace(documented, &relay.address().to_string())
    })
}

/// A port, and a folder with a self-signed certificate.
fn prepare() -> (u16, PathBuf) {
    let port = free_port();
    let folder = output_folder(&format!("web-servers/{port}"));
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey rsa:2048 -nodes -subj /CN=parlor.test".split(' '));
    openssl.args(["-addext", "subjectAltName=DNS:parlor.test"]);
    openssl.args(["-keyout", "site.key", "-out", "site.pem"]);
    let made = openssl.current_dir(&folder).output().unwrap();
    assert!(made.status.success(), "{made:?}");
    (port, folder)
}
