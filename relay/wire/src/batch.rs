//! The body of every request and reply on the HTTP fallback.

use serde::{Serialize, Serializer};

use crate::DecodeError;
use crate::value::{Field, Value};

/// A numbered run of encoded messages, going up or coming down.
///
/// Each direction numbers its messages from 0, so a repeated request repeats nothing and a lost
/// reply loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Batch {
    /// The secret that `http/open` gave. Other replies leave it empty.
    #[serde(with = "serde_bytes", skip_serializing_if = "Vec::is_empty")]
    pub session: Vec<u8>,
    /// The number of the first of `messages`. In a poll, the number of the first message wanted.
    pub seq: u64,
    /// Each is what one WebSocket message would have held.
    #[serde(serialize_with = "bins", skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Vec<u8>>,
    /// The sender has hung up, and nothing follows these messages.
    pub closed: bool,
}

impl Batch {
    /// The bytes of an HTTP body.
    pub fn encode(&self) -> Vec<u8> {
        crate::message::encode(self)
    }

    /// Reads an HTTP body.
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        let value = Value::parse(bytes)?;
        let body = value.named("batch");
        let session = body.get("session")?.optional(Field::bytes)?;
        Ok(Self {
            session: session.unwrap_or_default(),
            seq: body.get("seq")?.uint()?,
            messages: body.get("messages")?.list(Field::bytes)?,
            closed: body.get("closed")?.flag()?,
        })
    }
}

fn bins<S: Serializer>(messages: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(messages.iter().map(|bytes| serde_bytes::Bytes::new(bytes)))
}
