//! Repeats the body of each short loop, so that one payment covers several passes. A payment on
//! every pass would slow some games by an eighth.
//!
//! ```text
//! loop              block                   the way out
//!   BODY              loop
//! end                   block BODY br 2 end   a branch to the loop now leads to the next copy
//!                       BODY
//!                     end
//!                   end
//! ```

use super::charges::MAX_STRETCH;
use super::instruction::{Flow, Instruction};

/// More saves no more time, and makes a larger file.
const MAX_COPIES: u32 = 4;

/// A longer loop is left alone, even if most of it costs nothing.
const MAX_INSTRUCTIONS: usize = 300;

/// The starts of a block and a loop that take and leave nothing on the stack, and the end of either.
const BLOCK: &[u8] = &[0x02, 0x40];
const LOOP: &[u8] = &[0x03, 0x40];
const END: &[u8] = &[0x0b];

pub(super) fn unroll(function: Vec<Instruction>) -> Vec<Instruction> {
    let mut out: Vec<Instruction> = Vec::with_capacity(function.len());
    // Where the latest loop starts in `out`. Only one with no other inside it is unrolled.
    let mut innermost = None;
    for instruction in function {
        if instruction.flow == Flow::Loop {
            innermost = Some(out.len()).filter(|_| instruction.bytes == LOOP);
        }
        if let Some(start) = innermost.take_if(|_| instruction.flow == Flow::EndLoop) {
            let costs = out[start..].iter().map(|it| it.cost);
            let copies = MAX_STRETCH / costs.fold(1, u32::saturating_add);
            if copies > 1 && out.len() - start <= MAX_INSTRUCTIONS {
                let body = out.split_off(start);
                repeat(&body[1..], copies.min(MAX_COPIES), &mut out);
                continue;
            }
        }
        out.push(instruction);
    }
    out
}

fn repeat<'a>(body: &[Instruction<'a>], copies: u32, out: &mut Vec<Instruction<'a>>) {
    let added = |bytes, flow| Instruction {
        bytes,
        flow,
        cost: 0,
    };
    out.extend([added(BLOCK, Flow::Block), added(LOOP, Flow::Loop)]);
    for _ in 1..copies {
        out.push(added(BLOCK, Flow::Block));
        out.extend(nested(body, 2));
        out.extend([added(&[], Flow::Br(2)), added(END, Flow::EndBlock)]);
    }
    out.extend(nested(body, 1));
    out.extend([added(END, Flow::EndLoop), added(END, Flow::EndBlock)]);
}

/// A loop's body, for a place with so many more blocks between it and whatever is outside the loop.
fn nested<'a>(body: &[Instruction<'a>], blocks: u32) -> impl Iterator<Item = Instruction<'a>> {
    let mut loop_depth = 0;
    body.iter().cloned().map(move |mut instruction| {
        match instruction.flow {
            Flow::Block => loop_depth += 1,
            Flow::EndBlock => loop_depth -= 1,
            _ => {}
        }
        let depths = instruction.flow.depths().iter_mut();
        depths
            .filter(|it| **it > loop_depth)
            .for_each(|it| *it += blocks);
        instruction
    })
}
