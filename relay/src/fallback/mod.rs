//! The routes for networks that block WebSockets: posts going up, and long polls coming down.
//!
//! A session stands in for a socket. Messages are numbered in each direction, so any request can
//! be repeated without losing or repeating one.

mod downlink;
mod session;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, TryStreamExt};
use hyper::body::Buf;
use parking_lot::Mutex;
use parlor_wire::Batch;
use parlor_wire::limits::{MAX_BATCH_BYTES, POLL_WAIT_MS};
use tokio::time::timeout;
use warp::filters::BoxedFilter;
use warp::http::StatusCode;
use warp::path::FullPath;
use warp::reply::Response;
use warp::{Filter, Reply};

pub(crate) use self::downlink::Downlink;
use self::session::Session;
use crate::cluster::{Cluster, DETOURED, NodeId};
use crate::entry::Arrival;
use crate::http::{Caller, plain, with};
use crate::hub::{Hub, random};

/// As hard to guess as a member's key.
const SECRET_BYTES: usize = 16;

struct Sessions {
    hub: Arc<Hub>,
    by_secret: Mutex<HashMap<Vec<u8>, Arc<Session>>>,
}

/// Why a request was not acted on.
struct Failure(StatusCode, String);

impl Failure {
    fn new(status: StatusCode, sentence: impl ToString) -> Self {
        Self(status, sentence.to_string())
    }
}

#[derive(Clone, Copy)]
enum Verb {
    Send,
    Poll,
}

pub(crate) fn routes(hub: &Arc<Hub>) -> BoxedFilter<(Response,)> {
    let sessions = Arc::new(Sessions {
        hub: hub.clone(),
        by_secret: Mutex::default(),
    });
    let post = warp::post().and(with(&sessions));
    let open = warp::path!("http" / "open").and(post.clone());
    let open = open.and(warp::ext::get()).map(Sessions::open).map(Ok);

    let send = warp::path!("http" / "send")
        .and(post.clone())
        .and(warp::any().map(|| Verb::Send));
    let poll = warp::path!("http" / "poll")
        .and(post)
        .and(warp::any().map(|| Verb::Poll));
    let batch = (send.or(poll).unify())
        .and(warp::path::full())
        .and(warp::header::optional(DETOURED))
        .and(warp::body::stream())
        .then(Sessions::answer);
    let reply = |outcome: Result<_, _>| {
        outcome.unwrap_or_else(|Failure(status, sentence)| plain(status, sentence))
    };
    batch.or(open).unify().map(reply).boxed()
}

impl Sessions {
    fn open(self: Arc<Self>, caller: Caller) -> Response {
        let mut reply = Batch::default();
        match self.hub.admit(caller.address) {
            Ok(slot) => {
                let (session, messages) = Session::new(&self.hub);
                let session = Arc::new(session);
                // In a cluster, any node can tell from the secret where the session is.
                let node = self.hub.cluster.as_ref().map_or(0, Cluster::id);
                let secret = [&node.to_be_bytes()[..], &random::<SECRET_BYTES>()].concat();
                reply.session.clone_from(&secret);
                self.by_secret
                    .lock()
                    .insert(secret.clone(), session.clone());
                tokio::spawn(async move {
                    let arrival = Arrival::direct(caller.address);
                    session.live(&self.hub, arrival, messages).await;
                    self.by_secret.lock().remove(&secret);
                    drop(slot);
                });
            }
            Err(refusal) => {
                self.hub.record_end(None, Some(refusal));
                (reply.messages, reply.closed) = (vec![refusal.encode()], true);
            }
        }
        reply.encode().into_response()
    }

    async fn answer(
        self: Arc<Self>,
        verb: Verb,
        path: FullPath,
        detoured: Option<String>,
        body: impl Body,
    ) -> Result<Response, Failure> {
        let bytes = timeout(self.hub.flags.limits.request_timeout_ms, whole(body)).await;
        let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The body came too slowly.");
        let bytes = bytes.map_err(late)??;
        let batch =
            Batch::decode(&bytes).map_err(|error| Failure::new(StatusCode::BAD_REQUEST, error))?;
        let session = self.by_secret.lock().get(&batch.session).cloned();
        match (session, verb) {
            (Some(session), Verb::Send) => {
                session.receive(batch).await?;
                Ok(StatusCode::NO_CONTENT.into_response())
            }
            (Some(session), Verb::Poll) => {
                let patience = Duration::from_millis(POLL_WAIT_MS);
                let batch = session.downlink.collect(batch.seq, patience).await?;
                Ok(batch.encode().into_response())
            }
            (None, _) => {
                let elsewhere = async {
                    let cluster = self.hub.cluster.as_ref().filter(|_| detoured.is_none())?;
                    let node = NodeId::from_be_bytes(*batch.session.first_chunk()?);
                    let (status, body) = cluster.detour(node, path.as_str(), bytes).await?;
                    Some(warp::reply::with_status(Vec::from(body), status).into_response())
                };
                let over = || Failure::new(StatusCode::GONE, "That session is over.");
                elsewhere.await.ok_or_else(over)
            }
        }
    }
}

/// A request's body as warp streams it, with or without a stated length.
trait Body: Stream<Item = Result<Self::Chunk, warp::Error>> {
    type Chunk: Buf;
}

impl<S: Stream<Item = Result<B, warp::Error>>, B: Buf> Body for S {
    type Chunk = B;
}

async fn whole(body: impl Body) -> Result<Vec<u8>, Failure> {
    let mut body = pin!(body.map_err(|error| Failure::new(StatusCode::BAD_REQUEST, error)));
    let mut bytes = Vec::new();
    while let Some(mut chunk) = body.try_next().await? {
        if bytes.len() + chunk.remaining() > MAX_BATCH_BYTES {
            let sentence = format!("A batch is at most {MAX_BATCH_BYTES} bytes.");
            return Err(Failure(StatusCode::PAYLOAD_TOO_LARGE, sentence));
        }
        bytes.extend_from_slice(&chunk.copy_to_bytes(chunk.remaining()));
    }
    Ok(bytes)
}
