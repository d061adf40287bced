//! Compiles a crate's games into files.

use std::fs;

use anyhow::{Context, Result, ensure};
use parlor_file::{FileError, GameFile};

use crate::Cargo;

const SETTINGS: &str = include_str!("../game.toml");

/// The binaries that name some games in `games!`. The default is all those of the package in
/// Cargo's folder.
#[derive(Clone, Debug, Default)]
pub struct Games {
    /// Their package.
    pub package: Option<String>,
    /// Their names, in the order that the games should have.
    pub binaries: Vec<String>,
}

impl Games {
    /// Parlor's own, in its workspace.
    pub fn built_in() -> Self {
        Self {
            package: Some("parlor-games".into()),
            binaries: ["snake", "bomber", "arena", "football", "rally", "comets"]
                .map(String::from)
                .into(),
        }
    }

    /// A file for each game, with the name to give it.
    pub fn build(&self, cargo: &Cargo) -> Result<Vec<(String, GameFile)>> {
        let mut modules = cargo.build(SETTINGS, self.package.as_deref(), &self.binaries)?;
        let position = |name| self.binaries.iter().position(|it| *it == name);
        modules.sort_by_key(|it| (position(it.name.clone()), it.name.clone()));

        let mut all: Vec<(String, GameFile)> = Vec::new();
        for module in modules {
            let files = match GameFile::from_module(&fs::read(&module.path)?) {
                Err(FileError::NotAGame) => continue,
                files => files.with_context(|| format!("{} can't be played", module.name))?,
            };
            let is_alone = files.len() == 1;
            for (file, number) in files.into_iter().zip(1..) {
                let is_new = all.iter().all(|(_, other)| !other.is_called(&file.name));
                ensure!(is_new, "two games are called {}", file.name);
                all.push(match is_alone {
                    true => (format!("{}.parlor", module.name), file),
                    false => (format!("{}-{number}.parlor", module.name), file),
                });
            }
        }
        ensure!(
            !all.is_empty(),
            "there is no game here. In src/main.rs, name one with `games![MyGame];`"
        );
        Ok(all)
    }
}
