//! Compiles the client to WebAssembly and generates its glue.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::Cargo;

const SETTINGS: &str = include_str!("../../page.toml");

/// A WebAssembly module and the script that binds it to the browser.
pub(crate) struct Module {
    pub(crate) wasm: Vec<u8>,
    pub(crate) glue: String,
}

pub(crate) fn build(cargo: &Cargo) -> Result<Module> {
    let built = cargo.build(SETTINGS, &["parlor-client".into()])?.pop();
    let built = built.context("the client has no cdylib")?.path;
    // A classic script, unlike an ES module, can be pasted into a saved replay as it is.
    let mut output = Bindgen::new()
        .input_path(&built)
        .out_name("game")
        .no_modules(true)?
        .remove_name_section(cargo.release)
        .remove_producers_section(true)
        .generate_output()
        .with_context(|| format!("can't generate bindings for {}", built.display()))?;
    // Each import's name ends in a hash, which gzip can't shrink, and is in both files.
    let mut glue = output.js().to_owned();
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let key = format!("{}:", import.name);
        if import.name.starts_with("__wbg_") && glue.matches(&key).count() == 1 {
            import.name = format!("i{number}");
            glue = glue.replace(&key, &format!("{}:", import.name));
        }
    }
    Ok(Module {
        glue,
        wasm: output.wasm_mut().emit_wasm(),
    })
}
