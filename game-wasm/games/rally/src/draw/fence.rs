//! Paints the fence around a track, and the spectators behind it.

use parlor_sdk::{Canvas, Look, MAX_SEATS, Rng, Vec2, paint, palette, vec2};

use crate::track::Track;
use crate::{FENCE_INSET, FIELD};

const RAIL_WIDTH: f32 = 0.4;

/// Between two posts, and between two spectators.
const POST_SPACING: f32 = 2.0;
const SPECTATOR_SPACING: f32 = 1.15;

/// Spectators gather within this distance of a checkpoint.
const CROWD_REACH: f32 = 13.0;

pub(crate) fn fence(track: &Track, canvas: &mut dyn Canvas) {
    let near = vec2(1.0, 1.0) * (FENCE_INSET - RAIL_WIDTH / 2.0);
    let far = FIELD - near;
    let corners = [near, vec2(far.x, near.y), far, vec2(near.x, far.y), near];
    let shade = palette::NIGHT.faded(0.3);
    canvas.line(&corners.map(|it| it + vec2(0.1, 0.25)), RAIL_WIDTH, shade);
    canvas.line(&corners, RAIL_WIDTH, palette::NIGHT);
    let rail = palette::WALL.mix(palette::CREAM, 0.6);
    canvas.line(&corners, RAIL_WIDTH - 0.14, rail);

    let mut rng = Rng::new(4);
    for &[from, to] in corners.array_windows() {
        let places = |spacing: f32| {
            let count = ((to - from).length() / spacing).round();
            (0..count as u8).map(move |index| from.lerp(to, f32::from(index) / count))
        };
        let size = vec2(0.5, 0.5);
        let posts: Vec<_> = places(POST_SPACING).map(|at| at - size / 2.0).collect();
        canvas.rects(&posts, size, 0.15, palette::NIGHT);

        let inward = (to - from).perpendicular().with_length(1.0);
        for at in places(SPECTATOR_SPACING) {
            let is_near = |along: &f32| (track.road.node_at(*along).at - at).length() < CROWD_REACH;
            let is_busy = track.checkpoints.iter().any(is_near);
            for row in [1.0, 2.1] {
                if rng.chance(if is_busy { 45 } else { 4 }) {
                    let back = row + rng.below(30) as f32 / 100.0;
                    let look = Look::new(rng.below(MAX_SEATS as u32) as usize);
                    spectator(at - inward * back, inward, look, track, canvas);
                }
            }
        }
    }
}

/// Paler than a car, so that nobody takes one for a player.
fn spectator(at: Vec2, gaze: Vec2, look: Look, track: &Track, canvas: &mut dyn Canvas) {
    canvas.circle(at + vec2(0.04, 0.08), 0.42, palette::NIGHT.faded(0.5));
    canvas.circle(at, 0.37, look.color().mix(track.layout.rough_color, 0.35));
    for side in [-0.15, 0.15] {
        paint::eye(canvas, at + vec2(side, 0.0) + gaze * 0.08, 0.12, gaze);
    }
}
