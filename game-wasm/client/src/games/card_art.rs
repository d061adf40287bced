//! The picture on a game's card. It is fetched when it comes into sight, and released when it leaves.
//!
//! It is on a canvas because a browser keeps every `<img>` that has been seen decoded, which for 200
//! games is over 300 MiB.

use js_sys::Array;
use js_sys::futures::{JsFuture, spawn_local};
use parlor_kit::{Look, MAX_SEATS};
use parlor_party::GameId;
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, IntersectionObserver, IntersectionObserverEntry};

use super::list::card_of;
use crate::platform::{El, dom, http};

/// A canvas has its picture's address in the first of these, and while it is in sight in the second.
const ADDRESS: &str = "data-address";
const WANTED: &str = "data-wanted";

thread_local! {
    static SIGHT: IntersectionObserver = {
        let on_change = Closure::<dyn Fn(Array)>::new(|entries: Array| {
            for entry in entries.iter().map(IntersectionObserverEntry::unchecked_from_js) {
                let canvas = El(entry.target());
                match canvas.get(ADDRESS).filter(|_| entry.is_intersecting()) {
                    Some(address) => spawn_local(async move { _ = load(&canvas, &address).await }),
                    None => release(&canvas),
                }
            }
        });
        IntersectionObserver::new(on_change.into_js_value().unchecked_ref()).unwrap_throw()
    };
}

/// A game with no picture gets its initial, in a colour that its name picks. A picture is fetched
/// again when the count of `restorations` has changed.
pub(super) fn paint(art: &El, id: GameId, name: &str, restorations: u32) {
    let (canvas, address) = (art.at("canvas"), card_of(id));
    let initial = name.trim().chars().take(address.is_none().into());
    let look = Look::new(dom::hash(name) as usize % MAX_SEATS);
    art.set("data-initial", &String::from_iter(initial));
    art.color(address.is_none().then(|| look.color()));
    if canvas.is_stale((&address, restorations)) {
        release(canvas.set(ADDRESS, address.as_deref().unwrap_or_default()));
        SIGHT.with(|sight| {
            sight.unobserve(&canvas.0);
            address.inspect(|_| sight.observe(&canvas.0));
        });
    }
}

async fn load(canvas: &El, address: &str) -> Result<(), JsValue> {
    canvas.set(WANTED, address);
    let file = http::blob(address).await?;
    let image = JsFuture::from(dom::window().create_image_bitmap_with_blob(&file)?).await?;
    let image: &ImageBitmap = image.unchecked_ref();
    if canvas.get(WANTED).as_deref() == Some(address) {
        resize(canvas, image.width(), image.height());
        dom::context_2d(canvas.cast()).draw_image_with_image_bitmap(image, 0.0, 0.0)?;
    }
    image.close();
    Ok(())
}

fn release(canvas: &El) {
    resize(canvas.flag(WANTED, false), 0, 0);
}

fn resize(canvas: &El, width: u32, height: u32) {
    canvas.set("width", &width.to_string());
    canvas.set("height", &height.to_string());
}
