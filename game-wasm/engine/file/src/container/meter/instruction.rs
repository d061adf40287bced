//! A function's instructions, with what each costs and where it leads.

use wasm_encoder::InstructionSink;
use wasmparser::{FunctionBody, Operator, Result};

use crate::container::MAX_TABLE_ENTRIES;

#[derive(Clone)]
pub(super) struct Instruction<'a> {
    /// As the module has it. A branch is written from its `flow` instead.
    pub(super) bytes: &'a [u8],
    pub(super) flow: Flow,
    pub(super) cost: u32,
}

/// Where an instruction leads. A branch names a block by how many others lie inside that one.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    /// To the next instruction, after copying or filling as many bytes as the top of the stack says.
    Bulk,
    /// Starts a `block` or an `if`.
    Block,
    Loop,
    Else,
    EndBlock,
    EndLoop,
    Br(u32),
    BrIf(u32),
    /// The last is the default.
    BrTable(Box<[u32]>),
    /// Out of the function.
    Return,
}

impl<'a> Instruction<'a> {
    /// Those of a function in `module` that has been validated.
    pub(super) fn all(module: &'a [u8], body: &FunctionBody) -> Result<Vec<Self>> {
        let mut reader = body.get_operators_reader()?;
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        while !reader.eof() {
            let (operator, start) = reader.read_with_offset()?;
            let flow = match operator {
                Operator::Block { .. } | Operator::If { .. } => Flow::Block,
                Operator::Loop { .. } => Flow::Loop,
                Operator::Else => Flow::Else,
                Operator::End => ends.pop().unwrap_or(Flow::EndBlock),
                Operator::Br { relative_depth } => Flow::Br(relative_depth),
                Operator::BrIf { relative_depth } => Flow::BrIf(relative_depth),
                Operator::BrTable { ref targets } => {
                    let depths = targets.targets().chain([Ok(targets.default())]);
                    Flow::BrTable(depths.collect::<Result<_>>()?)
                }
                Operator::Return | Operator::Unreachable => Flow::Return,
                Operator::MemoryCopy { .. }
                | Operator::MemoryFill { .. }
                | Operator::MemoryInit { .. } => Flow::Bulk,
                _ => Flow::Next,
            };
            match flow {
                Flow::Block => ends.push(Flow::EndBlock),
                Flow::Loop => ends.push(Flow::EndLoop),
                _ => {}
            }
            let (bytes, cost) = (&module[start..reader.original_position()], cost(&operator));
            all.push(Self { bytes, flow, cost });
        }
        Ok(all)
    }

    pub(super) fn write(&self, code: &mut Vec<u8>) {
        let mut sink = InstructionSink::new(code);
        match &self.flow {
            Flow::Br(depth) => _ = sink.br(*depth),
            Flow::BrIf(depth) => _ = sink.br_if(*depth),
            Flow::BrTable(all) if let [depths @ .., default] = &all[..] => {
                sink.br_table(depths.iter().copied(), *default);
            }
            _ => code.extend_from_slice(self.bytes),
        }
    }
}

impl Flow {
    /// The blocks that it may branch to.
    pub(super) fn depths(&mut self) -> &mut [u32] {
        match self {
            Self::Br(depth) | Self::BrIf(depth) => std::slice::from_mut(depth),
            Self::BrTable(depths) => depths,
            _ => &mut [],
        }
    }
}

/// About the time that an instruction takes, where an addition takes one.
fn cost(operator: &Operator) -> u32 {
    use Operator::*;
    match operator {
        // These become no code of their own.
        Block { .. } | Loop { .. } | End | LocalGet { .. } => 0,
        I32Const { .. } | I64Const { .. } | F32Const { .. } | F64Const { .. } => 0,
        I32DivS | I32DivU | I32RemS | I32RemU | F32Div | F32Sqrt => 15,
        I64DivS | I64DivU | I64RemS | I64RemU | F64Div | F64Sqrt => 25,
        Call { .. } | CallIndirect { .. } => 10,
        // These call into the browser.
        MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. } => 50,
        TableGet { .. } | TableSet { .. } | RefFunc { .. } | ElemDrop { .. } => 500,
        MemoryGrow { .. } => 100_000,
        // Rust has no use for these, so each is priced for the largest table.
        TableCopy { .. } | TableFill { .. } | TableInit { .. } | TableGrow { .. } => {
            300 * MAX_TABLE_ENTRIES as u32
        }
        _ => 1,
    }
}
