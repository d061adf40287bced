//! Draws the players: walking, knocked out, and as ghosts on the wall.

use std::f32::consts::PI;

use parlor_sdk::{Canvas, Color, Dir, Look, Scene, Vec2, paint, palette, vec2};

use crate::Bomber;
use crate::field::centre;
use crate::player::{RISE_TICKS, walker::Walker};

/// The fallen lie for this long, and then shrink away until their ghost rises.
const LYING_TICKS: u8 = 60;

pub(crate) fn players(round: &Bomber, scene: &Scene<Bomber>, canvas: &mut dyn Canvas) {
    // From the top of the field down, so that the nearer hides the farther.
    let seats = scene.players.iter().zip(&round.players);
    let mut waiting: Vec<_> = seats.enumerate().collect();
    let depth = |walker: &Walker| (walker.cell.y, walker.offset.y);
    while let Some(top) = (0..waiting.len()).min_by_key(|i| depth(&waiting[*i].1.1.walker)) {
        let (seat, (shown, player)) = waiting.remove(top);
        let before = scene.previous.players.get(seat).unwrap_or(player);
        let confirmed = scene.confirmed.players.get(seat).unwrap_or(player);
        let blended = |from: &Walker, to: &Walker| from.position().lerp(to.position(), scene.blend);
        let seconds = scene.seconds + seat as f32 * 0.61;
        let mut figure = Figure {
            at: blended(&before.walker, &player.walker) + shown.drift,
            size: 1.0,
            look: shown.look,
            color: shown.color(),
        };
        match confirmed.dead_for {
            None if scene.confirmed.ending.is_won_by(seat, round.sides) => {
                let lift = 0.25 * (1.0 - paint::pulse(seconds, 2.2));
                figure.standing(Dir::Down, 0.0, lift, seconds, canvas);
            }
            None => {
                let is_walking =
                    player.walker.is_moving && player.is_alive() && !round.ending.is_decided();
                let stride = if is_walking {
                    ((figure.at.x + figure.at.y) * 2.0 * PI).sin()
                } else {
                    0.0
                };
                let lift = 0.04 * stride.abs();
                figure.standing(player.walker.facing, stride, lift, seconds, canvas);
            }
            Some(ticks @ ..RISE_TICKS) => {
                figure.size =
                    (f32::from(RISE_TICKS - ticks) / f32::from(RISE_TICKS - LYING_TICKS)).min(1.0);
                figure.color = figure.color.mix(palette::WALL, 0.55);
                figure.fallen(seconds, canvas);
            }
            Some(_) if !player.has_revenge => {}
            Some(_) => {
                figure.at = blended(&before.ghost, &player.ghost);
                let is_armed = round.has_bomb(seat) && !round.ending.is_decided();
                if shown.is_here {
                    canvas.glow(figure.at, 1.1, figure.color.faded(0.6));
                    if let Some(target) = round.landing(player.ghost.cell).filter(|_| is_armed) {
                        canvas.arc(centre(target), 0.34, 0.0..1.0, 0.07, figure.color);
                        shown
                            .look
                            .draw_emblem(canvas, centre(target), 0.16, figure.color);
                    }
                }
                figure.ghost(is_armed, seconds, canvas);
            }
        }
    }
}

struct Figure {
    at: Vec2,
    size: f32,
    look: Look,
    color: Color,
}

impl Figure {
    fn spot(&self, x: f32, y: f32) -> Vec2 {
        self.at + vec2(x, y) * self.size
    }

    fn shade(&self) -> Color {
        self.color.mix(palette::NIGHT, 0.5)
    }

