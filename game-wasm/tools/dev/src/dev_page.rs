//! `parlor dev`: serves the page in `www/`, which holds several players' own pages side by side.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use parlor_file::{Card, MAX_CARD_BYTES, MAX_STATE_BYTES};
use parlor_kit::MAX_SEATS;
use tempfile::TempDir;
use warp::filters::BoxedFilter;
use warp::http::{StatusCode, Uri};
use warp::hyper::body::Bytes;
use warp::reply::{self, Response};
use warp::{Filter, Reply};

use crate::builder::{self, BuildStatus, lock};

/// Each file's path under `dev/`, its media type and its content.
const FILES: [(&str, &str, &str); 5] = [
    ("", "text/html", include_str!("../www/index.html")),
    ("card.js", "text/javascript", include_str!("../www/card.js")),
    ("dev.css", "text/css", include_str!("../www/dev.css")),
    ("dev.js", "text/javascript", include_str!("../www/dev.js")),
    ("room.js", "text/javascript", include_str!("../www/room.js")),
];

/// What to write in place of each of these in those files.
const LIMITS: [(&str, usize); 4] = [
    ("{{max_bots}}", MAX_SEATS - 1),
    ("{{max_card_bytes}}", MAX_CARD_BYTES),
    ("{{max_players}}", MAX_SEATS),
    ("{{max_state_bytes}}", MAX_STATE_BYTES),
];

/// Unlike the game's page, this one has frames.
const POLICY: &str = "default-src 'self'; img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// More than any card, so that the refusal of one that is too large can say why.
const MAX_UPLOAD_BYTES: u64 = 2 << 20;

/// The page, and the thread that builds the current folder's games for it.
pub struct DevPage {
    games_folder: TempDir,
    status: Arc<Mutex<BuildStatus>>,
}

impl DevPage {
    /// Starts the first build.
    pub fn start() -> Result<Self> {
        let (cargo, games_folder) = (crate::cargo(false)?, TempDir::with_prefix("parlor-dev-")?);
        let status = Arc::default();
        let (out, shared) = (games_folder.path().to_owned(), Arc::clone(&status));
        thread::spawn(move || builder::watch(&cargo, &out, &shared));
        Ok(Self {
            games_folder,
            status,
        })
    }

    /// Where the latest games are, for the relay to offer.
    pub fn games_folder(&self) -> &Path {
        self.games_folder.path()
    }

    /// The line that tells the author what to open.
    pub fn invitation(mut listening: SocketAddr) -> String {
        if listening.ip().is_unspecified() {
            listening.set_ip([127, 0, 0, 1].into());
        }
        format!("\nTo play your game, open http://{listening}/dev/\n\n")
    }

    /// Everything under `/dev`.
    pub fn routes(&self) -> BoxedFilter<(Response,)> {
        let status = Arc::clone(&self.status);
        let path = warp::path("dev").and(warp::get()).and(warp::path::full());
        let routes = path.and_then(move |path: warp::path::FullPath| {
            let reply = match path.as_str() {
                "/dev" => Some(warp::redirect::found(Uri::from_static("/dev/")).into_response()),
                "/dev/status" => Some(reply::json(&*lock(&status)).into_response()),
                path => path.strip_prefix("/dev/").and_then(file),
            };
            std::future::ready(reply.ok_or_else(warp::reject::not_found))
        });
        routes.or(self.card_route()).unify().boxed()
    }

    /// `PUT /dev/cards/HASH` saves that game's card, and answers with a sentence. No other site's page
    /// can send a `PUT` here, and nobody knows a hash who can't reach this server.
    fn card_route(&self) -> BoxedFilter<(Response,)> {
        let status = Arc::clone(&self.status);
        let request = warp::path!("dev" / "cards" / String).and(warp::put());
        let body = warp::body::content_length_limit(MAX_UPLOAD_BYTES).and(warp::body::bytes());
        let route = request.and(body).map(move |hash: String, image: Bytes| {
            let place = lock(&status).card_place(&hash).cloned();
            let place = place.context("the game has been built again meanwhile");
            match place.and_then(|place| place.write(&Card::read(&image)?)) {
                Ok(path) => format!("Saved as {}", path.display()).into_response(),
                Err(error) => {
                    let sentence = format!("The card wasn't saved: {error:#}");
                    reply::with_status(sentence, StatusCode::BAD_REQUEST).into_response()
                }
            }
        });
        route.boxed()
    }
}

fn file(path: &str) -> Option<Response> {
    let &(_, media_type, content) = FILES.iter().find(|file| file.0 == path)?;
    let fill = |text: String, (name, limit): &(&str, usize)| text.replace(name, &limit.to_string());
    let reply = reply::with_header(
        LIMITS.iter().fold(content.into(), fill),
        "content-type",
        format!("{media_type}; charset=utf-8"),
    );
    Some(reply::with_header(reply, "content-security-policy", POLICY).into_response())
}
