//! The default limits for one IP address. Each scales with the matching limit for the whole relay.

use parlor_rooms::Limits;

pub(crate) const DEFAULT_CONNECTIONS: usize = 10_000;
const DEFAULT_ADDRESS_CONNECTIONS: usize = 1_000;

/// The minimums are enough for a family: a full game of eight, all reconnecting at once.
const FAMILY_CONNECTIONS: usize = 16;
const FAMILY_PLACES: usize = 2 * FAMILY_CONNECTIONS;
const FAMILY_ROOMS: usize = 4;
/// The minimum for new rooms, and for rooms that are reopened after a restart.
const FAMILY_OPENINGS: usize = 60;
/// Twice what a host may send to a family's connections.
const FAMILY_BYTE_RATE: usize = 8 << 20;

/// The members' connections that one address may have.
pub(crate) fn connections(max_connections: usize) -> usize {
    let usual = DEFAULT_ADDRESS_CONNECTIONS;
    let scaled = scale(usual, max_connections, DEFAULT_CONNECTIONS);
    scaled.max(FAMILY_CONNECTIONS).min(most_of(max_connections))
}

/// The default limits on rooms, for a relay of this size.
pub(crate) fn limits(max_connections: usize, max_rooms: usize) -> Limits {
    let mut limits = Limits::DEFAULT;
    let by_connections = |share| scale(share, max_connections, DEFAULT_CONNECTIONS);
    let by_rooms = |share| scale(share, max_rooms, Limits::DEFAULT.rooms);
    let rate = |share: usize| share.try_into().unwrap_or(u32::MAX);
    let openings = |share: u32| rate(by_rooms(share as usize).max(FAMILY_OPENINGS));
    let byte_rate = by_connections(limits.address_byte_rate as usize).max(FAMILY_BYTE_RATE);
    let rooms = by_rooms(limits.address_rooms).max(FAMILY_ROOMS);
    limits.rooms = max_rooms;
    limits.address_places = by_connections(limits.address_places).max(FAMILY_PLACES);
    limits.address_byte_rate = rate(byte_rate);
    limits.address_rooms = rooms.min(most_of(max_rooms));
    limits.address_new_rooms = openings(limits.address_new_rooms);
    limits.address_restores = openings(limits.address_restores);
    limits
}

/// Scales `share` by `limit / usual_limit`.
fn scale(share: usize, limit: usize, usual_limit: usize) -> usize {
    let scaled = share as u64 * limit as u64 / usual_limit as u64;
    scaled.try_into().unwrap_or(usize::MAX)
}

/// Even the minimum leaves a quarter of the limit for other addresses, unless the limit is 1.
fn most_of(limit: usize) -> usize {
    (limit - limit.div_ceil(4)).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(max_connections: usize, max_rooms: usize) -> [usize; 6] {
        let it = limits(max_connections, max_rooms);
        [
            connections(max_connections),
            it.address_places,
            it.address_byte_rate as usize >> 20,
            it.address_rooms,
            it.address_new_rooms as usize,
            it.address_restores as usize,
        ]
    }

    #[test]
    fn each_share_follows_its_own_limit_down_to_a_familys() {
        assert_eq!(shares(10_000, 10_000), [1000, 2000, 32, 1000, 600, 600]);
        assert_eq!(shares(5000, 20_000), [500, 1000, 16, 2000, 1200, 1200]);
        assert_eq!(shares(10_000, 75), [1000, 2000, 32, 7, 60, 60]);
        assert_eq!(shares(50, 10), [16, 32, 8, 4, 60, 60]);
    }

    #[test]
    fn whatever_the_limits_an_address_has_some_and_never_all() {
        for limit in (2..200).chain([u32::MAX as usize]) {
            let [connections, _, _, rooms, ..] = shares(limit, limit);
            assert!((1..limit).contains(&connections) && (1..limit).contains(&rooms));
        }
        assert_eq!(shares(1, 1), [1, 32, 8, 1, 60, 60]);
    }
}
