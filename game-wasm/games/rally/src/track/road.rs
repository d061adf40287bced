//! The middle line of a road, as evenly spaced nodes.

use parlor_sdk::Vec2;

use super::{layouts::Corner, surface::Surface};

/// A bend starts this far before its corner, if the straights leave room.
const BEND_REACH: f32 = 6.5;

/// Enough for a bend to look round.
const BEND_STEPS: u8 = 12;

/// A search looks at one node in this many, and then around the best of those.
const SEARCH_STRIDE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) at: Vec2,
    /// The way that the road runs, one unit long.
    pub(crate) forward: Vec2,
    pub(crate) surface: Surface,
}

impl Node {
    /// The position `offset` to the right of the middle line.
    pub(crate) fn beside(self, offset: f32) -> Vec2 {
        self.at + self.forward.perpendicular() * offset
    }
}

/// Where something is in relation to a road.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// From the road's start to its nearest point.
    pub(crate) along: f32,
    /// How far it is past the road's edge. Negative on the road.
    pub(crate) outside: f32,
    pub(crate) surface: Surface,
}

#[derive(Debug)]
pub(crate) struct Road {
    /// About one unit apart. A loop's last is the same as its first.
    pub(crate) nodes: Vec<Node>,
    pub(crate) half_width: f32,
    pub(crate) length: f32,
    is_loop: bool,
}

impl Road {
    /// A road through `corners`, rounded. It is a loop if it ends where it starts.
    pub(crate) fn new(corners: &[Corner], width: f32) -> Self {
        let line = rounded(corners);
        let pieces = || line.windows(2).map(|ends| (ends[0], ends[1].0 - ends[0].0));
        let length: f32 = pieces().map(|(_, way)| way.length()).sum();
        let step = length / length.round();
        let (mut nodes, mut start) = (Vec::new(), 0.0);
        for ((from, surface), way) in pieces().filter(|(_, way)| way.length() > 0.001) {
            let (forward, end) = (way.with_length(1.0), start + way.length());
            // The allowance keeps rounding from losing the last node.
            while nodes.len() as f32 * step <= end + 0.01 {
                nodes.push(Node {
                    at: from + forward * (nodes.len() as f32 * step - start),
                    forward,
                    surface,
                });
            }
            start = end;
        }
        Self {
            nodes,
            half_width: width / 2.0,
            length,
            is_loop: corners[0].at == corners[corners.len() - 1].at,
        }
    }

    fn step(&self) -> f32 {
        self.length / (self.nodes.len() - 1) as f32
    }

    /// The middle of the road at any distance. A loop goes round again, and another road stops.
    pub(crate) fn node_at(&self, along: f32) -> Node {
        let steps = match self.is_loop {
            true => along.rem_euclid(self.length),
            false => along.clamp(0.0, self.length),
        } / self.step();
        let index = (steps as usize).min(self.nodes.len() - 2);
        let from = self.nodes[index];
        let to = self.nodes[index + 1];
        let share = steps - index as f32;
        Node {
            at: from.at.lerp(to.at, share),
            forward: from.forward.lerp(to.forward, share),
            surface: from.surface,
        }
    }

    pub(crate) fn locate(&self, at: Vec2) -> Spot {
        // Floats that aren't negative are in the same order as their bits.
        let distance = |index: &usize| {
            let way = at - self.nodes[*index].at;
            way.dot(way).to_bits()
        };
        let count = self.nodes.len();
        let rough = (0..count).step_by(SEARCH_STRIDE).min_by_key(distance);
        let rough = rough.unwrap_or(0);
        let around =
            (count + rough - SEARCH_STRIDE..count + rough + SEARCH_STRIDE).map(|it| it % count);
        let index = around.min_by_key(distance).unwrap_or(0);

        let (node, step) = (self.nodes[index], self.step());
        let along = index as f32 * step + (at - node.at).dot(node.forward).clamp(-step, step);
        let nearest = self.node_at(along);
        Spot {
            along,
            outside: (at - nearest.at).length() - self.half_width,
            surface: nearest.surface,
        }
    }
}

/// A line through the first and last of `corners`, with a curve in place of each of the others.
fn rounded(corners: &[Corner]) -> Vec<(Vec2, Surface)> {
    let mut line = vec![(corners[0].at, corners[0].surface)];
    for [before, corner, after] in corners.array_windows() {
        let (back, on) = (before.at - corner.at, after.at - corner.at);
        let reach = BEND_REACH.min(back.length().min(on.length()) / 2.0);
        let [from, to] = [back, on].map(|way| corner.at + way.with_length(reach));
        line.extend((0..=BEND_STEPS).map(|step| {
            let share = f32::from(step) / f32::from(BEND_STEPS);
            let (early, late) = (from.lerp(corner.at, share), corner.at.lerp(to, share));
            let surface = if step < BEND_STEPS { before } else { corner }.surface;
            (early.lerp(late, share), surface)
        }));
    }
    line.extend(corners.last().map(|last| (last.at, last.surface)));
    line
}
