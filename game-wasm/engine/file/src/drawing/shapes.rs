//! The page's side: checks and paints a list of shapes.

use parlor_kit::{Align, Color, Vec2, vec2};

use super::kind::*;
use super::{MAX_NUMBER, MAX_SHAPES, Surface, UNREADABLE, color_of};

/// Far more than fits across a field. A longer text is cut.
const MAX_TEXT_BYTES: usize = 1024;

/// How deep saves may go. Any further ones do nothing, and nor do their restores.
const MAX_SAVES: usize = 32;

/// By their number in a shape.
const ALIGNS: [Align; 3] = [Align::Left, Align::Centre, Align::Right];

/// Its kind, colour, numbers as bytes, and text.
type Shape<'a> = (u8, [u8; 4], &'a [u8], &'a str);

/// Takes the first shape off `list`.
fn take<'a>(list: &mut &'a [u8]) -> Option<Shape<'a>> {
    let (&[kind, red, green, blue, alpha, ref length @ ..], rest) =
        list.split_first_chunk::<9>()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let (words, text) = body.split_at_checked(match kind {
        TEXT => 4 * 3,
        ALIGNED_TEXT => 4 * 4,
        IMAGE => 4 * 10,
        ..=CLIP => body.len(),
        _ => return None,
    })?;
    *list = rest;
    Some((
        kind,
        [red, green, blue, alpha],
        words,
        str::from_utf8(text).ok()?,
    ))
}

/// Fails, with the reason, if a shape can't be read or is one too many.
pub(super) fn check(mut list: &[u8]) -> Result<(), &'static str> {
    for _ in 0..=MAX_SHAPES {
        if list.is_empty() {
            return Ok(());
        }
        take(&mut list).ok_or(UNREADABLE)?;
    }
    Err("its drawing has over 20000 shapes")
}

