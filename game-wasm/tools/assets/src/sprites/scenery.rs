//! What stands beside a track, lit from the upper left, and the balloon that tows a car.

use std::f32::consts::TAU;

use parlor_kit::Color;
use parlor_kit::palette::{CREAM, DANGER, GOLD, NIGHT};

use super::sprite::{SHADOW_OPACITY, Sprite, circle, rect, shape};

pub(super) const ALL: [fn(&mut Sprite); 12] = [
    oak,
    apple_tree,
    bale,
    cactus,
    boulder,
    barrel,
    pine,
    crystal,
    snowman,
    flag,
    chequered_flag,
    balloon,
];

const WOOD: Color = Color::hex(0x7a_4e_35);

fn shadow(sprite: &mut Sprite, y: f32, width: f32) {
    let ends = [(15.0 - width / 2.0, y), (width / 2.0 - 7.0, y)];
    sprite.fill(shape(&ends, 11.0), NIGHT.faded(SHADOW_OPACITY));
}

fn tree(sprite: &mut Sprite, leaves: Color) {
    shadow(sprite, 31.0, 62.0);
    sprite.solid([rect((0.0, 22.0), (12.0, 24.0), 3.0)], WOOD);
    let ring = |x: f32, y: f32, reach: f32, radius| {
        std::array::from_fn::<_, 7, _>(|index| {
            let (sin, cos) = (index as f32 / 7.0 * TAU).sin_cos();
            circle(x + reach * cos, y + reach * 0.8 * sin, radius)
        })
    };
    sprite.solid(ring(0.0, -10.0, 19.0, 17.0), leaves.mix(NIGHT, 0.25));
    for lobe in ring(-3.0, -14.0, 14.0, 15.0) {
        sprite.fill(lobe, leaves);
    }
    let shine = shape(&[(-18.0, -20.0), (-9.0, -28.0)], 4.0);
    sprite.fill(shine, leaves.mix(CREAM, 0.25));
}

fn oak(sprite: &mut Sprite) {
    tree(sprite, Color::hex(0x2f_86_62));
}

fn apple_tree(sprite: &mut Sprite) {
    tree(sprite, Color::hex(0x4c_9c_55));
    for (x, y) in [
        (-17.0, -6.0),
        (2.0, -16.0),
        (19.0, -20.0),
        (13.0, 2.0),
        (-3.0, 7.0),
    ] {
        sprite.fill(circle(x, y, 4.2), DANGER);
    }
}

fn bale(sprite: &mut Sprite) {
    let straw = Color::hex(0xd9_a8_4a);
    shadow(sprite, 17.0, 62.0);
    let side = rect((0.0, 0.0), (52.0, 38.0), 6.0);
    sprite.solid([side], straw.mix(NIGHT, 0.25));
    sprite.fill(rect((0.0, -7.0), (52.0, 24.0), 6.0), straw);
    for x in [-12.0, 12.0] {
        sprite.fill(rect((x, 0.0), (3.0, 38.0), 0.0), WOOD);
    }
}

fn cactus(sprite: &mut Sprite) {
    let green = Color::hex(0x3f_a0_6e);
    shadow(sprite, 24.0, 48.0);
    let limbs = [
        shape(&[(0.0, -32.0), (0.0, 18.0)], 9.5),
        shape(&[(-22.0, 2.0), (0.0, 4.0)], 6.0),
        shape(&[(-22.0, 2.0), (-22.0, -15.0)], 6.0),
        shape(&[(22.0, -7.0), (0.0, -5.0)], 6.0),
        shape(&[(22.0, -7.0), (22.0, -24.0)], 6.0),
    ];
    sprite.solid(limbs, green);
    let shine = shape(&[(-3.5, -32.0), (-3.5, 17.0)], 1.6);
    sprite.fill(shine, green.mix(CREAM, 0.35));
    sprite.fill(circle(22.0, -30.0, 4.5), Color::hex(0xff_7a_a8));
}

fn boulder(sprite: &mut Sprite) {
    let stone = Color::hex(0x9a_5a_52);
    shadow(sprite, 19.0, 70.0);
    let outline = [
        (-26.0, 14.0),
        (-22.0, -10.0),
        (-5.0, -23.0),
        (17.0, -16.0),
        (27.0, 13.0),
        (4.0, 19.0),
    ];
    sprite.solid([shape(&outline, 4.0)], stone.mix(NIGHT, 0.2));
    let top = [
        (-20.0, -8.0),
        (-5.0, -21.0),
        (14.0, -15.0),
        (9.0, 0.0),
        (-12.0, 4.0),
    ];
    sprite.fill(shape(&top, 3.0), stone.mix(CREAM, 0.22));
}

