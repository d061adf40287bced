//! What a member's people can ask of its session.

use parlor_kit::Input;
use parlor_party::Command;
use parlor_wire::{Member, MemberId, Settings, ToRelay};

use super::Session;
use crate::recovery::Replica;
use crate::{ChatError, Millis};

impl Session {
    /// A change of input by one of the players on this device, numbered from 0.
    pub fn input(&mut self, local: usize, input: Input) {
        let local = local.try_into().unwrap_or(u8::MAX);
        self.replica
            .timeline
            .local_actions
            .handle_input(local, input);
    }

    /// Asks for a change to the party. It waits out a lost connection, and takes effect once.
    pub fn command(&mut self, command: Command) {
        self.replica.timeline.local_actions.handle_command(command);
    }

    /// Sends a chat message, which comes back as a notice too. It waits out a lost connection.
    pub fn say(&mut self, now: Millis, text: &str) -> Result<(), ChatError> {
        let room = self.room.as_ref().ok_or(ChatError::Offline)?;
        self.chat.say(now, room, text)?;
        self.collect_notices();
        Ok(())
    }

    /// Once there is a [room](Self::room): sends a line that was among an earlier page's
    /// [`unsent_chat`](Self::unsent_chat). Nobody reads it twice.
    pub fn resume_chat(&mut self, number: u64, text: &str) {
        if let Some(room) = &self.room {
            self.chat.resume(room, number, text);
            self.collect_notices();
        }
    }

    /// Changes this member's name and picture, which must be within the relay's limits.
    pub fn set_profile(&mut self, name: String, avatar: Option<Vec<u8>>) {
        let screen = self.online.as_ref().is_some_and(|(_, hello)| hello.screen);
        self.send_profile(name, avatar, screen);
    }

    /// Makes this member a big screen, which has no seat of its own, or a player again.
    pub fn set_big_screen(&mut self, screen: bool) {
        if let Some((_, hello)) = &self.online {
            self.send_profile(hello.name.clone(), hello.avatar.clone(), screen);
        }
    }

    /// Leader: changes the room's settings. Its game follows the party's by itself. Like the two
    /// below, it waits out a lost connection.
    pub fn configure(&mut self, settings: Settings) {
        if let Some(room) = &mut self.room {
            self.leadership.configure(room, settings);
        }
    }

    /// Leader: removes a member for good.
    pub fn kick(&mut self, member: MemberId) {
        if let Some(room) = &self.room {
            self.leadership.request(room, ToRelay::Kick(member));
        }
    }

    /// Leader: passes the lead.
    pub fn promote(&mut self, member: MemberId) {
        if let Some(room) = &self.room {
            self.leadership.request(room, ToRelay::Promote(member));
        }
    }

    /// Host: starts a new party without those who are [`expected`](Self::expected). If they
    /// return with a more advanced one, it replaces this.
    pub fn stop_waiting(&mut self, now: Millis) {
        self.with_replica(now, Replica::end_roll_call);
    }

    fn send_profile(&mut self, name: String, avatar: Option<Vec<u8>>, screen: bool) {
        if let Some(room) = &mut self.room {
            room.put(Member {
                id: room.you,
                name: name.clone(),
                avatar: avatar.clone(),
                screen,
                away: false,
            });
        }
        if let Some((connector, hello)) = &mut self.online {
            (hello.name, hello.avatar, hello.screen) = (name.clone(), avatar.clone(), screen);
            connector.send(ToRelay::Profile {
                name,
                avatar,
                screen,
            });
        }
    }
}