/// Leaves the surface's transform and clip as they were.
pub(super) fn paint(mut list: &[u8], surface: &mut dyn Surface) {
    let (mut numbers, mut points, mut depth) = (Vec::new(), Vec::new(), None);
    while let Some((kind, color, words, text)) = take(&mut list) {
        // Most lists have no transform, and are spared this.
        if kind >= SAVE && depth.is_none() {
            surface.save();
            depth = Some(0);
        }
        numbers.clear();
        numbers.extend(words.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
        match (kind, &mut depth) {
            (SAVE, Some(depth)) => {
                *depth += 1;
                (*depth <= MAX_SAVES).then(|| surface.save());
            }
            (RESTORE, Some(depth @ 1..)) => {
                (*depth <= MAX_SAVES).then(|| surface.restore());
                *depth -= 1;
            }
            _ if numbers.iter().all(|number| number.abs() <= MAX_NUMBER) => {
                let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
                paint_shape(
                    surface,
                    (kind, color_of(color)),
                    &numbers,
                    &mut points,
                    text,
                );
            }
            _ => {}
        }
    }
    for _ in 0..depth.map_or(0, |depth| 1 + depth.min(MAX_SAVES)) {
        surface.restore();
    }
}

/// `points` is only there to be used again. A shape with the wrong count of numbers is left out.
fn paint_shape(
    canvas: &mut dyn Surface,
    (kind, color): (u8, Color),
    numbers: &[f32],
    points: &mut Vec<Vec2>,
    text: &str,
) {
    fn pairs<'a>(numbers: &[f32], points: &'a mut Vec<Vec2>) -> &'a [Vec2] {
        points.clear();
        points.extend(numbers.as_chunks().0.iter().map(|&[x, y]| vec2(x, y)));
        points
    }
    let align = |number: f32| ALIGNS[number as usize % ALIGNS.len()];
    match (kind, numbers) {
        (RECTS, &[width, height, radius, ref corners @ ..]) => {
            canvas.rects(pairs(corners, points), vec2(width, height), radius, color);
        }
        (CIRCLE, &[radius, x, y]) => canvas.circle(vec2(x, y), radius, color),
        (ARC, &[radius, from, to, width, x, y]) => {
            canvas.arc(vec2(x, y), radius, from..to, width, color);
        }
        (LINE, &[width, ref through @ ..]) => canvas.line(pairs(through, points), width, color),
        (POLYGON, corners) => canvas.polygon(pairs(corners, points), color),
        (GLOW, &[radius, x, y]) => canvas.glow(vec2(x, y), radius, color),
        (TEXT, &[height, x, y]) => canvas.text(text, vec2(x, y), height, color),
        (PICTURE, &[seat, radius, x, y]) => canvas.picture(seat as usize, vec2(x, y), radius),
        (ALIGNED_TEXT, &[side, height, x, y]) => {
            canvas.aligned_text(text, vec2(x, y), align(side), height, color);
        }
        (NAME, &[seat, side, height, x, y]) => {
            canvas.name(seat as usize, vec2(x, y), align(side), height, color);
        }
        (IMAGE, &[ref part @ .., radians, x, y, width, height]) => {
            let part = part.try_into().unwrap_or_default();
            canvas.image_part(text, part, vec2(x, y), vec2(width, height), radians);
        }
        (TRANSLATE, &[x, y]) => canvas.translate(vec2(x, y)),
        (ROTATE, &[radians]) => canvas.rotate(radians),
        (SCALE, &[x, y]) => canvas.scale(vec2(x, y)),
        (CLIP, corners) => canvas.clip(pairs(corners, points)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use parlor_kit::{About, Asset, Canvas, Controls, Image, Steering, palette::GOLD};

    use super::*;
    use crate::drawing::recorder::Recorder;

    const CAR: Image = Image::new(Asset {
        path: "car.png",
        bytes: &[],
    });
    const ABOUT: About = About::new("", "", Controls::new(Steering::Held)).with_images(&[CAR]);

    fn record(draw: impl FnOnce(&mut Recorder)) -> Vec<u8> {
        let mut list = Vec::new();
        draw(&mut Recorder::new(&mut list, &ABOUT));
        list
    }

    fn repaint(list: &[u8]) -> Result<Vec<u8>, &'static str> {
        check(list).map(|()| record(|recorder| paint(list, recorder)))
    }

    #[test]
    fn every_shape_and_every_opacity_is_painted_as_it_was_drawn() {
        let points = [vec2(1.0, 2.0), vec2(3.0, 4.0), vec2(5.0, -6.0)];
        let list = record(|canvas| {
            canvas.rects(&points, vec2(7.0, 8.0), 9.0, GOLD);
            canvas.arc(points[0], 3.0, 0.25..0.5, 4.0, GOLD);
            canvas.line(&points, 7.0, GOLD);
            canvas.polygon(&points, GOLD);
            canvas.glow(points[0], 3.0, GOLD);
            canvas.text("Zoë 小明", points[0], 3.0, GOLD);
            canvas.picture(5, points[0], 3.0);
            canvas.aligned_text("Zoë", points[0], Align::Right, 3.0, GOLD);
            canvas.name(5, points[0], Align::Left, 3.0, GOLD);
            let frame = CAR.in_frames(4, 2).frame(5).faded(0.5);
            canvas.image(frame, points[0], points[1], 7.0);
            for step in 0..=1000_u16 {
                canvas.circle(points[0], 3.0, GOLD.faded(f32::from(step) / 1000.0));
            }
        });

        assert_eq!(repaint(&list), Ok(list));
    }

    #[test]
    fn a_list_cant_leave_a_transform_behind_or_undo_the_pages_own() {
        let moves = |canvas: &mut Recorder| {
            canvas.translate(vec2(1.0, 2.0));
            canvas.rotate(3.0);
            canvas.scale(vec2(4.0, 5.0));
            canvas.clip(&[vec2(6.0, 7.0)]);
        };
        let careless = record(|canvas| {
            canvas.restore();
            moves(canvas);
            (0..100).for_each(|_| canvas.save());
        });
        let balanced = record(|canvas| {
            canvas.save();
            moves(canvas);
            (0..MAX_SAVES).for_each(|_| canvas.save());
            (0..=MAX_SAVES).for_each(|_| canvas.restore());
        });

        assert_eq!(repaint(&careless), Ok(balanced));
    }

    #[test]
    #[should_panic = "bus.png is not in ABOUT's with_images or with_sounds"]
    fn an_image_that_is_not_listed_is_named() {
        let (path, bytes, at) = ("bus.png", &[], Vec2::default());

        record(|canvas| canvas.image(Image::new(Asset { path, bytes }), at, at, 0.0));
    }

    #[test]
    fn a_shape_with_a_wild_number_is_left_out_and_a_long_text_is_cut() {
        let text =
            |bytes: usize| record(|it| it.text(&"é".repeat(bytes / 2), vec2(0.0, 0.0), 1.0, GOLD));
        let wild = record(|canvas| {
            for radius in [f32::NAN, f32::INFINITY, -1e9] {
                canvas.circle(vec2(0.0, 0.0), radius, GOLD);
            }
        });

        assert_eq!(repaint(&[wild, text(5000)].concat()), Ok(text(1024)));
    }

    #[test]
    fn a_list_that_is_cut_short_unknown_or_too_long_is_refused() {
        let circle = record(|canvas| canvas.circle(vec2(0.0, 0.0), 1.0, GOLD));

        assert!((1..circle.len()).all(|length| repaint(&circle[..length]).is_err()));
        assert!(repaint(&[&[99], &circle[1..]].concat()).is_err());
        assert!(repaint(&circle.repeat(MAX_SHAPES)).is_ok());
        assert!(repaint(&circle.repeat(MAX_SHAPES + 1)).is_err());
    }
}
