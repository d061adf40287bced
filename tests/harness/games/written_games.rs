//! Game files that are written in WebAssembly's text format, as no packer would make them.

use parlor_file::add_description;

/// Each name, and the fields that make a call into it go on for ever, or as good as. Each writes how
/// far it has got into the first word of its memory.
pub const ENDLESS: [(&str, &str); 10] = [
    ("Loop", "(func $work (loop (call $count) (br 0)))"),
    ("Empty loop", "(func $work (loop (br 0)))"),
    (
        "Loop by a table",
        "(func $work (block (loop (loop (call $count) (br_table 0 1 (i32.const 7))))))",
    ),
    (
        "Loop with a value",
        "(func $work (i64.const 1) (loop (param i64) (i64.div_u (i64.const 3)) (br 0)))",
    ),
    (
        "Start function",
        "(func $work) (func $start (loop (call $count) (br 0))) (start $start)",
    ),
    (
        "Recursion",
        "(func $work (call $fork (i32.const 64)))
        (func $fork (param i32) (call $count) (if (local.get 0) (then
            (call $fork (i32.sub (local.get 0) (i32.const 1)))
            (call $fork (i32.sub (local.get 0) (i32.const 1))))))",
    ),
    (
        "Fill",
        "(func $work (loop (call $count) (memory.fill (i32.const 4) (i32.const 1) (i32.const 60000000)) (br 0)))",
    ),
    (
        "Copy",
        "(func $work (loop (call $count) (memory.copy (i32.const 4) (i32.const 8) (i32.const 60000000)) (br 0)))",
    ),
    (
        "Grow",
        "(func $work (loop (call $count) (drop (memory.grow (i32.const 1))) (br 0)))",
    ),
    (
        "Table",
        "(table 100000 100000 funcref)
        (func $work (loop (call $count) (table.fill (i32.const 0) (ref.func $call) (i32.const 100000)) (br 0)))",
    ),
];

/// A game of version 2 with a short name. `fields` define `$work`, which runs on each call. The answer
/// is then the start of memory, for as many bytes as `$length` says.
pub fn written_game(name: &str, fields: &str) -> Vec<u8> {
    let module = wat::parse_str(format!(
        r#"(module
            (memory (export "memory") 1000 1024)
            (global $length (mut i32) (i32.const 0))
            (func (export "parlor_open") (param i32) (result i32) (i32.const 0))
            (func $call (export "parlor_call") (param i32) (result i32)
                (i32.store (i32.const 0) (i32.const 0)) (call $work) (global.get $length))
            (func (export "parlor_panic") (result i32) (loop (br 0)) (i32.const 0))
            (func $count (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1))))
            {fields})"#
    ));
    add_description(&module.unwrap(), &plain_description(name, 0))
}

/// A description of version 2 for the game at index `entry` in a module. `name` has under 128 bytes.
pub fn plain_description(name: &str, entry: u8) -> Vec<u8> {
    let text = |text: &str| [&[text.len() as u8], text.as_bytes()].concat();
    // From 1 to 8 seats, steered by a pointer. It has no buttons, teams, options or translations.
    let rest = vec![1, 8, 2, 0, entry, 0, 0, 0, 0, 0, 0];
    [vec![2], text(name), text("Collect coins."), rest].concat()
}

/// A game whose every asset is this image.
pub fn game_of_images(name: &str, image: &[u8]) -> Vec<u8> {
    let answer = [b"\x05a.png\x01", image].concat();
    let (length, text) = (answer.len(), answer.iter().map(|it| format!("\\{it:02x}")));
    let fields = format!(
        r#"(data "{}") (func $work
            (memory.init 0 (i32.const 0) (i32.const 0) (i32.const {length}))
            (global.set $length (i32.const {length})))"#,
        String::from_iter(text)
    );
    written_game(name, &fields)
}
