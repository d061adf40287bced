//! A scripted member: the real netcode on a real socket, with no browser to compete for the
//! processor.

use std::{
    io::ErrorKind,
    net::TcpStream,
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
    time::{Duration, Instant},
};

use parlor_kit::{Aim, Dir, Input, Point, Press, Rng, Steer, Steering, Tilt, Vec2};
use parlor_netcode::{Config, Session, SocketEvent, SocketOp};
use parlor_party::Command;
use parlor_tests::{Client, HelloBuilder, Relay, built_in_catalog, listed_games};
use parlor_wire::{Hello, ToClient};
use tungstenite::{Error, WebSocket};

const FRAME: Duration = Duration::from_micros(16_667);

/// It leaves when dropped.
pub(crate) struct ScriptedMember(Sender<Command>);

impl ScriptedMember {
    /// Joins the room with this code or creates it, and returns once it has the party. Each one in
    /// a room needs a `number` of its own.
    pub(crate) fn join_room(relay: &Relay, build: u64, game: &str, code: &str, number: u8) -> Self {
        let list = listed_games(relay);
        let config = move || Config {
            catalog: built_in_catalog(&list),
            build,
            seed: number.into(),
        };
        let hello = HelloBuilder::reopen(number.into(), code.parse().unwrap());
        let HelloBuilder(hello) = hello.with(|room| room.game = game.into());
        let Client { socket } = Client::connect(relay.address());
        socket.get_ref().set_nonblocking(true).unwrap();
        let ((commands, receiver), (joined, has_joined)) = (mpsc::channel(), mpsc::channel::<()>());
        thread::spawn(move || play(config(), hello, socket, &receiver, joined));
        let _ = has_joined.recv();
        Self(commands)
    }

    pub(crate) fn command(&self, command: Command) {
        self.0
            .send(command)
            .expect("the scripted member is still playing");
    }
}

/// Drops `joined` once the session has the party.
fn play(
    config: Config,
    hello: Hello,
    mut socket: WebSocket<TcpStream>,
    commands: &Receiver<Command>,
    joined: Sender<()>,
) {
    let (mut rng, mut session) = (Rng::new(config.seed), Session::online(config, hello));
    let (start, mut joined) = (Instant::now(), Some(joined));
    for frame in 0.. {
        thread::sleep((FRAME * frame).saturating_sub(start.elapsed()));
        let now = start.elapsed().as_secs_f64() * 1000.0;
        loop {
            match socket.read() {
                Ok(message) if message.is_binary() => {
                    let message = ToClient::decode(&message.into_data()).unwrap();
                    session.handle(now, SocketEvent::Message(message));
                }
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) => return,
            }
        }
        match commands.try_recv() {
            Ok(command) => session.command(command),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
        if let Some(party) = session.party() {
            joined.take();
            let steering = party.about().controls.steering;
            if let Some(input) = input(steering, frame, &mut rng) {
                session.input(0, input);
            }
        }
        session.update(now);
        while let Some(op) = session.poll_socket_op() {
            match op {
                SocketOp::Connect => session.handle(now, SocketEvent::Opened),
                SocketOp::Send(message) => drop(socket.send(message.encode().into())),
                SocketOp::Disconnect => {
                    panic!("a scripted member lost the relay: {:?}", session.trouble())
                }
            }
        }
    }
}

/// Each second: three turns, six changes of what is held, or twenty moves of the pointer or the stick.
fn input(steering: Steering, frame: u32, rng: &mut Rng) -> Option<Input> {
    let direction = |every: u32| Dir::ALL[(frame / every) as usize % 4];
    let mut coordinate = || (4 * Point::UNIT) + rng.below(8 * Point::UNIT as u32) as i32;
    let (every, input) = match steering {
        Steering::Turns => (20, Press::Turn(direction(20)).into()),
        Steering::Held => (10, Steer::Held(direction(10), None).into()),
        Steering::Stick => {
            let input = Input::from(Tilt::new(Vec2::from_angle(frame as f32 / 15.0)));
            (3, input.with_held(0, frame % 60 < 30))
        }
        _ => {
            let place = Point::new(coordinate(), coordinate());
            (3, Steer::Toward(Aim::at(place)).into())
        }
    };
    frame.is_multiple_of(every).then_some(input)
}
