//! Brings together people who are alone in public rooms, from the relay's list of those rooms.
//!
//! Quick match can leave two people in a room each, if one was offline as the other came. Then one
//! page asks for a quick match again. It is the one with the later code, so that they don't swap.

use parlor_wire::Code;

use crate::platform::PublicRoom;

/// Over two readings of the list. If the other page hasn't moved by then, it isn't going to.
const PATIENCE_MS: f64 = 8_000.0;

/// The wait after a move. It doubles each time, in case the relay won't let this page into a room.
const FIRST_REST_MS: f64 = 5_000.0;

#[derive(Default)]
pub(crate) struct Matchmaker {
    /// Since when every list has had another room for this one's game.
    seen_since_ms: Option<f64>,
    rest_ms: f64,
    resting_until_ms: f64,
}

impl Matchmaker {
    /// Takes the latest list of other rooms, and returns whether to leave `own` for one of them. That
    /// is this page's room and its game, if the page may be moved.
    pub(crate) fn handle_list(
        &mut self,
        now_ms: f64,
        own: Option<(Code, &str)>,
        rooms: &[PublicRoom],
    ) -> bool {
        let own = own.filter(|(_, game)| rooms.iter().any(|room| room.game == *game));
        let since_ms = self.seen_since_ms.take().unwrap_or(now_ms);
        let Some((code, game)) = own else {
            return false;
        };
        let is_staying = |room: &PublicRoom| room.players > 1 || room.code < code;
        let has_turn = now_ms - since_ms >= PATIENCE_MS
            || rooms.iter().any(|it| it.game == game && is_staying(it));
        if !has_turn || now_ms < self.resting_until_ms {
            self.seen_since_ms = Some(since_ms);
            return false;
        }
        self.rest_ms = FIRST_REST_MS.max(2.0 * self.rest_ms);
        self.resting_until_ms = now_ms + self.rest_ms;
        true
    }
}

/// The room to offer someone who is alone with `game`: the best for that game, or else for any.
pub(super) fn offer<'a>(game: &str, rooms: &'a [PublicRoom]) -> Option<&'a PublicRoom> {
    let same_game = rooms.iter().find(|room| room.game == game);
    same_game.or(rooms.first())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(code: &str, game: &str, players: u32) -> PublicRoom {
        PublicRoom {
            code: code.parse().unwrap(),
            game: game.into(),
            players,
            capacity: 8,
            build: String::new(),
        }
    }

    /// The seconds at which a page that is alone with Snake in room MMMM moves, if it sees `other`
    /// every 3 s for a minute.
    fn moves(other: PublicRoom) -> Vec<u32> {
        let (mut matchmaker, rooms) = (Matchmaker::default(), [other]);
        let own = Some(("MMMM".parse().unwrap(), "Snake"));
        let is_move = |&at: &u32| matchmaker.handle_list(f64::from(at * 1000), own, &rooms);
        (0..60).step_by(3).filter(is_move).collect()
    }

    #[test]
    fn of_two_who_are_alone_one_moves_at_once_and_the_other_only_if_that_one_stays() {
        assert_eq!(moves(room("AAAA", "Snake", 1))[0], 0);
        assert_eq!(moves(room("ZZZZ", "Snake", 1))[0], 9);
    }

    #[test]
    fn someone_alone_goes_to_a_group_and_never_to_another_game() {
        assert_eq!(moves(room("ZZZZ", "Snake", 2))[0], 0);
        assert_eq!(moves(room("AAAA", "Bomber", 2)), [0; 0]);
    }

    #[test]
    fn a_room_that_cannot_be_reached_is_tried_less_and_less() {
        assert_eq!(moves(room("AAAA", "Snake", 1)), [0, 6, 18, 39]);
    }

    #[test]
    fn the_offer_is_of_the_same_game_if_there_is_one() {
        let rooms = [room("AAAA", "Bomber", 3), room("BBBB", "Snake", 1)];
        let offered = |game| offer(game, &rooms).unwrap().code.to_string();

        assert_eq!(["Snake", "Rally"].map(offered), ["BBBB", "AAAA"]);
    }
}
