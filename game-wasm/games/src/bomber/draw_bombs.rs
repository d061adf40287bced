//! Draws bombs and flames.

use parlor_kit::{Canvas, Color, Dir, Scene, Vec2, palette, vec2};

use super::{
    Bomber,
    blast::FLAME_TICKS,
    bomb::{FLIGHT_TICKS, FUSE_TICKS, Motion, ROLL_TICKS},
    field::centre,
};
use crate::paint;

const IRON: Color = Color::hex(0x0d_0c_1a);
const EMBER: Color = Color::hex(0xff_94_38);

/// Those on the ground, or those in the air. `lag` is the ticks by which the picture trails.
pub(super) fn bombs(
    round: &Bomber,
    grounded: bool,
    lag: f32,
    scene: &Scene<Bomber>,
    canvas: &mut dyn Canvas,
) {
    for bomb in round
        .bombs
        .iter()
        .filter(|bomb| bomb.is_grounded() == grounded)
    {
        let owner = scene.players.get(usize::from(bomb.owner));
        let color = owner.map_or(palette::CREAM, |owner| owner.look.color());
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
        // It throbs faster and glows hotter as the fuse runs out.
        let spent = 1.0 - ((f32::from(bomb.fuse) + lag) / f32::from(FUSE_TICKS)).min(1.0);
        let throb = 1.0 - paint::pulse(spent * (1.0 + spent), 3.0);
        let radius = 0.35 + 0.05 * throb;
        let heat = ((spent - 0.55) * 2.2).max(0.0) * (0.6 + 0.4 * throb);
        let tip = at + vec2(0.2, -0.3) + vec2(0.17, -0.17) * (1.0 - spent);

        canvas.line(&[at, at + vec2(0.18, -0.32), tip], 0.08, palette::CREAM);
        canvas.circle(at, radius + 0.055, color);
        canvas.circle(at, radius, IRON.mix(palette::DANGER, heat));
        canvas.arc(
            at,
            radius * 0.7,
            0.79..0.93,
            0.07,
            palette::CREAM.faded(0.75),
        );
        canvas.circle(
            tip,
            0.08 + 0.04 * paint::pulse(scene.seconds + at.x, 7.3),
            palette::GOLD,
        );
    }
}

/// Layer by layer, so that flames that cross become one.
pub(super) fn flames(round: &Bomber, lag: f32, seconds: f32, canvas: &mut dyn Canvas) {
    let layers = [
        (1.25, EMBER.faded(0.16)),
        (0.92, palette::DANGER),
        (0.68, EMBER),
        (0.46, palette::GOLD),
        (0.2, palette::CREAM),
    ];
    for (width, color) in layers {
        for blast in &round.blasts {
            let (at, left) = (
                centre(blast.cell),
                (f32::from(blast.left) - 1.0 + lag) / f32::from(FLAME_TICKS),
            );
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
