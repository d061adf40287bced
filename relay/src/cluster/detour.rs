//! Takes a request of the HTTP fallback to the node that holds its session.

use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::{Request, StatusCode};
use hyper_util::client::legacy::{self, connect::HttpConnector};
use hyper_util::rt::{TokioExecutor, TokioTimer};
use parlor_wire::limits::POLL_WAIT_MS;
use tokio::time::timeout;

use super::pipe::CONNECT_PATIENCE;
use super::{Cluster, NodeId};

/// Marks a request that has made its one detour.
pub(crate) const DETOURED: &str = "parlor-detoured";

/// Well within the time for which the other node keeps an idle connection.
const IDLE: Duration = Duration::from_secs(2);

pub(super) type Client = legacy::Client<HttpConnector, Full<Bytes>>;

pub(super) fn client() -> Client {
    let mut connector = HttpConnector::new();
    connector.set_nodelay(true);
    connector.set_connect_timeout(Some(CONNECT_PATIENCE));
    legacy::Client::builder(TokioExecutor::new())
        .pool_timer(TokioTimer::new())
        .pool_idle_timeout(IDLE)
        .build(connector)
}

impl Cluster {
    /// The other node's reply, or None if it is gone.
    pub(crate) async fn detour(
        &self,
        node: NodeId,
        path: &str,
        body: Vec<u8>,
    ) -> Option<(StatusCode, Bytes)> {
        let url = format!("http://{}{path}", self.nodes.lock().get(&node)?.address);
        let request = Request::post(url).header(DETOURED, "1").body(body.into());
        let reply = async {
            let reply = self.client.request(request.ok()?).await.ok()?;
            Some((reply.status(), reply.collect().await.ok()?.to_bytes()))
        };
        let patience = Duration::from_millis(POLL_WAIT_MS) + CONNECT_PATIENCE * 2;
        timeout(patience, reply).await.ok()?
    }
}