fn barrel(sprite: &mut Sprite) {
    let paint = Color::hex(0xc9_48_3c);
    shadow(sprite, 20.0, 50.0);
    sprite.solid([rect((0.0, 0.0), (38.0, 48.0), 9.0)], paint);
    sprite.fill(rect((0.0, 5.0), (38.0, 8.0), 0.0), CREAM);
    let lid = rect((0.0, -17.0), (36.0, 13.0), 6.4);
    sprite.solid([lid], paint.mix(CREAM, 0.25));
}

fn pine(sprite: &mut Sprite) {
    shadow(sprite, 31.0, 56.0);
    sprite.solid([rect((0.0, 26.0), (10.0, 16.0), 2.0)], WOOD);
    for (top, base, reach) in [
        (-12.0, 20.0, 28.0),
        (-27.0, 1.0, 21.0),
        (-41.0, -17.0, 14.0),
    ] {
        let tier = |share: f32| {
            let y = top + (base - top) * share;
            shape(&[(0.0, top), (reach * share, y), (-reach * share, y)], 3.0)
        };
        sprite.solid([tier(1.0)], Color::hex(0x2a_78_70));
        sprite.fill(tier(0.55), CREAM);
    }
}

fn crystal(sprite: &mut Sprite) {
    let ice = Color::hex(0x7f_d4_f0);
    shadow(sprite, 20.0, 60.0);
    for (x, lean, top) in [
        (-13.0, -11.0, -16.0),
        (14.0, 10.0, -20.0),
        (0.0, 0.0, -36.0),
    ] {
        let (tip, foot) = ((x + lean, top), (x, 22.0));
        let shoulder = |way: f32| (x + lean * 0.8 + 11.0 * way, top + 14.0);
        let side = |way: f32| [tip, shoulder(way), (x + 8.0 * way, 19.0), foot];
        sprite.solid([shape(&side(-1.0), 0.5), shape(&side(1.0), 0.5)], ice);
        sprite.fill(shape(&side(-1.0), 0.0), ice.mix(CREAM, 0.6));
    }
}

fn snowman(sprite: &mut Sprite) {
    shadow(sprite, 24.0, 52.0);
    sprite.solid([circle(0.0, 8.0, 21.0), circle(0.0, -19.0, 14.0)], CREAM);
    sprite.fill(rect((0.0, -7.0), (27.0, 6.0), 3.0), DANGER);
    let brim = rect((0.0, -31.0), (26.0, 2.0), 0.0);
    let crown = rect((0.0, -37.0), (15.0, 11.0), 1.0);
    sprite.solid([brim, crown], NIGHT);
    for (x, y) in [(-5.0, -22.0), (5.0, -22.0), (0.0, 5.0), (0.0, 15.0)] {
        sprite.fill(circle(x, y, 2.2), NIGHT);
    }
    let nose = shape(&[(0.0, -18.0), (11.0, -14.0), (0.0, -15.0)], 0.8);
    sprite.fill(nose, Color::hex(0xff_8a_30));
}

/// Its foot is in the middle of the sprite.
fn pole(sprite: &mut Sprite) {
    let shade = NIGHT.faded(SHADOW_OPACITY);
    sprite.fill(shape(&[(0.0, 2.0), (10.0, 3.0)], 4.5), shade);
    sprite.solid([shape(&[(0.0, 0.0), (0.0, -43.0)], 1.8)], CREAM);
}

fn flag(sprite: &mut Sprite) {
    let pennant = shape(&[(2.0, -42.0), (29.0, -32.0), (2.0, -22.0)], 1.0);
    sprite.solid([pennant], GOLD);
    pole(sprite);
}

fn chequered_flag(sprite: &mut Sprite) {
    sprite.solid([rect((20.0, -30.0), (36.0, 27.0), 0.0)], CREAM);
    for (column, row) in (0..4_u8).flat_map(|column| (0..3_u8).map(move |row| (column, row))) {
        if (column + row).is_multiple_of(2) {
            let centre = (6.5 + 9.0 * f32::from(column), -39.0 + 9.0 * f32::from(row));
            sprite.fill(rect(centre, (9.0, 9.0), 0.0), NIGHT);
        }
    }
    pole(sprite);
}

/// Its ropes end at the bottom of the sprite.
fn balloon(sprite: &mut Sprite) {
    for x in [-6.0, 6.0] {
        sprite.fill(shape(&[(x, 15.0), (x * 1.3, 42.0)], 1.0), CREAM);
    }
    let neck = [(-19.0, -4.0), (19.0, -4.0), (6.0, 15.0), (-6.0, 15.0)];
    sprite.solid([circle(0.0, -20.0, 25.0), shape(&neck, 1.0)], DANGER);
    let stripe = [
        (0.0, -42.0),
        (7.0, -30.0),
        (8.0, -14.0),
        (0.0, 13.0),
        (-8.0, -14.0),
        (-7.0, -30.0),
    ];
    sprite.fill(shape(&stripe, 2.5), CREAM);
}
