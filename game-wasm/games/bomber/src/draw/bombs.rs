//! Draws bombs and flames.

use parlor_sdk::{Canvas, Color, Dir, Player, Scene, Vec2, paint, palette, vec2};

use crate::Bomber;
use crate::bomb::{FLIGHT_TICKS, FUSE_TICKS, Motion, ROLL_TICKS, blast::FLAME_TICKS};
use crate::field::centre;

const IRON: Color = Color::hex(0x4a_4f_6e);
const EMBER: Color = Color::hex(0xff_94_38);

/// Those on the ground, or those in the air. `lag` is the ticks by which the picture trails.
pub(crate) fn bombs(
    round: &Bomber,
    grounded: bool,
    lag: f32,
    scene: &Scene<Bomber>,
    canvas: &mut dyn Canvas,
) {
    let bombs = round.bombs.iter();
    for bomb in bombs.filter(|bomb| bomb.is_grounded() == grounded) {
        let Some(owner) = scene.players.get(usize::from(bomb.owner)) else {
            continue;
        };
        let mut at = centre(bomb.cell);
        match bomb.motion {
            Motion::Resting => {}
            Motion::Rolling(dir, left) => {
                at -= Vec2::from(dir) * (f32::from(left) + lag) / f32::from(ROLL_TICKS)
            }
            Motion::Flying(from, left) => {
                let share = (f32::from(left) + lag) / f32::from(FLIGHT_TICKS);
                canvas.arc(at, 0.25 + 0.2 * share, 0.0..1.0, 0.07, palette::DANGER);
                at = at.lerp(centre(from), share) - vec2(0.0, 4.0 * share * (1.0 - share));
            }
        }
        let spent = 1.0 - ((f32::from(bomb.fuse) + lag) / f32::from(FUSE_TICKS)).min(1.0);
        shell(at, spent, owner, scene.seconds, canvas);
    }
}

/// It throbs faster and glows hotter as the fuse is `spent`, and bears its owner's emblem.
fn shell(at: Vec2, spent: f32, owner: &Player, seconds: f32, canvas: &mut dyn Canvas) {
    let throb = 1.0 - paint::pulse(spent * (1.0 + spent), 3.0);
    let heat = ((spent - 0.55) * 2.2).max(0.0) * (0.35 + 0.45 * throb);
    let iron = IRON.mix(palette::DANGER, heat);
    let size = 1.0 + 0.12 * throb;
    let spot = |x: f32, y: f32| at + vec2(x, y + 0.05) * size;
    let neck = spot(0.22, -0.36);
    let tip = spot(0.26, -0.44).lerp(spot(0.48, -0.58), 1.0 - spent);

    canvas.glow(at, 0.8, palette::DANGER.faded(0.3 + 0.4 * spent));
    canvas.line(&[neck, spot(0.26, -0.44), tip], 0.06, palette::CREAM);
    for (rim, color) in [(0.08, owner.color()), (0.0, iron)] {
        let outline = [spot(0.0, 0.0), spot(0.18, -0.3)];
        canvas.line(&outline, (0.2 + 2.0 * rim) * size, color);
        canvas.circle(spot(0.0, 0.0), (0.33 + rim) * size, color);
    }
    let shine = palette::CREAM.faded(0.7);
    canvas.arc(spot(0.0, 0.0), 0.25 * size, 0.8..0.92, 0.05, shine);
    owner
        .look
        .draw_emblem(canvas, spot(0.01, 0.03), 0.15 * size, owner.color());
    paint::star(canvas, tip, 0.12 + 0.06 * paint::pulse(seconds + at.x, 7.3));
}

/// Layer by layer, so that flames that cross become one.
pub(crate) fn flames(round: &Bomber, lag: f32, seconds: f32, canvas: &mut dyn Canvas) {
    let layers = [
        (1.25, EMBER.faded(0.16)),
        (0.92, palette::DANGER),
        (0.68, EMBER),
        (0.46, palette::GOLD),
        (0.2, palette::CREAM),
    ];
    for (width, color) in layers {
        for blast in &round.blasts {
            let at = centre(blast.cell);
            let left = (f32::from(blast.left) - 1.0 + lag) / f32::from(FLAME_TICKS);
            // It shoots out at once, and stays plain to see for as long as it kills.
            let reach = (0.4 + (1.0 - left) * 8.0).min(1.0);
            let flicker = 0.92 + 0.08 * paint::pulse(seconds + width + at.x * 0.3, 9.0);
            let width = width * flicker * (0.3 + left * 2.5).min(1.0);
            let ends = Dir::ALL
                .map(|dir| at + Vec2::from(dir) * f32::from(blast.arms[dir as usize]) * reach);
            canvas.line(&[ends[0], ends[2], at, ends[1], ends[3]], width, color);
            if color.rgba()[3] == u8::MAX {
                canvas.circle(at, width * 0.5 + 0.16 * left, color);
            }
        }
    }
}
