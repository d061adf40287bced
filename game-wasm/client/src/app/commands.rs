//! Turns room actions into the session's commands, and displays a command's effect until the host
//! has had time to confirm it.

use parlor_kit::{About, Level};
use parlor_netcode::{ConnectionState, Session};
use parlor_party::{
    Catalog, Command, CupStage, GameId, GameInfo, MAX_CUP_GAMES, MAX_LOCAL_PLAYERS, Owner, Party,
    Phase,
};
use parlor_wire::Settings;

use super::{join, saved_options};
use crate::{action::RoomAction, frames, screens::RoomView};

/// A command counts as pending for this long, by when the host has confirmed it or never will.
const PENDING_MS: f64 = 1_000.0;

/// Enough for a cup and all its games, which are sent at once.
const MAX_PENDING: usize = 2 * MAX_CUP_GAMES;

/// What comes of it when the server no longer offers a game that the leader has chosen.
pub(super) enum Withdrawal {
    /// The leader has to choose another.
    Pending,
    /// The game with this name has been taken out of the cup, or a public room has moved on from it.
    Done(String),
}

#[derive(Default)]
pub(super) struct CommandSender {
    /// The latest commands, and when each was sent.
    pending: Vec<(Command, f64)>,
    /// The name of the game that was chosen last.
    chosen: &'static str,
}

impl CommandSender {
    pub(super) fn handle_action(&mut self, session: &mut Session, action: RoomAction) {
        let Some((party, room)) = session.party().zip(session.room()) else {
            return;
        };
        let (me, game) = (party.person(room.you), party.about());
        let (is_ready, locals) = me.map_or((false, 1), |me| (me.ready, me.local_players));
        let screens = room.members.iter().filter(|member| member.screen).count();
        let settings = |public, locked| Settings {
            capacity: join::capacity(game.max_seats + screens, public),
            public,
            locked,
            ..room.settings.clone()
        };
        let command = match action {
            RoomAction::ToggleReady => Command::Ready(!is_ready),
            RoomAction::Start => Command::Start,
            RoomAction::BackToLobby => Command::Lobby,
            RoomAction::AddBot => Command::AddBot(Level::Normal),
            RoomAction::RemoveBot(look) => Command::RemoveBot(look),
            RoomAction::BotLevel(look, level) => Command::BotLevel(look, level),
            RoomAction::AddLocal => {
                let count = self.pending_locals().unwrap_or(locals) + 1;
                Command::LocalPlayers(count.min(MAX_LOCAL_PLAYERS))
            }
            RoomAction::RemoveLocal => Command::LocalPlayers(locals.saturating_sub(1)),
            RoomAction::Rounds(rounds) => Command::Rounds(rounds),
            RoomAction::CupRounds(rounds) => Command::CupRounds(rounds),
            RoomAction::BigScreen(on) => return session.set_big_screen(on),
            // The control was that of the game before.
            RoomAction::Option(..) if self.is_choosing() && self.chosen != game.name => return,
            RoomAction::Option(index, value) => {
                saved_options::save(game, index, value);
                Command::Option(index, value)
            }
            RoomAction::PlayInTeams(on) => {
                saved_options::save_teams(game, on);
                Command::PlayInTeams(on)
            }
            RoomAction::MoveToTeam(look, team) => match room.leader == room.you {
                true => Command::MoveToTeam(look, team),
                false => Command::JoinTeam(local_player(party, look), team),
            },
            RoomAction::ShuffleTeams => Command::ShuffleTeams,
            RoomAction::BalanceTeams => Command::BalanceTeams,
            RoomAction::Public(on) => return session.configure(settings(on, room.settings.locked)),
            RoomAction::Locked(on) => return session.configure(settings(room.settings.public, on)),
            RoomAction::Kick(id) => return session.kick(id),
            RoomAction::Promote(id) => return session.promote(id),
        };
        self.send(session, command);
    }

    pub(super) fn choose_game(&mut self, session: &mut Session, game: GameInfo) {
        self.chosen = game.about.name;
        self.pending.clear();
        // Teams first, so that the sides stay as they are from one game in teams to the next.
        let teams = saved_options::teams_command(game.about);
        let commands = teams.into_iter().chain([Command::Game(game.choice())]);
        for command in commands.chain(saved_options::commands(game.about)) {
            self.send(session, command);
        }
    }

    /// Chooses a cup, of the first games on offer.
    pub(super) fn choose_cup(&mut self, session: &mut Session, catalog: &Catalog) {
        self.pending.clear();
        self.send(session, Command::Cup);
        for game in catalog.offered().iter().take(MAX_CUP_GAMES) {
            self.send(session, Command::AddToCup(game.choice()));
        }
    }

    /// A game's card is a vote at a cup's table, one of a cup's games before it, and else the game.
    pub(super) fn handle_card(&mut self, session: &mut Session, game: GameInfo, is_marked: bool) {
        let (party, you) = (session.party(), session.room().map(|room| room.you));
        let me = party.zip(you).and_then(|(party, you)| party.person(you));
        let is_cup_pending = self.pending.iter().any(|(it, _)| *it == Command::Cup);
        match party.and_then(Party::cup).map(|cup| cup.stage) {
            None if !is_cup_pending => self.choose_game(session, game),
            Some(CupStage::Table) => {
                for local in 0..me.map_or(0, |me| me.local_players) {
                    self.send(session, Command::Vote(local, game.id));
                }
            }
            _ if is_marked => self.send(session, Command::AddToCup(game.choice())),
            _ => self.send(session, Command::RemoveFromCup(game.id)),
        }
    }

