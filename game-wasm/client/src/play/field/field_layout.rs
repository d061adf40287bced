//! Positions the field in the part of the stage that the style sheet keeps clear of controls.

use std::cell::Cell;
use std::rc::Rc;

use parlor_kit::{Camera, Vec2, vec2};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, ResizeObserver};

use super::FieldTransform;
use crate::platform::dom;
use crate::ui::AnimatedElement;

/// A floor that moved by whole pixels would tremble under the players. The style sheet is told these.
const FLOOR_STEPS_PER_PIXEL: f32 = 16.0;
const FLOOR_STEPS_PER_ZOOM: f32 = 100_000.0;

pub(super) struct FieldLayout {
    /// The corner and size of the clear part. Asking on each frame would force a layout.
    area: Rc<Cell<(Vec2, Vec2)>>,
    screen: AnimatedElement<4>,
    floor: AnimatedElement<5>,
    floor_place: Option<[f32; 5]>,
    shaken: AnimatedElement<2>,
}

impl FieldLayout {
    pub(super) fn new() -> Self {
        let element: HtmlElement = dom::find("#stage .pitch").0.unchecked_into();
        let area = Rc::new(Cell::default());
        let (measured, observed) = (area.clone(), element.clone());
        let on_resize = Closure::<dyn Fn()>::new(move || {
            let corner = vec2(observed.offset_left() as f32, observed.offset_top() as f32);
            let size = vec2(
                observed.offset_width() as f32,
                observed.offset_height() as f32,
            );
            measured.set((corner, size));
        });
        // It observes for as long as the page lives.
        let observer = ResizeObserver::new(on_resize.into_js_value().unchecked_ref());
        observer.unwrap_throw().observe(&element);
        let floor = dom::find("#stage .floor");
        let style = floor.cast::<HtmlElement>().style();
        let tell = |name, steps: f32| _ = style.set_property(name, &(steps as u32).to_string());
        tell("--steps-per-pixel", FLOOR_STEPS_PER_PIXEL);
        tell("--steps-per-zoom", FLOOR_STEPS_PER_ZOOM);
        Self {
            area,
            screen: AnimatedElement::new(
                dom::find("#stage .frame"),
                ["--x", "--y", "--width", "--height"],
            ),
            floor: AnimatedElement::new(floor, ["--x", "--y", "--width", "--height", "--zoom"]),
            floor_place: None,
            shaken: AnimatedElement::new(dom::find("#stage .shaken"), ["--dx", "--dy"]),
        }
    }

    /// Makes a field of this size as large as it can be, or else a camera's screen.
    pub(super) fn fit(&mut self, field: Vec2, camera: Option<Camera>) -> FieldTransform {
        let (corner, area) = self.area.get();
        let mut transform = FieldTransform::new(camera.map_or(field, |it| it.screen), corner, area);
        let corner = transform.to_stage(Vec2::default());
        let size = transform.css_size(transform.camera.screen);
        self.screen.show(Some([corner.x, corner.y, size.x, size.y]));
        self.floor_place = camera.map(|camera| {
            transform.look_through(camera);
            let at = (transform.to_stage(Vec2::default()) - corner) * FLOOR_STEPS_PER_PIXEL;
            let size = transform.css_size(field);
            let zoom = camera.zoom * FLOOR_STEPS_PER_ZOOM;
            [at.x, at.y, size.x, size.y, zoom]
        });
        transform
    }

    /// Moves the whole floor under the camera of the last [`fit`](Self::fit).
    pub(super) fn move_floor(&mut self) {
        self.floor.show(self.floor_place);
    }

    /// Moves the field by some CSS pixels, or puts it back.
    pub(super) fn shake(&mut self, by: Option<Vec2>) {
        self.shaken.show(by.map(|by| [by.x, by.y]));
    }
}
