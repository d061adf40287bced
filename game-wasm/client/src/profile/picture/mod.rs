//! Members' pictures: what travels as an `avatar`, and how it becomes pixels.
//!
//! An avatar is a small JPEG or PNG, or `face` and four bytes from which every client draws the
//! same face. Anything else is shown as a face drawn from the member's id.

mod decode;
mod face;
mod photo;
mod validate;

use std::hash::{Hash, Hasher};
use std::{cell::Cell, rc::Rc};

use gloo_events::EventListener;
use js_sys::futures::spawn_local;
use parlor_kit::Look;
use web_sys::HtmlCanvasElement;

pub(crate) use photo::shrink;

use crate::platform::{El, dom, dom::context_2d, random};
use crate::ui::context_loss;

const FACE: &[u8] = b"face";

/// As large as the page's portraits.
const SIDE_PX: u32 = 160;

/// The avatar of a new random face.
pub(crate) fn new_face() -> Vec<u8> {
    [FACE, &random::bytes::<4>()].concat()
}

/// The picture of a member or a bot. Clones are cheap.
#[derive(Clone)]
pub(crate) struct Picture {
    pixels: Rc<Pixels>,
    _on_restored: Rc<EventListener>,
}

/// A canvas outside the page, with all that is needed to draw it again.
struct Pixels {
    canvas: HtmlCanvasElement,
    face: Face,
    /// Has passed validation.
    photo: Option<Vec<u8>>,
    /// Changes whenever the canvas does.
    serial: Cell<u32>,
}

enum Face {
    Creature(u64),
    Robot(Look),
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.pixels, &other.pixels)
    }
}

/// The hash changes whenever a copy in the page may be out of date.
impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pixels.serial.get(), context_loss::restorations()).hash(state);
    }
}

impl Picture {
    /// The picture for bytes that may come from anyone. A photo covers the drawn face once it has
    /// decoded, which it may never do.
    pub(crate) fn of_member(id: u64, avatar: &[u8]) -> Self {
        let seed = avatar
            .strip_prefix(FACE)
            .and_then(|seed| seed.try_into().ok())
            .map_or(id, |seed| u32::from_le_bytes(seed).into());
        let photo = validate::is_small_and_still(avatar).then(|| avatar.to_vec());
        Self::new(Face::Creature(seed), photo)
    }

    pub(crate) fn of_bot(look: Look) -> Self {
        Self::new(Face::Robot(look), None)
    }

    fn new(face: Face, photo: Option<Vec<u8>>) -> Self {
        let pixels = Rc::new(Pixels {
            canvas: square_canvas(SIDE_PX),
            face,
            photo,
            serial: Cell::default(),
        });
        pixels.draw();
        let wiped = Rc::clone(&pixels);
        let on_restored = context_loss::on_restored(&pixels.canvas, move || wiped.draw());
        Self {
            pixels,
            _on_restored: Rc::new(on_restored),
        }
    }

    pub(crate) fn canvas(&self) -> &HtmlCanvasElement {
        &self.pixels.canvas
    }

    /// Copies the picture to the `.face` canvas within `parent`.
    pub(crate) fn show_in(&self, parent: &El) {
        let face = parent.at(".face");
        if face.is_stale(self) {
            copy(self.canvas(), face.cast());
        }
    }
}

impl Pixels {
    fn draw(self: &Rc<Self>) {
        match self.face {
            Face::Creature(seed) => face::draw_creature(&self.canvas, seed),
            Face::Robot(look) => face::draw_robot(&self.canvas, look),
        }
        self.serial.set(next_serial());
        let pixels = Rc::clone(self);
        spawn_local(async move {
            if let Some(photo) = &pixels.photo
                && decode::draw_bytes(photo, &pixels.canvas).await.is_ok()
            {
                pixels.serial.set(next_serial());
            }
        });
    }
}

fn next_serial() -> u32 {
    thread_local!(static SERIAL: Cell<u32> = const { Cell::new(0) });
    SERIAL.replace(SERIAL.get().wrapping_add(1))
}

fn square_canvas(side_px: u32) -> HtmlCanvasElement {
    let canvas: HtmlCanvasElement = dom::create("canvas");
    canvas.set_width(side_px);
    canvas.set_height(side_px);
    canvas
}

fn copy(from: &HtmlCanvasElement, to: &HtmlCanvasElement) {
    let side = to.width().into();
    let _ = context_2d(to)
        .draw_image_with_html_canvas_element_and_dw_and_dh(from, 0.0, 0.0, side, side);
}
