//! Serves the requests of one HTTP connection, within its time limits and the limits for its IP
//! address.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use hyper::Request;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use parlor_rooms::{Address, Refusal};
use tokio::net::TcpStream;
use tokio::sync::watch;
use warp::http::header::{ALLOW, CONNECTION, CONTENT_LENGTH, RETRY_AFTER};
use warp::http::{HeaderValue, Method, StatusCode};
use warp::reply::Response;

use super::routes;
use crate::permits::Permit;
use crate::request::client_info::{ClientInfo, Peer};
use crate::request::filters::{Routes, refusal_status, text_reply};
use crate::server::Server;
use crate::system::pause;
use crate::transport::socket;

/// Enough for the cookies of whatever else shares the domain.
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// A smaller reply costs about what its request did, so it isn't counted.
const MIN_COUNTED_BYTES: usize = 4 * 1024;

pub(super) async fn serve(
    stream: TcpStream,
    peer: Peer,
    permit: Permit,
    routes: Routes,
    server: Arc<Server>,
) {
    let _ = stream.set_nodelay(true);
    let limits = &server.flags.limits;
    let permit = Arc::new(Mutex::new(permit));
    let (max_wait, waits) = watch::channel(limits.request_timeout_ms);
    let service = service_fn(|request| async {
        // Each route bounds its own time.
        max_wait.send_replace(Duration::MAX);
        let reply = answer(request, peer, &permit, &routes, &server).await;
        max_wait.send_replace(limits.keep_alive_ms);
        Ok::<_, Infallible>(reply.unwrap_or_else(|refusal| refuse(refusal, &server)))
    });
    let connection = http1::Builder::new()
        .header_read_timeout(None)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    tokio::select! {
        _ = connection => {}
        () = time_is_up(waits) => {}
    }
}

/// Resolves when the current deadline passes without having been replaced.
async fn time_is_up(mut waits: watch::Receiver<Duration>) {
    loop {
        let max_wait = *waits.borrow_and_update();
        let Some(Ok(())) = pause::timeout(max_wait, waits.changed()).await else {
            return;
        };
    }
}

async fn answer(
    mut request: Request<Incoming>,
    peer: Peer,
    permit: &Arc<Mutex<Permit>>,
    routes: &Routes,
    server: &Server,
) -> Result<Response, Refusal> {
    let client = ClientInfo::of(&request, peer, &server.flags.trusted_proxy);
    // A proxy's connection counts against whoever is using it.
    permit.lock().move_to(client.address)?;
    request.extensions_mut().insert(client);
    request.extensions_mut().insert(permit.clone());
    socket::claim_upgrade(request.extensions_mut());
    let allowed = HeaderValue::from_static(routes::allowed_methods(request.uri().path()));

    let method = request.method().clone();
    let routes = TowerToHyperService::new(warp::service(routes.clone()));
    let Ok(mut reply) = routes.call(request).await;
    if reply.status() == StatusCode::METHOD_NOT_ALLOWED {
        reply.headers_mut().insert(ALLOW, allowed);
    }
    charge_reply(&method, &reply, client.address, server).map(|()| reply)
}

fn charge_reply(
    method: &Method,
    reply: &Response,
    address: Option<Address>,
    server: &Server,
) -> Result<(), Refusal> {
    let stated = reply.headers().get(CONTENT_LENGTH);
    let stated = stated.and_then(|length| length.to_str().ok()?.parse().ok());
    let bytes = stated.unwrap_or(reply.body().size_hint().lower() as usize);
    if address.is_none() || bytes < MIN_COUNTED_BYTES {
        return Ok(());
    }
    let share = server.rooms.directory.lock().share(address);
    match *method {
        Method::GET => share.charge_download(server.rooms.now(), bytes),
        // A client can ask for a reply on the fallback again and again.
        Method::POST => share.charge_forwarding(server.rooms.now(), bytes, 1),
        _ => Ok(()),
    }
}

fn refuse(refusal: Refusal, server: &Server) -> Response {
    server.record_close(None, Some(refusal));
    let mut reply = text_reply(refusal_status(refusal), refusal);
    reply.headers_mut().extend([
        (CONNECTION, HeaderValue::from_static("close")),
        (RETRY_AFTER, HeaderValue::from_static("5")),
    ]);
    routes::add_default_headers(reply)
}
