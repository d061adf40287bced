//! Each kind of shape, as calls into the browser.

use std::ops::Range;

use parlor_file::Surface;
use parlor_kit::{Align, Canvas, Color, Vec2, palette, vec2};

use super::Painter;
use crate::platform::language;
use crate::play::field::{cache::key_of, name_tags::short_name};

/// This many rectangles are likely to be scenery, and to be there on the next frame too.
const MIN_CACHED_RECTS: usize = 6;

impl Canvas for Painter<'_> {
    fn rects(&mut self, corners: &[Vec2], size: Vec2, radius: f32, color: Color) {
        if size.x <= 0.0 || size.y <= 0.0 {
            return;
        }
        if corners.len() >= MIN_CACHED_RECTS {
            self.set_fill(color);
            return self.fill_cached_rects(corners, size, radius.max(0.0));
        }
        let ((width, height), radius) = (self.position(size), self.pixels(radius));
        let context = self.context;
        context.begin_path();
        for (x, y) in corners.iter().map(|corner| self.position(*corner)) {
            match radius > 0.0 {
                true => _ = context.round_rect_with_f64(x, y, width, height, radius),
                false => context.rect(x, y, width, height),
            }
        }
        self.fill_path(color);
    }

    fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.trace_arc(centre, radius, 0.0..1.0);
        self.fill_path(color);
    }

    fn arc(&mut self, centre: Vec2, radius: f32, turns: Range<f32>, width: f32, color: Color) {
        self.trace_arc(centre, radius, turns);
        self.stroke_path(width, color);
    }

    fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.trace(points);
        self.stroke_path(width, color);
    }

    fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.trace(points);
        self.fill_path(color);
    }

    fn glow(&mut self, centre: Vec2, radius: f32, color: Color) {
        let [red, green, blue, alpha] = color.rgba();
        let ((x, y), radius, context) = (self.position(centre), self.pixels(radius), self.context);
        if radius > 0.0 {
            context.save();
            self.set_glow(Color::hex(u32::from_be_bytes([0, red, green, blue])));
            context.set_global_alpha(f64::from(alpha) / 255.0);
            context.transform(radius, 0.0, 0.0, radius, x, y).ok();
            context.fill_rect(-1.0, -1.0, 2.0, 2.0);
            context.restore();
        }
    }

    fn text(&mut self, text: &str, centre: Vec2, height: f32, color: Color) {
        if height > 0.0 {
            let (x, y) = self.position(centre);
            self.set_font(height);
            self.set_fill(color);
            let key = key_of(text.bytes().map(u32::from));
            let (game, _) = self.caches.words;
            let translate = || language::of_game(game, text).into();
            let string = self.caches.strings.get(key, translate);
            self.context.fill_string(string, x, y);
        }
    }

    fn picture(&mut self, seat: usize, centre: Vec2, radius: f32) {
        let Some(appearance) = self.appearances.get(seat).filter(|_| radius > 0.0) else {
            return;
        };
        let look = appearance.look;
        self.circle(centre, radius, look.color());
        let Some(picture) = appearance.picture else {
            return look.draw_emblem(self, centre, radius * 0.7, palette::NIGHT);
        };
        let ((x, y), radius, context) = (self.position(centre), self.pixels(radius), self.context);
        context.save();
        context.clip();
        let (left, top, side) = (x - radius, y - radius, 2.0 * radius);
        let _ = context
            .draw_image_with_html_canvas_element_and_dw_and_dh(picture, left, top, side, side);
        context.restore();
    }

    fn aligned_text(&mut self, text: &str, at: Vec2, align: Align, height: f32, color: Color) {
        let share = match align {
            Align::Left => 0.5,
            Align::Centre => 0.0,
            Align::Right => -0.5,
        };
        let centre = at + vec2(share * self.text_width(text, height), 0.0);
        self.text(text, centre, height, color);
    }

    fn name(&mut self, seat: usize, at: Vec2, align: Align, height: f32, color: Color) {
        if let Some(appearance) = self.appearances.get(seat) {
            self.aligned_text(&short_name(appearance), at, align, height, color);
        }
    }

    fn save(&mut self) {
        self.saved_styles.push(*self.style);
        self.context.save();
    }

    fn restore(&mut self) {
        *self.style = self.saved_styles.pop().unwrap_or_default();
        self.context.restore();
    }

    fn translate(&mut self, by: Vec2) {
        let (x, y) = self.position(by);
        self.context.translate(x, y).ok();
    }

    fn rotate(&mut self, radians: f32) {
        self.context.rotate(radians.into()).ok();
    }

    fn scale(&mut self, by: Vec2) {
        self.context.scale(by.x.into(), by.y.into()).ok();
    }

    fn clip(&mut self, points: &[Vec2]) {
        self.trace(points);
        self.context.clip();
    }
}

impl Surface for Painter<'_> {
    fn image_part(&mut self, path: &str, part: [f32; 5], centre: Vec2, size: Vec2, radians: f32) {
        let image = self.assets.image(path);
        let Some((image, [across, down])) = image.filter(|_| size.x > 0.0 && size.y > 0.0) else {
            return;
        };
        let ([left, top, width, height, opacity], size) = (part, self.position(size));
        let ((x, y), turn) = (self.position(centre), Vec2::from_angle(radians));
        let (cos, sin) = (f64::from(turn.x), f64::from(turn.y));
        self.context.save();
        self.context.transform(cos, sin, -sin, cos, x, y).ok();
        if opacity < 1.0 {
            self.context.set_global_alpha(opacity.into());
        }
        self.context.draw_bitmap(
            image,
            left * across,
            top * down,
            width * across,
            height * down,
            -size.0 / 2.0,
            -size.1 / 2.0,
            size.0,
            size.1,
        );
        self.context.restore();
    }
}
