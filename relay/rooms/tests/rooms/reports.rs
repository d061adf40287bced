//! Guests' reports on their host.

use parlor_rooms::ConnectionId;
use parlor_wire::{Fitness, HostCost, ToClient, ToRelay};

use crate::Harness;

/// The first hosts, and has done for longer than a lease.
fn three() -> (Harness, [ConnectionId; 3]) {
    let mut relay = Harness::new();
    let members = [1, 2, 3].map(|person| relay.join_or_create(person, "ROOM"));
    relay.run_for(1000, &members);
    (relay, members)
}

fn epoch(relay: &mut Harness, member: ConnectionId) -> u64 {
    let epoch = relay.last(member, |message| match message {
        ToClient::Host { epoch, .. } => Some(*epoch),
        _ => None,
    });
    epoch.unwrap_or(1)
}

fn report(relay: &mut Harness, from: ConnectionId, working: bool) {
    let epoch = epoch(relay, from);
    relay.send(from, ToRelay::Report { epoch, working });
}

#[test]
fn a_host_goes_only_when_more_live_guests_report_against_it_than_for_it() {
    let (mut relay, [ann, bob, cy]) = three();
    report(&mut relay, bob, true);
    report(&mut relay, cy, false);

    relay.run_for(5000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 1);
    relay.run_for(800, &[ann, cy]);
    assert_eq!(epoch(&mut relay, cy), 2);
}

#[test]
fn a_new_host_has_a_lease_to_be_vouched_for_and_old_reports_do_not_count() {
    let (mut relay, [ann, bob, cy]) = three();
    report(&mut relay, cy, false);

    report(&mut relay, cy, false);
    relay.run_for(700, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 2);

    report(&mut relay, cy, true);
    let (epoch_before, working) = (1, false);
    relay.send(
        cy,
        ToRelay::Report {
            epoch: epoch_before,
            working,
        },
    );
    relay.run_for(5000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 2);
}

#[test]
fn a_deposed_host_is_passed_over_for_twice_as_long_each_time_even_if_it_reconnects() {
    let (mut relay, [_, bob, cy]) = three();
    for (bar_ms, deposed) in [(10_000, 2), (20_000, 4)] {
        report(&mut relay, cy, false);
        let ann = relay.join(1, "ROOM");
        relay.send(ann, ToRelay::Fitness(Fitness::Visible));

        relay.run_for(bar_ms - 50, &[ann, bob, cy]);
        assert_eq!(epoch(&mut relay, cy), deposed);
        relay.run_for(50, &[ann, bob, cy]);
        assert_eq!(epoch(&mut relay, cy), deposed + 1);
        relay.run_for(1000, &[ann, bob, cy]);
    }
}

#[test]
fn a_host_that_resigns_goes_at_once_whoever_vouches_for_it() {
    let (mut relay, [ann, bob, _]) = three();
    report(&mut relay, bob, true);

    report(&mut relay, ann, false);

    assert_eq!(epoch(&mut relay, bob), 2);
}

#[test]
fn a_low_cost_takes_the_role_only_from_a_host_that_states_one_and_never_after_a_deposal() {
    let (mut relay, [ann, bob, cy]) = three();
    let cost = |ms| {
        ToRelay::HostCost(HostCost {
            ms,
            in_round: false,
        })
    };
    relay.send(bob, cost(0));
    relay.run_for(5000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 1);

    relay.send(ann, cost(100));
    relay.run_for(1000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 2);

    relay.send(bob, cost(9999));
    relay.run_for(1000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 2, "a term is at least five seconds");

    relay.send(bob, cost(0));
    report(&mut relay, cy, false);
    relay.run_for(30_000, &[ann, bob, cy]);
    assert_eq!(epoch(&mut relay, cy), 3);
}
