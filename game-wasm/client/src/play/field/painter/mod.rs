//! The kit's [`Canvas`] on a 2D canvas. A call into the browser costs far more than arithmetic, so
//! scaling is done here, a colour or font is only set when it changes, and browser objects are
//! cached.

mod canvas;

use std::f64::consts::TAU;
use std::ops::Range;

use parlor_kit::{Camera, Canvas, Color, Vec2, vec2};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmap, Path2d};

use super::{SeatAppearance, cache::Cache, cache::key_of};
use crate::games::Assets;
use crate::platform::{El, dom, language};
use crate::ui::context_loss;

#[wasm_bindgen]
extern "C" {
    /// `web-sys` takes a colour or a text as `&str`, and copies it out of wasm on every call.
    #[wasm_bindgen(extends = CanvasRenderingContext2d)]
    type Context;

    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Context, style: &JsValue);

    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Context, style: &JsValue);

    #[wasm_bindgen(method, js_name = fillText)]
    fn fill_string(this: &Context, text: &JsValue, x: f64, y: f64);

    /// From a rectangle of the image to one of the canvas.
    #[wasm_bindgen(method, js_name = drawImage)]
    fn draw_bitmap(
        this: &Context,
        image: &ImageBitmap,
        from_x: f32,
        from_y: f32,
        from_width: f32,
        from_height: f32,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    );
}

/// Browser objects and measurements from earlier frames.
#[derive(Default)]
struct Caches {
    colors: Cache<JsValue, 1024>,
    /// A light of radius 1 for each opaque colour.
    glows: Cache<CanvasGradient, 32>,
    /// By the hash of their rectangles.
    paths: Cache<Path2d, 64>,
    /// The game, and the count of languages, that the two below are for.
    words: (&'static str, u32),
    /// Translated, by the hash of the text.
    strings: Cache<JsValue, 64>,
    /// In pixels, by the hash of the text and its size.
    widths: Cache<f32, 64>,
}

impl Caches {
    fn color(&mut self, color: Color) -> &JsValue {
        self.colors.get(code(color).into(), || css(color).into())
    }
}

/// One canvas and its caches.
pub(super) struct Layer {
    canvas: HtmlCanvasElement,
    context: Context,
    font_family: String,
    /// Its size, and the count of restored canvases, when its context was set up.
    set_up_for: Option<((u32, u32), u32)>,
    style: Style,
    caches: Caches,
}

/// Paints one picture on a layer.
pub(super) struct Painter<'a> {
    context: &'a Context,
    font_family: &'a str,
    caches: &'a mut Caches,
    appearances: &'a [SeatAppearance<'a>],
    assets: &'a Assets,
    /// Canvas pixels to the unit.
    scale: f32,
    style: &'a mut Style,
    /// One for each save.
    saved_styles: Vec<Style>,
}

/// What the context is known to be set to.
#[derive(Clone, Copy, Default)]
struct Style {
    fill: Option<Color>,
    stroke: Option<Color>,
    font_pixels: u32,
}

impl Layer {
    pub(super) fn new(canvas: &El) -> Self {
        let style = dom::window().get_computed_style(&canvas.0).ok().flatten();
        let font_family = style.and_then(|style| style.get_property_value("font-family").ok());
        let canvas = canvas.cast::<HtmlCanvasElement>().clone();
        Self {
            context: dom::context_2d(&canvas).unchecked_into(),
            canvas,
            font_family: font_family.unwrap_or_default(),
            set_up_for: None,
            style: Style::default(),
            caches: Caches::default(),
        }
    }

    /// Wipes the layer, for a picture of `game` that is `size` pixels large and `width` units wide.
    pub(super) fn begin<'a>(
        &'a mut self,
        size: (u32, u32),
        width: f32,
        game: &'static str,
        appearances: &'a [SeatAppearance<'a>],
        assets: &'a Assets,
    ) -> Painter<'a> {
        let context = &self.context;
        // A resize resets the context, and so does a phone that takes the canvas's memory for a while.
        let set_up_for = (size, context_loss::restorations());
        if self.set_up_for.replace(set_up_for) != Some(set_up_for) {
            self.canvas.set_width(size.0);
            self.canvas.set_height(size.1);
            context.set_line_cap("round");
            context.set_line_join("round");
            context.set_text_align("center");
            context.set_text_baseline("middle");
            self.style = Style::default();
        }
        let words = (game, language::generation());
        if std::mem::replace(&mut self.caches.words, words) != words {
            (self.caches.strings, self.caches.widths) = Default::default();
        }
        context.clear_rect(0.0, 0.0, size.0.into(), size.1.into());
        Painter {
            context,
            font_family: &self.font_family,
            caches: &mut self.caches,
            appearances,
            assets,
            scale: size.0 as f32 / width,
            style: &mut self.style,
            saved_styles: Vec::new(),
        }
    }
}

