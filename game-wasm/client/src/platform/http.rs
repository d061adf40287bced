//! Requests to the relay's plain HTTP routes, which are all relative to the page.

use js_sys::{Array, futures::JsFuture};
use parlor_wire::Code;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Response};

use super::dom;

/// A room that anyone may enter.
#[derive(Clone, PartialEq)]
pub(crate) struct PublicRoom {
    pub(crate) code: Code,
    pub(crate) game: String,
    pub(crate) players: u32,
    pub(crate) capacity: u32,
    pub(crate) build: String,
}

/// Fails unless the answer is a 200.
pub(crate) async fn get(address: &str) -> Result<Response, JsValue> {
    let response = JsFuture::from(dom::window().fetch_with_str(address)).await?;
    let response: Response = response.unchecked_into();
    match response.status() {
        200 => Ok(response),
        status => Err(status.into()),
    }
}

/// A whole file. Fails as [`get`] does.
pub(crate) async fn blob(address: &str) -> Result<Blob, JsValue> {
    let content = JsFuture::from(get(address).await?.blob()?).await?;
    Ok(content.unchecked_into())
}

/// Where others reach the page, if the relay knows better than the page itself.
#[derive(Clone)]
pub(crate) struct PublicUrl {
    pub(crate) url: String,
    /// The relay has guessed it, and may well be wrong.
    pub(crate) is_doubtful: bool,
}

pub(crate) async fn public_url() -> Option<PublicUrl> {
    let response = get("lan").await.ok()?;
    let text = JsFuture::from(response.text().ok()?).await;
    let text = text.ok()?.as_string()?;
    text.starts_with("http").then(|| PublicUrl {
        url: text.trim().to_owned(),
        is_doubtful: response.headers().has(parlor_wire::DOUBTFUL_HEADER) == Ok(true),
    })
}

/// The public rooms that have a seat free and name their build, best first.
pub(crate) async fn public_rooms() -> Option<Vec<PublicRoom>> {
    let json = get("rooms").await.ok()?.json().ok()?;
    let rooms: Array = JsFuture::from(json).await.ok()?.dyn_into().ok()?;
    Some(rooms.iter().filter_map(|room| open_room(&room)).collect())
}

fn open_room(json: &JsValue) -> Option<PublicRoom> {
    let field = |name: &str| dom::property(json, name);
    let room = PublicRoom {
        code: field("room").as_string()?.parse().ok()?,
        game: field("game").as_string()?,
        players: field("players").as_f64()? as u32,
        capacity: field("capacity").as_f64()? as u32,
        build: field("build").as_string()?,
    };
    (room.players < room.capacity && field("locked").is_falsy()).then_some(room)
}
