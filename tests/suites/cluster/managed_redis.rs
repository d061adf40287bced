//! Redis as a provider runs it: with TLS, an ACL or replicas. Each error names its cause.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::thread;

use parlor_tests::{HelloBuilder, Process, Redis, Relay, free_port, wait_for};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;

use crate::{join_room, public_codes};

/// Expects the relay to stop with this cause, and not to show the password, which has "sesame" in it.
#[track_caller]
fn assert_refused(url: &str, ca_file: Option<&str>, cause: &str) {
    let mut command = Command::new(Relay::binary());
    command.args(["--listen", "127.0.0.1:0", "--log-level", "trace"]);
    command.env("PARLOR_REDIS", url);
    command.envs(ca_file.map(|file| ("SSL_CERT_FILE", file)));
    let (mut output, writer) = std::io::pipe().unwrap();
    let Process(relay) = &mut Process::start(command.stdout(Stdio::piped()).stderr(writer));
    drop(command);

    let status = wait_for(&format!("an exit over {cause:?}"), || {
        relay.try_wait().unwrap()
    });
    let mut said = String::new();
    output.read_to_string(&mut said).unwrap();
    let printed = relay.stdout.take().unwrap().read(&mut [0]).unwrap();
    assert!(!status.success() && printed == 0, "{url}");
    assert!(said.contains("--redis") && said.contains(cause), "{said}");
    assert!(!said.contains("sesame"), "{said}");
}

/// Opens, lists and finds a room.
#[track_caller]
fn assert_works(node: &Relay) {
    let (mut ann, welcome) = join_room(node, &HelloBuilder::quick(0, 4));
    let (mut bob, _) = join_room(node, &HelloBuilder::quick(1, 4));
    ann.assert_exchanges_data_with(&mut bob);
    join_room(node, &HelloBuilder::reopen(2, "NAMED".parse().unwrap()));
    assert_eq!(public_codes(node), [welcome.room.as_str()]);
}

/// A Redis with a second port for TLS, whose certificate is for `localhost` and from a private CA.
struct TlsRedis {
    redis: Redis,
    port: u16,
    ca_file: String,
    _folder: TempDir,
}

impl TlsRedis {
    fn start(flags: &[&str]) -> Self {
        let mut ca = CertificateParams::default();
        ca.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        ca.distinguished_name.push(DnType::CommonName, "Test CA");
        let ca = CertifiedIssuer::self_signed(ca, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let server = CertificateParams::new(["localhost".into()]).unwrap();
        let server = server.signed_by(&key, &ca).unwrap();

        let folder = TempDir::new().unwrap();
        let write = |name: &str, pem: String| {
            let path = folder.path().join(name);
            fs::write(&path, pem).unwrap();
            path.display().to_string()
        };
        let (ca_file, port) = (write("ca.pem", ca.pem()), free_port());
        let tls = [
            ["--tls-port", &port.to_string()],
            ["--tls-ca-cert-file", &ca_file],
            ["--tls-cert-file", &write("server.pem", server.pem())],
            ["--tls-key-file", &write("key.pem", key.serialize_pem())],
        ];
        let redis = Redis::with_flags(&[tls.as_flattened(), flags].concat());
        Self {
            redis,
            port,
            ca_file,
            _folder: folder,
        }
    }
}

fn url(scheme: &str, host: &str, port: u16) -> String {
    format!("{scheme}://:open%40sesame@{host}:{port}")
}

/// The rules of the `ACL SETUSER` command in the manual.
fn acl_in_the_manual() -> Vec<&'static str> {
    let (_, rules) = include_str!("../../../docs/cluster.md")
        .split_once("'>PASSWORD'")
        .unwrap();
    let rules = rules.split("```").next().unwrap().split_whitespace();
    rules
        .filter(|&it| it != "\\")
        .map(|it| it.trim_matches('\''))
        .collect()
}

/// Returns the user's URL.
fn set_user(redis: &Redis, rules: &[&str]) -> String {
    let start = ["ACL", "SETUSER", "parlor", "reset", "on", ">sesame"];
    assert_eq!(redis.query(&[&start, rules].concat()), "OK");
    format!("redis://parlor:sesame@127.0.0.1:{}", redis.port())
}

#[test]
fn a_node_uses_tls_with_a_private_ca_and_reconnects() {
    let mut tls = TlsRedis::start(&["--tls-auth-clients", "no"]);
    let trust = format!("SSL_CERT_FILE={}", tls.ca_file);

    let node = Relay::with_wrapper(
        &[&trust],
        &["--redis", &url("rediss", "localhost", tls.port)],
    );

    assert_works(&node);
    tls.redis.restart();
    node.wait_for_output("Redis is back");
}

