//! Modules that no honest packer would make.

use parlor_file::{FileError, GameFile, add_description};
use wasm_encoder::*;

const DESCRIPTION: &[u8] = b"\x03\x04Golf\0\x01\x08\0\0\0\0\0\0\0\0\0";

/// The least that passes, unless a field is changed.
struct Plan {
    imports: bool,
    parameters: usize,
    max_pages: Vec<Option<u64>>,
    max_table: Option<u64>,
    call_name: &'static str,
    result: Instruction<'static>,
}

fn check(change: impl FnOnce(&mut Plan)) -> Result<GameFile, FileError> {
    let mut plan = Plan {
        imports: false,
        parameters: 64,
        max_pages: vec![Some(1024)],
        max_table: Some(1),
        call_name: "parlor_call",
        result: Instruction::I32Const(0),
    };
    change(&mut plan);
    GameFile::read(add_description(&module(&plan), DESCRIPTION))
}

fn module(plan: &Plan) -> Vec<u8> {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I32], [ValType::I32]);
    types.ty().function([], [ValType::I32]);
    types.ty().function(vec![ValType::I32; plan.parameters], []);
    if plan.imports {
        imports.import("env", "now", EntityType::Function(1));
    }
    let (mut tables, mut memories) = (TableSection::new(), MemorySection::new());
    tables.table(TableType {
        element_type: RefType::FUNCREF,
        minimum: 1,
        maximum: plan.max_table,
        table64: false,
        shared: false,
    });
    for &maximum in &plan.max_pages {
        memories.memory(MemoryType {
            minimum: 1,
            maximum,
            memory64: false,
            shared: false,
            page_size_log2: None,
        });
    }
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    let all = [("parlor_open", 0), (plan.call_name, 0), ("parlor_panic", 1)];
    for ((name, kind), index) in all.into_iter().zip(u32::from(plan.imports)..) {
        functions.function(kind);
        exports.export(name, ExportKind::Func, index);
        let mut body = Function::new([]);
        code.function(
            body.instruction(&plan.result)
                .instruction(&Instruction::End),
        );
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions);
    module
        .section(&tables)
        .section(&memories)
        .section(&exports)
        .section(&code);
    module.finish()
}

#[test]
fn a_module_must_reach_nothing_and_limit_all_that_it_allocates() {
    let error = |change: fn(&mut Plan)| check(change).unwrap_err();

    assert_eq!(check(|_| {}).unwrap().name, "Golf");
    assert_eq!(
        error(|it| it.imports = true),
        FileError::Imports("env.now".into())
    );
    assert_eq!(error(|it| it.max_pages = vec![None]), FileError::Unbounded);
    assert_eq!(
        error(|it| it.max_pages = vec![Some(1025)]),
        FileError::Unbounded
    );
    assert_eq!(error(|it| it.parameters = 65), FileError::TooManyValues);
    assert_eq!(error(|it| it.max_table = None), FileError::Unbounded);
    assert_eq!(
        error(|it| it.call_name = "call"),
        FileError::MissingExport("parlor_call")
    );
    assert!(matches!(
        error(|it| it.max_pages.push(Some(1))),
        FileError::Invalid(_)
    ));
    assert!(matches!(
        error(|it| it.result = Instruction::Nop),
        FileError::Invalid(_)
    ));
}

#[test]
fn no_file_passes_that_is_cut_anywhere_has_any_bit_changed_or_has_grown() {
    let file = check(|_| {}).unwrap().bytes;

    for at in 0..file.len() {
        assert!(GameFile::read(file[..at].into()).is_err(), "cut at {at}");
        for bit in 0..8 {
            let mut damaged = file.clone();
            damaged[at] ^= 1 << bit;
            assert!(GameFile::read(damaged).is_err(), "bit {bit} of byte {at}");
        }
    }
    assert!(GameFile::read([&file[..], b"\0\x01\0"].concat()).is_err());
}