    /// Gives a big screen this many players, and returns whether that is a change.
    pub(super) fn set_local_players(&mut self, session: &mut Session, count: u8) -> bool {
        let me = session.party().zip(session.room());
        let me = me.and_then(|(party, room)| party.person(room.you));
        let command = Command::LocalPlayers(count);
        let is_needed = me.is_some_and(|me| me.is_screen && me.local_players != count)
            && session.connection() == ConnectionState::Online
            && self.pending.iter().all(|(it, _)| *it != command);
        if is_needed {
            self.send(session, command);
        }
        is_needed
    }

    /// Gives a party that this member has just created the options that it last set for the game.
    pub(super) fn set_up_new_party(&mut self, session: &mut Session, game: &'static About) {
        self.chosen = game.name;
        let teams = saved_options::teams_command(game);
        for command in teams.into_iter().chain(saved_options::commands(game)) {
            self.send(session, command);
        }
    }

    /// Between matches, a leader moves the party to the versions of its games that are on offer.
    pub(super) fn follow_offer(
        &mut self,
        session: &mut Session,
        catalog: &Catalog,
    ) -> Option<Withdrawal> {
        let (party, room) = session.party().zip(session.room())?;
        let is_down = session.connection() == ConnectionState::Reconnecting;
        if room.leader != room.you || party.is_under_way() || is_down || self.is_choosing() {
            return None;
        } else if let Some(cup) = party.cup() {
            let offered = catalog.offered();
            let old = cup.games().find(|&id| offered.iter().all(|it| it.id != id));
            // A change to the cup would take its results off the screen.
            let old = old.filter(|_| party.phase() == Phase::Lobby)?;
            return self.replace_in_cup(session, catalog, old);
        }
        // The server may no longer have the party's version, and then only the room knows its name.
        let known = Some(party.about().name).filter(|name| !name.is_empty());
        let name = known.unwrap_or(&room.settings.game);
        match catalog.find(name) {
            Some(game) if game.id == party.game() => {}
            Some(game) if game.about.options != party.about().options => {
                self.choose_game(session, game)
            }
            Some(game) => {
                self.chosen = game.about.name;
                self.send(session, Command::Version(game.choice()));
            }
            // A public room starts by itself, so it can't wait for its leader to choose.
            None if party.is_public()
                && let Some(first) = catalog.find_or_first(name) =>
            {
                let withdrawal = Withdrawal::Done(name.into());
                self.choose_game(session, first);
                return Some(withdrawal);
            }
            None => return Some(Withdrawal::Pending),
        }
        None
    }

    fn replace_in_cup(
        &mut self,
        session: &mut Session,
        catalog: &Catalog,
        old: GameId,
    ) -> Option<Withdrawal> {
        self.send(session, Command::RemoveFromCup(old));
        let name = catalog.game_info(old)?.about.name;
        let Some(new) = catalog.find(name) else {
            return Some(Withdrawal::Done(name.into()));
        };
        self.send(session, Command::AddToCup(new.choice()));
        None
    }

    /// A second press may come before the host has confirmed the first.
    fn pending_locals(&self) -> Option<u8> {
        self.pending.iter().rev().find_map(|it| match it.0 {
            Command::LocalPlayers(count) => Some(count),
            _ => None,
        })
    }

    fn is_choosing(&self) -> bool {
        use Command::{Cup, Game, RemoveFromCup, Version};
        let mut commands = self.pending.iter();
        commands.any(|(it, _)| matches!(it, Game(_) | Version(_) | Cup | RemoveFromCup(_)))
    }

    fn send(&mut self, session: &mut Session, command: Command) {
        if self.pending.len() == MAX_PENDING {
            self.pending.remove(0);
        }
        self.pending.push((command, frames::now()));
        session.command(command);
    }

    pub(super) fn expire_pending(&mut self, now_ms: f64) {
        self.pending.retain(|(_, at)| now_ms - at <= PENDING_MS);
    }

    /// Shows the pending commands as applied, so that their controls don't revert meanwhile.
    pub(super) fn apply_pending(&self, room_view: &mut RoomView) {
        for &(command, _) in &self.pending {
            match command {
                Command::Game(_) => (room_view.chosen, room_view.cup) = (self.chosen, None),
                Command::Cup => _ = room_view.cup.get_or_insert_default(),
                Command::AddToCup(game) if let Some(cup) = &mut room_view.cup => {
                    cup.games.push(game.id)
                }
                Command::RemoveFromCup(id) if let Some(cup) = &mut room_view.cup => {
                    cup.games.retain(|&it| it != id)
                }
                Command::CupRounds(rounds) if let Some(cup) = &mut room_view.cup => {
                    cup.rounds = rounds
                }
                Command::Rounds(rounds) => room_view.rounds_to_win = rounds,
                Command::PlayInTeams(on) => room_view.wants_teams = on,
                Command::Option(index, value) if room_view.chosen == room_view.about.name => {
                    if let Some(shown) = room_view.options.get_mut(usize::from(index)) {
                        *shown = value;
                    }
                }
                Command::BotLevel(look, level) => {
                    let mut seats = room_view.seats.iter_mut();
                    if let Some(seat) = seats.find(|it| it.look.number() == usize::from(look)) {
                        seat.bot = seat.bot.and(Some(level));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Which of the players on its device has the seat with this look.
fn local_player(party: &Party, look: u8) -> u8 {
    let mut seats = party.seats().iter();
    let seat = seats.find(|seat| seat.look().number() == usize::from(look));
    match seat.map(|seat| seat.owner) {
        Some(Owner::Person(_, local)) => local,
        _ => 0,
    }
}
