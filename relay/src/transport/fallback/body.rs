//! The bodies of requests and replies. Each is counted for as long as it is in memory.

use std::pin::pin;

use futures::{Stream, TryStreamExt};
use hyper::body::{Buf, Bytes};
use parlor_wire::limits::MAX_BATCH_BYTES;
use warp::http::StatusCode;
use warp::reply::Response;

use super::RequestError;
use crate::permits::Permit;
use crate::request::filters::bytes_reply;

/// A request's body as warp streams it, with or without a stated length.
pub(super) trait Body: Stream<Item = Result<Self::Chunk, warp::Error>> {
    type Chunk: Buf;
}

impl<S: Stream<Item = Result<B, warp::Error>>, B: Buf> Body for S {
    type Chunk = B;
}

pub(super) async fn read_body(
    body: impl Body,
    permit: &mut Permit,
) -> Result<Vec<u8>, RequestError> {
    let mut body = pin!(body.map_err(|error| RequestError::new(StatusCode::BAD_REQUEST, error)));
    let mut bytes = Vec::new();
    while let Some(mut chunk) = body.try_next().await? {
        let length = bytes.len() + chunk.remaining();
        if length > MAX_BATCH_BYTES {
            let text = format!("A batch is at most {MAX_BATCH_BYTES} bytes.");
            return Err(RequestError(StatusCode::PAYLOAD_TOO_LARGE, text));
        }
        let capacity = length.next_power_of_two();
        permit.try_set(capacity)?;
        bytes.reserve_exact(capacity - bytes.len());
        bytes.extend_from_slice(&chunk.copy_to_bytes(chunk.remaining()));
    }
    Ok(bytes)
}

/// The reply keeps the permit until the client has read it.
pub(super) fn counted_reply(
    status: StatusCode,
    bytes: Vec<u8>,
    mut permit: Permit,
) -> Result<Response, RequestError> {
    permit.try_set(bytes.capacity())?;
    let body = Bytes::from_owner(CountedBytes {
        bytes,
        _permit: permit,
    });
    Ok(bytes_reply(status, "application/octet-stream", body))
}

struct CountedBytes {
    bytes: Vec<u8>,
    _permit: Permit,
}

impl AsRef<[u8]> for CountedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
