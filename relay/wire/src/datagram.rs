//! What a connection with a path over UDP sends besides its messages.

use serde::Serialize;

use crate::DecodeError;
use crate::message::encode;
use crate::value::{Field, Value};

/// One end's secrets for a WebRTC connection, as SDP writes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Credentials {
    /// ICE's username fragment.
    pub ufrag: String,
    /// ICE's password.
    pub password: String,
    /// That of the DTLS certificate, as in `sha-256 AB:CD:…`.
    pub fingerprint: String,
}

/// Where and how a client may open a data channel to the relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct UdpOffer {
    /// The relay's IP address.
    pub ip: String,
    /// Its UDP port.
    pub port: u16,
    /// The relay's, for this connection.
    pub credentials: Credentials,
}

/// One message of the data channel. It is an array, because every byte is sent many times a second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Datagram {
    /// Each direction numbers its datagrams from 1.
    pub number: u64,
    /// The highest number of a datagram that the sender has had.
    pub heard: u64,
    /// Whether the sender has lately missed a datagram, and so wants messages repeated.
    pub lossy: bool,
    /// The number of the first message that the sender lacks.
    pub ack: u64,
    /// The number of the first of `messages`.
    pub seq: u64,
    /// Each is what one WebSocket message would have held.
    pub messages: Vec<Vec<u8>>,
}

impl Datagram {
    /// The bytes of one message of the data channel.
    pub fn encode(&self) -> Vec<u8> {
        let messages = self.messages.iter();
        let messages = Vec::from_iter(messages.map(|it| serde_bytes::Bytes::new(it)));
        encode(&(
            self.number,
            self.heard,
            self.lossy,
            self.ack,
            self.seq,
            messages,
        ))
    }

    /// Reads one message of the data channel.
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let value = Value::parse(bytes)?;
        let body = value.named("datagram");
        Ok(Self {
            number: body.item(0)?.uint()?,
            heard: body.item(1)?.uint()?,
            lossy: body.item(2)?.flag()?,
            ack: body.item(3)?.uint()?,
            seq: body.item(4)?.uint()?,
            messages: body.item(5)?.list(Field::bytes)?,
        })
    }
}

/// Says, on the socket, that the next message there has this number: those before it have arrived
/// in datagrams. It has no number itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SocketSeq {
    /// The next message's number.
    pub seq: u64,
}

impl SocketSeq {
    /// A longer message is not one, so that others need no parsing.
    const MAX_BYTES: usize = 16;

    /// The bytes of one binary WebSocket message.
    pub fn encode(self) -> Vec<u8> {
        encode(&self)
    }

    /// None for any other message.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let short = (bytes.len() <= Self::MAX_BYTES).then_some(bytes)?;
        match Value::message(short) {
            Ok(("seq", Value::Uint(seq))) => Some(Self { seq }),
            _ => None,
        }
    }
}
