//! Every public route, and the headers that go on every reply.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;

use warp::http::{HeaderValue, StatusCode};
use warp::reply::Response;
use warp::{Filter, Rejection, Reply};

use super::{Caller, Routes, www};
use crate::hub::Hub;
use crate::listing::MAX_LISTED_ROOMS;
use crate::{fallback, lan, page, socket};

/// A route may set its own value for any of these.
const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self' blob: data:; font-src 'self'; connect-src 'self'; worker-src 'self'; \
         manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "SAMEORIGIN"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    (
        "permissions-policy",
        "camera=(), microphone=(), geolocation=()",
    ),
    ("cache-control", "no-store"),
];

pub(super) fn site(hub: &Arc<Hub>, listening: SocketAddr) -> Routes {
    let read = warp::get().or(warp::head()).unify();
    let health = warp::path!("healthz").and(read).and(with(hub)).map(health);
    let rooms = warp::path!("rooms").and(read).and(with(hub)).then(rooms);
    let lan = warp::path!("lan")
        .and(read)
        .and(warp::ext::get())
        .map(move |caller| lan_url(caller, listening));
    let page = match &hub.flags.www {
        Some(folder) => www::folder(folder.clone()),
        None => page::embedded().boxed(),
    };
    let routes = [
        socket::route(hub),
        fallback::routes(hub),
        health.boxed(),
        rooms.boxed(),
        lan.boxed(),
    ];
    let first_match = |rest, route: Routes| route.or(rest).unify().boxed();
    let routes = routes.into_iter().rfold(page, first_match);
    routes.recover(rejected).unify().map(secure).boxed()
}

/// Hands each request its own reference to something shared.
pub(crate) fn with<T: Send + Sync>(
    shared: &Arc<T>,
) -> impl Filter<Extract = (Arc<T>,), Error = Infallible> + Clone + use<T> {
    let shared = shared.clone();
    warp::any().map(move || shared.clone())
}

pub(crate) fn plain(status: StatusCode, sentence: impl std::fmt::Display) -> Response {
    warp::reply::with_status(format!("{sentence}\n"), status).into_response()
}

fn health(hub: Arc<Hub>) -> Response {
    if hub.stopping.is_cancelled() {
        return plain(StatusCode::SERVICE_UNAVAILABLE, "restarting");
    }
    plain(StatusCode::OK, "ok")
}

async fn rooms(hub: Arc<Hub>) -> Response {
    let rooms = match &hub.cluster {
        Some(cluster) => cluster.public_rooms().await,
        None => {
            let listings = hub.directory.lock().listings().into_iter();
            Some(listings.take(MAX_LISTED_ROOMS).map(Into::into).collect())
        }
    };
    match rooms {
        Some(rooms) => warp::reply::json(&rooms).into_response(),
        None => plain(StatusCode::SERVICE_UNAVAILABLE, "The list is out of reach."),
    }
}

fn lan_url(caller: Caller, listening: SocketAddr) -> Response {
    match caller.is_local.then(|| lan::url(listening)).flatten() {
        Some(url) => url.into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    }
}

async fn rejected(rejection: Rejection) -> Result<Response, Infallible> {
    Ok(match rejection.find::<warp::reject::MethodNotAllowed>() {
        Some(_) => plain(StatusCode::METHOD_NOT_ALLOWED, "Method not allowed."),
        None => plain(StatusCode::NOT_FOUND, "There is no such page."),
    })
}

fn secure(mut response: Response) -> Response {
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        for (name, value) in HEADERS {
            let entry = response.headers_mut().entry(name);
            entry.or_insert(HeaderValue::from_static(value));
        }
    }
    response
}