impl Painter<'_> {
    /// Paints in field units, as a camera sees them.
    pub(super) fn through(&mut self, camera: Option<Camera>, paint: &dyn Fn(&mut Self)) {
        let Some(camera) = camera else {
            return paint(self);
        };
        self.save();
        self.translate(camera.to_screen(Vec2::default()));
        self.scale(vec2(camera.zoom, camera.zoom));
        paint(self);
        self.restore();
    }

    /// The width of a line of text.
    pub(super) fn text_width(&mut self, text: &str, height: f32) -> f32 {
        self.set_font(height);
        let (game, _) = self.caches.words;
        let measure = || {
            self.context
                .measure_text(&language::of_game(game, text))
                .map_or(0.0, |it| it.width() as f32)
        };
        let key = key_of(text.bytes().map(u32::from).chain([self.style.font_pixels]));
        self.caches.widths.get(key, measure) / self.scale
    }

    fn pixels(&self, length: f32) -> f64 {
        (length * self.scale).into()
    }

    fn position(&self, position: Vec2) -> (f64, f64) {
        (self.pixels(position.x), self.pixels(position.y))
    }

    fn set_fill(&mut self, color: Color) {
        if self.style.fill.replace(color) != Some(color) {
            self.context.set_fill(self.caches.color(color));
        }
    }

    fn set_font(&mut self, height: f32) {
        let pixels = (self.pixels(height).round() as u32).max(1);
        if std::mem::replace(&mut self.style.font_pixels, pixels) != pixels {
            self.context
                .set_font(&format!("bold {pixels}px {}", self.font_family));
        }
    }

    fn fill_path(&mut self, color: Color) {
        self.set_fill(color);
        self.context.fill();
    }

    fn stroke_path(&mut self, width: f32, color: Color) {
        if width > 0.0 {
            if self.style.stroke.replace(color) != Some(color) {
                self.context.set_stroke(self.caches.color(color));
            }
            self.context.set_line_width(self.pixels(width));
            self.context.stroke();
        }
    }

    fn trace_arc(&self, centre: Vec2, radius: f32, turns: Range<f32>) {
        let (x, y) = self.position(centre);
        let angle = |turns: f32| (f64::from(turns) - 0.25) * TAU;
        self.context.begin_path();
        if radius > 0.0 && !turns.is_empty() {
            let (from, to) = (angle(turns.start), angle(turns.end));
            self.context.arc(x, y, self.pixels(radius), from, to).ok();
        }
    }

    fn trace(&self, points: &[Vec2]) {
        self.context.begin_path();
        for (x, y) in points.iter().map(|point| self.position(*point)) {
            self.context.line_to(x, y);
        }
    }

    fn set_glow(&mut self, color: Color) {
        let make = || {
            let glow = self
                .context
                .create_radial_gradient(0.0, 0.0, 0.0, 0.0, 0.0, 1.0);
            let glow = glow.unwrap_throw();
            for (reach, share) in [(0.0, 1.0), (0.35, 0.5), (0.7, 0.12), (1.0, 0.0)] {
                glow.add_color_stop(reach, &css(color.faded(share))).ok();
            }
            glow
        };
        self.context
            .set_fill(self.caches.glows.get(code(color).into(), make));
    }

    fn fill_cached_rects(&mut self, corners: &[Vec2], size: Vec2, radius: f32) {
        let scale = self.scale;
        let pixels = |length: f32| f64::from(length * scale);
        let make = || {
            let path = Path2d::new().unwrap_throw();
            for corner in corners {
                let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(pixels);
                path.round_rect_with_f64(x, y, width, height, pixels(radius))
                    .ok();
            }
            path
        };
        let shape = [size, vec2(radius, scale)];
        let xs = corners.iter().chain(&shape).map(|it| it.x.to_bits());
        let ys = corners.iter().chain(&shape).map(|it| it.y.to_bits());
        let key = key_of(xs.chain(ys));
        self.context
            .fill_with_path_2d(self.caches.paths.get(key, make));
    }
}

fn css(color: Color) -> String {
    format!("#{:08x}", code(color))
}

fn code(color: Color) -> u32 {
    u32::from_be_bytes(color.rgba())
}