    /// A round helmet on two feet, with the player's emblem for a crest. `stride` swings from -1 to
    /// 1.
    fn standing(
        &mut self,
        facing: Dir,
        stride: f32,
        lift: f32,
        seconds: f32,
        canvas: &mut dyn Canvas,
    ) {
        let ahead = Vec2::from(facing);
        let shadow = [self.spot(-0.2, 0.36), self.spot(0.2, 0.36)];
        canvas.line(&shadow, 0.22, paint::SHADOW);
        self.at.y -= lift;
        for side in [-1.0, 1.0] {
            let swing = stride * side;
            let foot = self.spot(
                side * (0.18 - 0.08 * ahead.x.abs()) + 0.16 * swing * ahead.x,
                0.32 + 0.07 * swing * ahead.y,
            );
            let sole = [foot - vec2(0.04, 0.0), foot + vec2(0.04, 0.0)];
            canvas.line(&sole, 0.2, self.shade());
        }
        self.helmet(-0.06, canvas);
        if facing == Dir::Up {
            self.look
                .draw_emblem(canvas, self.spot(0.0, -0.04), 0.2, self.shade());
            return;
        }
        let face = self.spot(0.11 * ahead.x, -0.04);
        let half = vec2(0.13 - 0.04 * ahead.x.abs(), 0.0);
        canvas.line(&[face - half, face + half], 0.36, palette::CREAM);
        let is_blinking = (seconds * 0.3).fract() > 0.96 && seconds > 5.0;
        let lid = vec2(0.0, if is_blinking { 0.001 } else { 0.05 });
        for eye in [face - half * 0.85, face + half * 0.85] {
            let eye = eye + ahead * 0.035;
            canvas.line(&[eye - lid, eye + lid], 0.085, palette::NIGHT);
        }
    }

    fn helmet(&self, y: f32, canvas: &mut dyn Canvas) {
        canvas.circle(self.spot(0.0, y + 0.02), 0.41 * self.size, self.shade());
        canvas.circle(self.spot(0.0, y - 0.02), 0.37 * self.size, self.color);
        let crest = self.spot(0.0, y - 0.44);
        self.look
            .draw_emblem(canvas, crest, 0.25 * self.size, palette::NIGHT);
        self.look
            .draw_emblem(canvas, crest, 0.17 * self.size, self.color);
    }

    /// Sitting on the floor, with stars circling its head.
    fn fallen(&self, seconds: f32, canvas: &mut dyn Canvas) {
        for side in [-1.0, 1.0] {
            canvas.circle(self.spot(0.36 * side, 0.32), 0.13 * self.size, self.shade());
        }
        self.helmet(0.06, canvas);
        let face = [self.spot(-0.13, 0.1), self.spot(0.13, 0.1)];
        canvas.line(&face, 0.36 * self.size, palette::CREAM.faded(0.8));
        for side in [-1.0, 1.0] {
            paint::crossed_eye(canvas, self.spot(0.13 * side, 0.1), 0.065 * self.size);
            let orbit = Vec2::from_angle(seconds * 5.0) * side;
            let at = self.spot(0.42 * orbit.x, -0.36 + 0.12 * orbit.y);
            paint::star(canvas, at, 0.13 * self.size);
        }
    }

    /// Pale while its bomb is out.
    fn ghost(&mut self, is_armed: bool, seconds: f32, canvas: &mut dyn Canvas) {
        self.at.y += 0.08 * paint::pulse(seconds, 0.8) - 0.04;
        let color = self
            .color
            .mix(palette::WALL, if is_armed { 0.1 } else { 0.55 });
        canvas.circle(self.spot(0.0, -0.08), 0.33, color);
        let hem = [
            (-0.33, -0.08),
            (-0.33, 0.42),
            (-0.16, 0.3),
            (0.0, 0.42),
            (0.16, 0.3),
            (0.33, 0.42),
            (0.33, -0.08),
        ];
        canvas.polygon(&hem.map(|(x, y)| self.spot(x, y)), color);
        for side in [-0.13, 0.13] {
            canvas.circle(self.spot(side, -0.14), 0.07, palette::NIGHT);
        }
        self.look
            .draw_emblem(canvas, self.spot(0.0, 0.13), 0.13, self.shade());
    }
}