#[test]
fn each_mistake_with_tls_is_named() {
    let tls = TlsRedis::start(&[]);
    let (right, ca) = (url("rediss", "localhost", tls.port), Some(&*tls.ca_file));
    let absent = format!("{}.absent", tls.ca_file);

    assert_refused(&right, None, "certificate is not trusted");
    assert_refused(&right, Some(&absent), "certificates cannot be read");
    assert_refused(&right, ca, "wants a client certificate");
    assert_refused(
        &url("rediss", "127.0.0.1", tls.port),
        ca,
        "not valid for name",
    );
    assert_refused(
        &url("redis", "localhost", tls.port),
        None,
        "That port speaks TLS",
    );
    assert_refused(
        &url("rediss", "localhost", tls.redis.port()),
        ca,
        "That port has no TLS",
    );
}

#[test]
fn a_wrong_url_or_password_is_named() {
    let redis = Redis::start();
    let (right, port) = (redis.url(), redis.port());

    assert_refused(&right.replace("open", "shut"), None, "password is wrong");
    assert_refused(
        &format!("redis://127.0.0.1:{port}"),
        None,
        "wants a password",
    );
    assert_refused(&url("redis", "127.0.0.1", free_port()), None, "refused");
    assert_refused("redis://:sesame/@127.0.0.1", None, "percent-encoded");
    assert_refused("sesame@127.0.0.1:6379", None, "redis://HOST:6379");
    redis.query(&["ACL", "SETUSER", "default", "nopass"]);
    assert_refused(&right, None, "It has no password");
}

#[test]
fn the_password_is_not_shown_by_help_or_when_the_server_repeats_it() {
    let mut help = Command::new(Relay::binary());
    help.env("PARLOR_REDIS", "redis://:sesame@127.0.0.1")
        .arg("--help");
    let help = String::from_utf8(help.output().unwrap().stdout).unwrap();
    assert!(help.contains("PARLOR_REDIS") && !help.contains("sesame"));

    for (reply, cause) in [
        (
            "-ERR unknown command 'AUTH', with args beginning with: 'open@sesame'\r\n",
            "disabled",
        ),
        ("open@sesame\r\n", "not Redis"),
    ] {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = server.local_addr().unwrap().port();
        thread::spawn(move || {
            let (mut stream, _) = server.accept().unwrap();
            drop(server);
            while stream.read(&mut [0; 1024]).is_ok_and(|bytes| bytes > 0) {
                let _ = stream.write_all(reply.repeat(3).as_bytes());
            }
        });
        assert_refused(&url("redis", "127.0.0.1", port), None, cause);
    }
}

#[test]
fn the_acl_in_the_manual_is_enough() {
    let redis = Redis::start();
    let rules = acl_in_the_manual();
    let mut node = Relay::with_flags(&["--redis", &set_user(&redis, &rules)]);

    assert_works(&node);
    node.signal("TERM");
    node.exit_status();

    assert_eq!(redis.query(&["KEYS", "*"]), "parlor:clock");
    // That covers the rare paths too.
    let script = include_str!("../../../relay/src/cluster/registry.lua");
    for call in script.split("redis.call('").skip(1) {
        let rule = format!("+{}", call.split('\'').next().unwrap().to_lowercase());
        assert!(rules.contains(&&*rule), "the manual lacks {rule}");
    }
}

#[test]
fn without_any_one_rule_of_that_acl_the_start_fails_and_names_it() {
    let redis = Redis::start();
    let rules = acl_in_the_manual();

    for &rule in &rules {
        let rest = Vec::from_iter(rules.iter().copied().filter(|&it| it != rule));
        let cause = match rule.strip_prefix('+') {
            // Redis 6 names no subcommand.
            Some("script|load") => "'script".into(),
            Some(command) => format!("'{command}'"),
            None => "permissions to access".into(),
        };
        assert_refused(&set_user(&redis, &rest), None, &cause);
    }
}

#[test]
fn a_running_node_names_a_command_that_is_taken_from_it_and_then_a_failover() {
    let redis = Redis::start();
    let node = Relay::with_flags(&["--redis", &set_user(&redis, &acl_in_the_manual())]);

    redis.query(&["ACL", "SETUSER", "parlor", "-time"]);
    assert!(
        node.wait_for_output("'time'")
            .contains("ACL lacks a command")
    );

    redis.query(&["REPLICAOF", "127.0.0.1", &free_port().to_string()]);
    redis.query(&["ACL", "SETUSER", "parlor", "+time"]);
    node.wait_for_output("read-only replica");
    assert_refused(&redis.url(), None, "read-only replica");

    redis.query(&["REPLICAOF", "NO", "ONE"]);
    assert!(!node.wait_for_output("Redis is back").contains("sesame"));
}
