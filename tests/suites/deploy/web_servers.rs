//! The page behind the web servers in the manual, and a match on a cluster.

use std::{fs, process::Command, time::Duration};

use parlor_tests::{
    Party, Player, Redis, Relay, WebServer, sample_game, wait_for, wait_for_agreement, workspace,
};

use crate::json_from;

/// How long the relay keeps an idle HTTP connection.
const RELAY_KEEP_ALIVE: Duration = Duration::from_secs(75);

fn in_lobby<const N: usize>(relay: &Relay, url: &str) -> Party {
    Party::in_lobby("Bomber", [(); N].map(|()| Player::at(relay, url.into())))
}

#[test]
fn behind_nginx_and_caddy_everything_works_over_tls_under_a_sub_path() {
    // The game comes from an operator's folder, under the name of one that is left out.
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.parlor"), sample_game("Bomber")).unwrap();
    let games = [
        "--without-games=all",
        "--games",
        folder.path().to_str().unwrap(),
    ];
    let relay = Relay::with_flags(&[&Relay::BEHIND_A_PROXY[..], &games].concat());
    for server in [WebServer::nginx(&relay), WebServer::caddy(&relay)] {
        let party = in_lobby::<2>(&relay, &format!("{}/play", server.origin()));
        let (ann, bob) = (&party.players[0], &party.players[1]);
        ann.wait_for_text(&format!("{}/play/#{}", server.origin(), party.code));

        party.start_with_bots(0);
        // A hidden tab runs on the Worker.
        bob.hide();
        wait_for_agreement(&party.everyone());

        let requests =
            bob.run("return performance.getEntriesByType('resource').map((it) => it.name).join()");
        assert!(
            !requests.as_str().unwrap().contains("/http/"),
            "it fell back: {requests}"
        );
        assert_eq!([ann.console(), bob.console()], [[""; 0]; 2]);
    }
}

/// By default Caddy keeps them for two minutes, and a request on one that is closing gets 502.
#[test]
fn caddy_drops_its_idle_connections_before_the_relay_does() {
    for file in ["Caddyfile", "compose/Caddyfile"] {
        let mut caddy = Command::new("caddy");
        caddy
            .args(["adapt", "--config", file])
            .env("DOMAIN", "example.org");

        let config = json_from(caddy.current_dir(workspace().join("docs/deploy"))).to_string();

        let (_, rest) = config.split_once(r#""idle_timeout":"#).expect(file);
        let nanos = rest.split([',', '}']).next().unwrap().parse().unwrap();
        assert!(Duration::from_nanos(nanos) < RELAY_KEEP_ALIVE, "{file}");
    }
}

#[test]
fn a_match_behind_nginx_outlives_the_node_that_owns_it_and_then_an_upgrade() {
    let redis = Redis::start();
    let mut nodes = redis.cluster(&Relay::BEHIND_A_PROXY);
    let nginx = WebServer::balancer(&nodes);
    let party = in_lobby::<3>(&nodes[0], &format!("{}/", nginx.origin()));
    party.start_with_bots(0);
    wait_for_agreement(&party.everyone());
    let before = party.players[0].status();

    let mut alive = vec![0, 1, 2];
    for signal in ["KILL", "TERM"] {
        let owns = |node: &usize| nodes[*node].has_members();
        let owner = alive.remove(wait_for("an owner", || alive.iter().position(owns)));
        nodes[owner].signal(signal);
        nodes[owner].exit_status();

        wait_for_agreement(&party.everyone());
    }
    // An upgrade: no node is left, and then all start again.
    nodes[alive[0]].signal("TERM");
    nodes[alive[0]].exit_status();
    nodes.iter_mut().for_each(Relay::restart);
    wait_for_agreement(&party.everyone());

    let after = party.players[0].status();
    assert_eq!(
        (after.room, after.leader, after.members.len()),
        (before.room, before.leader, 3)
    );
    assert!(after.confirmed_tick > before.confirmed_tick);
}
