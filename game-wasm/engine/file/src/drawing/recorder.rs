//! The game's side: records what it draws.

use std::ops::Range;

use parlor_kit::{About, Align, Canvas, Color, Image, Vec2};

use super::Surface;
use super::kind::*;
use crate::BUFFER_BYTES;
use crate::mistakes::assert_listed;

/// For the kinds that have no colour.
const NONE: Color = Color::hex(0);

/// A canvas that adds each shape to a list.
///
/// It panics when the list is full, which also ends a loop that would draw for ever.
pub(super) struct Recorder<'a> {
    list: &'a mut Vec<u8>,
    about: &'a About,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(list: &'a mut Vec<u8>, about: &'a About) -> Self {
        Self { list, about }
    }

    fn add(&mut self, kind: u8, color: Color, numbers: &[f32], points: &[Vec2], text: &str) {
        let length = 4 * numbers.len() + 8 * points.len() + text.len();
        let list = &mut *self.list;
        list.push(kind);
        list.extend_from_slice([color.rgba(), (length as u32).to_le_bytes()].as_flattened());
        for number in numbers {
            list.extend_from_slice(&number.to_le_bytes());
        }
        for point in points {
            list.extend_from_slice([point.x, point.y].map(f32::to_le_bytes).as_flattened());
        }
        list.extend_from_slice(text.as_bytes());
        assert!(list.len() <= BUFFER_BYTES, "a drawing takes over 1 MiB");
    }
}

impl Canvas for Recorder<'_> {
    fn rects(&mut self, corners: &[Vec2], size: Vec2, radius: f32, color: Color) {
        self.add(RECTS, color, &[size.x, size.y, radius], corners, "");
    }

    fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.add(CIRCLE, color, &[radius], &[centre], "");
    }

    fn arc(&mut self, centre: Vec2, radius: f32, turns: Range<f32>, width: f32, color: Color) {
        let numbers = [radius, turns.start, turns.end, width];
        self.add(ARC, color, &numbers, &[centre], "");
    }

    fn line(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.add(LINE, color, &[width], points, "");
    }

    fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.add(POLYGON, color, &[], points, "");
    }

    fn glow(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.add(GLOW, color, &[radius], &[centre], "");
    }

    fn text(&mut self, text: &str, centre: Vec2, height: f32, color: Color) {
        self.add(TEXT, color, &[height], &[centre], text);
    }

    fn picture(&mut self, seat: usize, centre: Vec2, radius: f32) {
        let numbers = [seat as f32, radius];
        self.add(PICTURE, NONE, &numbers, &[centre], "");
    }

    fn aligned_text(&mut self, text: &str, at: Vec2, align: Align, height: f32, color: Color) {
        let numbers = [(align as u8).into(), height];
        self.add(ALIGNED_TEXT, color, &numbers, &[at], text);
    }

    fn name(&mut self, seat: usize, at: Vec2, align: Align, height: f32, color: Color) {
        let numbers = [seat as f32, (align as u8).into(), height];
        self.add(NAME, color, &numbers, &[at], "");
    }

    fn image(&mut self, image: Image, centre: Vec2, size: Vec2, radians: f32) {
        assert_listed(self.about, image.file);
        self.image_part(image.file.path, image.part(), centre, size, radians);
    }

    fn save(&mut self) {
        self.add(SAVE, NONE, &[], &[], "");
    }

    fn restore(&mut self) {
        self.add(RESTORE, NONE, &[], &[], "");
    }

    fn translate(&mut self, by: Vec2) {
        self.add(TRANSLATE, NONE, &[], &[by], "");
    }

    fn rotate(&mut self, radians: f32) {
        self.add(ROTATE, NONE, &[radians], &[], "");
    }

    fn scale(&mut self, by: Vec2) {
        self.add(SCALE, NONE, &[], &[by], "");
    }

    fn clip(&mut self, points: &[Vec2]) {
        self.add(CLIP, NONE, &[], points, "");
    }
}

impl Surface for Recorder<'_> {
    fn image_part(&mut self, path: &str, part: [f32; 5], centre: Vec2, size: Vec2, radians: f32) {
        let [left, top, width, height, opacity] = part;
        let numbers = [left, top, width, height, opacity, radians];
        self.add(IMAGE, NONE, &numbers, &[centre, size], path);
    }
}
