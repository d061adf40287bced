//! Gives a game's module a budget, so that no call into it can hang a page.
//!
//! The module gains a global that holds what is left of the budget. Its functions pay from that as
//! they run, and trap once it is below zero. Each export is replaced by one that refills the budget
//! first. All that is added comes after the module's own functions and globals, so their indices
//! stay as they are, and their code can't name any of it.

mod charges;
mod instruction;
mod unroll;

use wasm_encoder::reencode::{Error, Reencode, RoundtripReencoder};
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, ExportKind, ExportSection, Function, FunctionSection,
    GlobalSection, GlobalType, InstructionSink, Module, RawSection, SectionId, ValType,
};
use wasmparser::{ExternalKind, FunctionBody, Parser, Payload};

use self::instruction::{Flow, Instruction};
use self::{charges::charges, unroll::unroll};
use crate::BUDGET;
use crate::container::FUNCTIONS;

/// The export that holds what the latest call has left of the budget.
const BUDGET_LEFT: &str = "parlor_budget_left";

/// The parts of a module that change.
#[derive(Default)]
struct Parts<'a> {
    /// Each function's type.
    types: Vec<u32>,
    globals: GlobalSection,
    exports: Vec<wasmparser::Export<'a>>,
    start: Option<u32>,
    bodies: Vec<FunctionBody<'a>>,
    /// The other sections, each with its id. Of the custom ones, only the functions' names are kept.
    others: Vec<(u8, &'a [u8])>,
}

/// The module with a budget. It has passed the checks of a game file.
pub(crate) fn meter(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut parts = Parts::of(module)?;
    let budget = Budget {
        global: parts.globals.len(),
        pay_by_length: parts.types.len() as u32,
    };
    let (mut code, mut exports) = (CodeSection::new(), ExportSection::new());
    for body in &parts.bodies {
        code.raw(&budget.with_charges(module, body)?);
    }
    let export = |name| parts.exports.iter().find(|it| it.name == name);
    let entries = FUNCTIONS.map(|(name, _)| export(name).map_or(0, |it| it.index));
    // Like `parlor_open`, it takes one number and returns one.
    parts.types.push(parts.types[entries[0] as usize]);
    code.function(&budget.paying_by_length());
    for ((name, parameters), entry) in FUNCTIONS.into_iter().zip(entries) {
        exports.export(name, ExportKind::Func, parts.types.len() as u32);
        parts.types.push(parts.types[entry as usize]);
        // `parlor_open` is the first, and runs the start function. So to make an instance runs no code.
        code.function(&budget.refilling(parts.start.take(), entry, parameters));
    }
    exports.export("memory", ExportKind::Memory, 0);
    exports.export(BUDGET_LEFT, ExportKind::Global, budget.global);
    // Code may take a reference to a function on the strength of its being exported.
    let is_function = |it: &&wasmparser::Export| it.kind == ExternalKind::Func;
    for (number, function) in parts.exports.iter().filter(is_function).enumerate() {
        exports.export(&number.to_string(), ExportKind::Func, function.index);
    }
    let kind = GlobalType {
        val_type: ValType::I32,
        mutable: true,
        shared: false,
    };
    parts.globals.global(kind, &ConstExpr::i32_const(0));
    Ok(parts.join(&exports, &code))
}

impl<'a> Parts<'a> {
    fn of(module: &'a [u8]) -> Result<Self, Error> {
        let mut parts = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::FunctionSection(types) => {
                    parts.types = types.into_iter().collect::<Result<_, _>>()?;
                    parts.others.push((SectionId::Function.into(), &[]));
                }
                Payload::GlobalSection(globals) => {
                    RoundtripReencoder.parse_global_section(&mut parts.globals, globals)?;
                }
                Payload::ExportSection(exports) => {
                    parts.exports = exports.into_iter().collect::<Result<_, _>>()?;
                    parts.others.push((SectionId::Export.into(), &[]));
                }
                Payload::StartSection { func, .. } => parts.start = Some(func),
                Payload::CodeSectionEntry(body) => parts.bodies.push(body),
                Payload::CustomSection(section) if section.name() != "name" => {}
                other => {
                    let section = other.as_section().map(|(id, range)| (id, &module[range]));
                    parts.others.extend(section);
                }
            }
        }
        Ok(parts)
    }

    fn join(&self, exports: &ExportSection, code: &CodeSection) -> Vec<u8> {
        let (mut module, mut functions) = (Module::new(), FunctionSection::new());
        for &kind in &self.types {
            functions.function(kind);
        }
        for &(id, data) in &self.others {
            match id {
                _ if id == u8::from(SectionId::Function) => module.section(&functions),
                _ if id == u8::from(SectionId::Export) => {
                    module.section(&self.globals).section(exports)
                }
                _ if id == u8::from(SectionId::Code) => module.section(code),
                _ => module.section(&RawSection { id, data }),
            };
        }
        module.finish()
    }
}

/// Writes the code that uses the budget, given the indices of what is added for it.
struct Budget {
    global: u32,
    pay_by_length: u32,
}

impl Budget {
    fn with_charges(&self, module: &[u8], body: &FunctionBody) -> Result<Vec<u8>, Error> {
        let start = body.get_operators_reader()?.original_position();
        let mut code = module[body.range().start..start].to_vec();
        let locals = body.get_locals_reader()?.into_iter();
        let locals = locals.map(|it| Ok(it?.0)).sum::<Result<_, Error>>()?;
        let mut function = unroll(Instruction::all(module, body)?);
        for (charge, instruction) in charges(&mut function, locals).into_iter().zip(function) {
            let mut sink = InstructionSink::new(&mut code);
            if charge > 0 {
                self.pay(sink.global_get(self.global).i32_const(charge as i32));
            }
            if instruction.flow == Flow::Bulk {
                sink.call(self.pay_by_length);
            }
            instruction.write(&mut code);
        }
        Ok(code)
    }

    /// The stack holds what is left, and then the cost.
    fn pay(&self, code: &mut InstructionSink) {
        code.i32_sub().global_set(self.global);
        code.global_get(self.global).i32_const(0).i32_lt_s();
        code.if_(BlockType::Empty).unreachable().end();
    }

    /// A function that pays one for each byte of a length, and returns the length. One that is too
    /// large to subtract is also past the end of memory, so its instruction traps.
    fn paying_by_length(&self) -> Function {
        let mut function = Function::new([]);
        let mut code = function.instructions();
        self.pay(code.global_get(self.global).local_get(0));
        code.local_get(0).end();
        function
    }

    /// A function that refills the budget, and then calls `start` and `entry`.
    fn refilling(&self, start: Option<u32>, entry: u32, parameters: usize) -> Function {
        let mut function = Function::new([]);
        let mut code = function.instructions();
        code.i32_const(BUDGET as i32).global_set(self.global);
        if let Some(start) = start {
            code.call(start);
        }
        for parameter in 0..parameters {
            code.local_get(parameter as u32);
        }
        code.call(entry).end();
        function
    }
}
