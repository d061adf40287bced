//! The relay's room as this member has been told it, and the way back into it.

use parlor_wire::limits::{CAPACITY, MAX_BANNED};
use parlor_wire::{
    Code, HeldPlace, Hello, LeftReason, Member, MemberId, Restore, Settings, ToClient, Welcome,
};

/// Who is in the room, and who is in charge. Solo play has a room of one, without a code.
#[derive(Clone, Debug)]
pub struct Room {
    /// What an invitation carries.
    pub code: Option<Code>,
    /// This member.
    pub you: MemberId,
    /// Who runs the simulation.
    pub host: MemberId,
    /// Who is in charge.
    pub leader: MemberId,
    /// Oldest first, this member included.
    pub members: Vec<Member>,
    /// What the leader has decided.
    pub settings: Settings,
    epoch: u64,
    banned: Vec<MemberId>,
}

/// Something to tell the person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Someone took a new place.
    Joined(MemberId),
    /// Someone's place is free.
    Left(Member, LeftReason),
    /// The lead passed to this member.
    Leader(MemberId),
    /// A member, perhaps this one, said something.
    Chat(MemberId, String),
}

impl Room {
    pub(crate) fn solo(name: String, game: &str) -> Self {
        let you = 0;
        let capacity = *CAPACITY.start();
        Self {
            code: None,
            you,
            host: you,
            leader: you,
            members: vec![Member {
                id: you,
                name,
                avatar: None,
                away: false,
            }],
            settings: Settings {
                game: game.into(),
                capacity,
                public: false,
                locked: true,
            },
            epoch: 0,
            banned: Vec::new(),
        }
    }

    pub(crate) fn new(welcome: Welcome) -> Self {
        let Welcome {
            room,
            you,
            host,
            leader,
            members,
            settings,
            epoch,
            banned,
            ..
        } = welcome;
        Self {
            code: Some(room),
            you,
            host,
            leader,
            members,
            settings,
            epoch,
            banned,
        }
    }

    /// The member in this place.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The mark on the current host's words.
    pub(crate) fn reign(&self) -> u8 {
        self.epoch as u8
    }

    pub(crate) fn handle(&mut self, message: ToClient) -> Option<Notice> {
        match message {
            ToClient::Member(member) => return self.put(member),
            ToClient::Left { id, reason } => {
                if reason == LeftReason::Kicked {
                    self.banned.push(id);
                    self.banned
                        .drain(..self.banned.len().saturating_sub(MAX_BANNED));
                }
                let index = self.members.iter().position(|member| member.id == id)?;
                return Some(Notice::Left(self.members.remove(index), reason));
            }
            ToClient::Leader(id) => {
                self.leader = id;
                return Some(Notice::Leader(id));
            }
            ToClient::Host { id, epoch } => (self.host, self.epoch) = (id, epoch),
            ToClient::Settings(settings) => self.settings = settings,
            _ => {}
        }
        None
    }

    pub(crate) fn put(&mut self, member: Member) -> Option<Notice> {
        let id = member.id;
        if let Some(known) = self.members.iter_mut().find(|known| known.id == id) {
            *known = member;
        } else if self.members.len() < usize::from(*CAPACITY.end()) {
            self.members.push(member);
            return Some(Notice::Joined(id));
        }
        None
    }

    /// Turns a `hello` into one that returns to this room, and reopens it if the relay has
    /// forgotten it.
    pub(crate) fn way_back(&self, hello: Hello) -> Hello {
        let place = |member: &Member| HeldPlace {
            id: member.id,
            name: member.name.clone(),
        };
        let members = self.members.iter().map(place).collect();
        Hello {
            room: self.code,
            create: Some(self.settings.clone()),
            quick: false,
            restore: Some(Restore {
                members,
                leader: self.leader,
                banned: self.banned.clone(),
            }),
            ..hello
        }
    }
}
