//! Draws a face from a number: a creature for a person, a robot for a bot.
//!
//! Parts are SVG paths in a square of 100 units, of which a circle is shown.

use parlor_kit::{Color, Look, Rng, palette};
use web_sys::{HtmlCanvasElement, Path2d};

use crate::platform::dom::{context_2d, css};

const FURS: [u32; 10] = [
    0xff_b3_6b, 0xff_d9_73, 0xff_a3_b8, 0x8f_e3_c4, 0x9c_cb_ff, 0xcd_b0_ff, 0xff_f0_d9, 0xc4_e8_85,
    0xe0_a8_80, 0xff_94_80,
];
const BACKDROPS: [u32; 7] = [
    0x5b_4b_c4, 0x1f_7a_85, 0xb0_3a_6b, 0x2f_62_b8, 0x2e_7d_55, 0xb3_50_34, 0x84_3c_a8,
];

const HEAD: &str = "M15 66c0-26 16-37 35-37s35 11 35 37v40H15z";
const EARS: [&str; 7] = [
    "M19 50l3-34 25 16zM81 50l-3-34-25 16z",
    "M26 21a11 11 0 1 0 .1 0zM74 21a11 11 0 1 0 .1 0z",
    "M30 40q-11-34 4-34 11 0 11 30zM70 40q11-34-4-34-11 0-11 30z",
    "M49 34V19h2v15zM50 9a6 6 0 1 0 .1 0z",
    "M24 45q-11-11-3-25 3 11 15 14zM76 45q11-11 3-25-3 11-15 14z",
    "M37 34l-1-14 9 7 5-14 5 14 9-7-1 14z",
    "M34 34Q6 26 6 62q11 1 18-10zM66 34q28-8 28 28-11 1-18-10z",
];
/// The whites, then what is drawn on them in ink, and the width of that line.
const EYES: [(&str, &str, f64); 6] = [
    ("", "M37 54v3M63 54v3", 8.0),
    ("", "M31 58q6-9 12 0M57 58q6-9 12 0", 4.0),
    (
        "M37 45a10 10 0 1 0 .1 0zM63 45a10 10 0 1 0 .1 0z",
        "M39 55v1M61 55v1",
        9.0,
    ),
    ("M50 39a13 13 0 1 0 .1 0z", "M50 52v1", 12.0),
    ("", "M37 53a2 3 0 1 0 .1 0M68 52l-10 4 10 4", 4.0),
    (
        "",
        "M24 51h52M30 53h13q0 8-6 8t-7-8m3 3h7M57 53h13q0 8-7 8t-6-8m3 3h7",
        5.0,
    ),
];
/// The line, then what is filled in ink, then the teeth.
const MOUTHS: [(&str, &str, &str); 6] = [
    ("M39 71q11 11 22 0", "", ""),
    ("", "M38 70h24q-1 14-12 14T38 70z", "M44 70h12v4H44z"),
    ("M38 71q6 8 12 0 6 8 12 0", "", ""),
    ("", "M50 70a5 6 0 1 0 .1 0z", ""),
    ("M42 76q11 3 18-5", "", ""),
    ("M37 71q13 8 26 0", "", "M40 74l3 8 4-6zM60 74l-3 8-4-6z"),
];
const CHEEKS: &str = "M26 65a6 4 0 1 0 .1 0zM74 65a6 4 0 1 0 .1 0z";

const ROBOT_BODY: &str = "M30 28h40q11 0 11 11v32q0 11-11 11H30q-11 0-11-11V39q0-11 11-11z\
    M48 18h4v10h-4zM50 9a5 5 0 1 0 .1 0zM12 46h5v18h-5zM83 46h5v18h-5zM30 86h40v14H30z";
const VISOR: &str = "M35 38h30q9 0 9 9v4q0 9-9 9H35q-9 0-9-9v-4q0-9 9-9z";
const ROBOT_EYES: [&str; 4] = [
    "M39 46v6M61 46v6",
    "M34 52l5-6 5 6M56 52l5-6 5 6",
    "M35 49h8M57 49h8",
    "M35 46l8 5M65 46l-8 5",
];

/// A path that is filled if the width is 0, and else stroked.
type Layer = (&'static str, Color, f64);

pub(super) fn draw_creature(canvas: &HtmlCanvasElement, seed: u64) {
    let mut rng = Rng::new(seed);
    let mut pick = |count: usize| rng.below(count as u32) as usize;
    let fur = Color::hex(FURS[pick(FURS.len())]);
    let (whites, eyes, eye_width) = EYES[pick(EYES.len())];
    let (lips, mouth, teeth) = MOUTHS[pick(MOUTHS.len())];
    let ears = EARS[pick(EARS.len())];
    let (ink, white) = (palette::NIGHT, Color::hex(0xff_ff_ff));
    let shade = fur.mix(palette::DANGER, 0.2);
    let layers = [
        (ears, shade, 0.0),
        (ears, shade, 3.0),
        (HEAD, fur, 0.0),
        (CHEEKS, fur.mix(palette::DANGER, 0.35), 0.0),
        (whites, white, 0.0),
        (eyes, ink, eye_width),
        (mouth, ink, 0.0),
        (teeth, white, 0.0),
        (lips, ink, 3.5),
    ];
    let backdrop = Color::hex(BACKDROPS[pick(BACKDROPS.len())]);
    paint(canvas, backdrop, &layers);
}

pub(super) fn draw_robot(canvas: &HtmlCanvasElement, look: Look) {
    let eyes = ROBOT_EYES[look.number() % ROBOT_EYES.len()];
    let layers = [
        (ROBOT_BODY, look.color().mix(palette::WALL, 0.2), 0.0),
        (VISOR, palette::NIGHT, 0.0),
        (eyes, palette::CREAM, 5.0),
        ("M41 68v5m9-5v5m9-5v5", palette::NIGHT, 3.5),
    ];
    paint(canvas, palette::FLOOR.mix(palette::WALL, 0.4), &layers);
}

fn paint(canvas: &HtmlCanvasElement, backdrop: Color, layers: &[Layer]) {
    let context = context_2d(canvas);
    let scale = f64::from(canvas.width()) / 100.0;
    let _ = context.scale(scale, scale);
    context.set_line_cap("round");
    context.set_line_join("round");
    for &(path, color, width) in [("M0 0h100v100H0z", backdrop, 0.0)].iter().chain(layers) {
        let Ok(path) = Path2d::new_with_path_string(path) else {
            continue;
        };
        if width == 0.0 {
            context.set_fill_style_str(&css(color));
            context.fill_with_path_2d(&path);
        } else {
            context.set_stroke_style_str(&css(color));
            context.set_line_width(width);
            context.stroke_with_path(&path);
        }
    }
    let _ = context.reset_transform();
}
