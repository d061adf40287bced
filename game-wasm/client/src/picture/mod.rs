//! Members' pictures: what travels as an `avatar`, and how it becomes pixels.
//!
//! An avatar is a small JPEG or PNG, or `face` and four bytes from which every client draws the
//! same face. Anything else is shown as a face drawn from the member's id.

mod face;
mod photo;
mod raster;

use std::{cell::Cell, rc::Rc};

use parlor_kit::Look;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

pub(crate) use photo::shrink;

use crate::{
    dom::{self, El},
    random, storage,
};

const FACE: &[u8] = b"face";

/// The avatar of a face that has not been seen before.
pub(crate) fn new_face() -> Vec<u8> {
    [FACE, &random::bytes::<4>()].concat()
}

/// Something to show for a member or a bot. Clones are cheap.
#[derive(Clone)]
pub(crate) struct Picture(Rc<Images>);

struct Images {
    /// Says which picture an `<img>` shows, more cheaply than its address would.
    serial: u32,
    drawn: HtmlImageElement,
    /// Takes the place of `drawn` once it has decoded, which it may never do.
    photo: Option<HtmlImageElement>,
}

impl Picture {
    /// The picture for bytes that may come from anyone.
    pub(crate) fn of_member(id: u64, avatar: &[u8]) -> Self {
        let seed = avatar
            .strip_prefix(FACE)
            .and_then(|seed| seed.try_into().ok())
            .map_or(id, |seed| u32::from_le_bytes(seed).into());
        let photo = raster::media_type(avatar)
            .map(|kind| format!("data:{kind};base64,{}", storage::to_base64(avatar)));
        Self::new(&face::creature(seed), photo.as_deref())
    }

    pub(crate) fn of_bot(look: Look) -> Self {
        Self::new(&face::robot(look), None)
    }

    fn new(drawn: &str, photo: Option<&str>) -> Self {
        thread_local!(static SERIAL: Cell<u32> = const { Cell::new(0) });
        let load = |address: &str| {
            let image: HtmlImageElement = dom::create("img");
            image.set_src(address);
            image
        };
        Self(Rc::new(Images {
            serial: SERIAL.replace(SERIAL.get().wrapping_add(1)),
            drawn: load(drawn),
            photo: photo.map(load),
        }))
    }

    fn photo(&self) -> Option<&HtmlImageElement> {
        self.0.photo.as_ref().filter(|photo| is_loaded(photo))
    }

    /// An image that a canvas can draw now.
    pub(crate) fn image(&self) -> Option<&HtmlImageElement> {
        self.photo()
            .or(Some(&self.0.drawn).filter(|drawn| is_loaded(drawn)))
    }

    pub(crate) fn show_in(&self, img: &El) {
        let photo = self.photo();
        let tag = format!("{} {}", self.0.serial, photo.is_some());
        if img.change("data-picture", &tag) {
            img.set("src", &photo.unwrap_or(&self.0.drawn).src());
        }
    }
}

fn is_loaded(image: &HtmlImageElement) -> bool {
    image.complete() && image.natural_width() > 0
}

fn square_canvas(side: u32) -> (HtmlCanvasElement, CanvasRenderingContext2d) {
    let canvas: HtmlCanvasElement = dom::create("canvas");
    canvas.set_width(side);
    canvas.set_height(side);
    let context = canvas.get_context("2d").ok().flatten();
    (canvas, context.expect_throw("no canvas").unchecked_into())
}
