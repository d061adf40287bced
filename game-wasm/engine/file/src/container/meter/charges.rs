//! Decides where a function pays for its instructions, and how much.
//!
//! Every instruction is paid for before it runs. To pay at each branch would be slow, so a function
//! pays as it starts, on each pass of a loop, and now and then on a long stretch. Each payment covers
//! the costliest way to the next.

use super::instruction::{Flow, Instruction};

/// A way that costs more than this gets a payment of its own, so that a function which takes a
/// short way through is not charged much for its long ones.
pub(super) const MAX_STRETCH: u32 = 200;

/// A payment takes time too. With this, an empty loop spends the budget as fast as real work does.
const PAYMENT: u32 = 10;

/// A block that the walk is inside.
#[derive(Default)]
struct Block {
    /// The cost of what follows it. For a loop, of what follows any way out of it.
    after: u32,
    /// The cost of its `else`, if it has one.
    other_arm: Option<u32>,
}

/// Walks a function from its end to its start, so that the cost of all that lies ahead is known.
#[derive(Default)]
struct Walk {
    /// From the outermost.
    blocks: Vec<Block>,
    /// The indices of those that are loops.
    loops: Vec<usize>,
    /// The cost of the costliest way from here to a payment or a return.
    ahead: u32,
}

/// What to pay before each instruction, where 0 is no payment. A call has `locals` to set to zero.
pub(super) fn charges(function: &mut [Instruction], locals: u32) -> Vec<u32> {
    let (mut charges, mut walk) = (vec![0; function.len() + 1], Walk::default());
    for (index, instruction) in function.iter_mut().enumerate().rev() {
        if instruction.flow == Flow::Loop || walk.ahead > MAX_STRETCH {
            charges[index + 1] = PAYMENT + std::mem::take(&mut walk.ahead);
        }
        walk.step_back(&mut instruction.flow);
        walk.ahead += instruction.cost;
    }
    charges[0] = PAYMENT + locals + walk.ahead;
    charges
}

impl Walk {
    fn step_back(&mut self, flow: &mut Flow) {
        self.ahead = match flow {
            Flow::Next | Flow::Bulk => self.ahead,
            Flow::Return => 0,
            Flow::EndBlock | Flow::EndLoop => {
                if *flow == Flow::EndLoop {
                    self.loops.push(self.blocks.len());
                }
                let (after, other_arm) = (self.ahead, None);
                self.blocks.push(Block { after, other_arm });
                self.branch(0)
            }
            Flow::Else => {
                let innermost = self.blocks.len() - 1;
                self.blocks[innermost].other_arm = Some(self.ahead);
                self.branch(0)
            }
            Flow::Block => {
                let block = self.blocks.pop().unwrap_or_default();
                self.ahead.max(block.other_arm.unwrap_or(block.after))
            }
            Flow::Loop => {
                self.loops.pop();
                self.blocks.pop().unwrap_or_default().after
            }
            Flow::BrIf(depth) => self.branch(*depth).max(self.ahead),
            Flow::Br(_) | Flow::BrTable(_) => {
                let costs = flow.depths().iter().map(|&depth| self.branch(depth));
                costs.fold(0, u32::max)
            }
        };
    }

    /// The cost ahead of a branch to the block at this depth.
    fn branch(&mut self, depth: u32) -> u32 {
        let target = self.blocks.len() - 1 - depth as usize;
        let Err(loops_outside) = self.loops.binary_search(&target) else {
            return 0;
        };
        let cost = self.blocks[target].after;
        // What follows a loop is paid for once before it, and not on each pass.
        let Some(&outermost_left) = self.loops.get(loops_outside) else {
            return cost;
        };
        let after = &mut self.blocks[outermost_left].after;
        *after = cost.max(*after);
        0
    }
}
