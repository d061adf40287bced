//! `--udp-address NAME`, as the web servers' files advise, where cloud-init has written the
//! machine's own name into `/etc/hosts`.

use parlor_tests::{Client, Relay};

use crate::machine::Machine;

#[test]
fn players_are_offered_the_machines_public_address_or_none_and_never_loopback() {
    Machine::run(|machine| {
        machine.set_hosts("127.0.0.1 localhost\n127.0.1.1 play.example.org play\n");
        let start = || {
            let flags = ["--udp-address", "play.example.org:3478"];
            let relay = Relay::with_flags(&[&Relay::BEHIND_A_PROXY[..], &flags].concat());
            let visitor = [("x-forwarded-for", "198.51.100.9")];
            let client = Client::with_headers(relay.address(), &visitor).unwrap();
            let offer = client.ask_for_udp().map(|address| address.to_string());
            (offer, relay.wait_for_output("offering"))
        };

        machine.add_address("10.0.0.5");
        let (offer, log) = start();
        assert_eq!(offer, None);
        assert!(log.contains("leads to 127.0.1.1") && log.contains("offering no UDP"));

        machine.add_address("192.0.2.1");
        let (offer, log) = start();
        assert_eq!(offer.as_deref(), Some("192.0.2.1:3478"));
        assert!(log.contains("offering UDP at 192.0.2.1:3478"));
    });
}
