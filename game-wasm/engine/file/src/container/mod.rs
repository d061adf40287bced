//! Checks a whole file without running any of it.
//!
//! A file is a module, perhaps a custom section with its card, and then one called `parlor`, with
//! the game's description and a checksum of all that comes before the checksum.

mod card;
mod list;
mod meter;
mod translations;

use std::fmt;

use sha2::{Digest, Sha256};
use wasm_encoder::{CustomSection, Section};
use wasmparser::types::{EntityType, TypesRef};
use wasmparser::{Parser, Payload, ValType, Validator, WasmFeatures};

pub use self::card::{Card, MAX_CARD_BYTES};
pub use self::list::ListEntry;
use self::meter::meter;
use crate::{
    Description, DescriptionError, GameId, MAX_CARD_PIXELS, MAX_FILE_BYTES, MAX_MEMORY_BYTES,
};

const SECTION: &str = "parlor";
/// What [`export!`](crate::export) leaves in a module: the description of each of its games.
const COMPILED_SECTION: &str = "parlor.games";
const CARD_SECTION: &str = "parlor.card";
const CHECKSUM_BYTES: usize = 8;

/// Each exported function, and how many `i32` parameters it has. Each returns one `i32`.
pub(crate) const FUNCTIONS: [(&str, usize); 3] =
    [("parlor_open", 1), ("parlor_call", 1), ("parlor_panic", 0)];

/// A table takes memory too. Rust's has one entry for each function that is called by pointer.
pub(crate) const MAX_TABLE_ENTRIES: u64 = 100_000;

/// The budget doesn't count the values that a call or a branch passes, so there may be only so many.
const MAX_VALUES: usize = 64;

/// Browsers refuse a function of over 7.3 MiB. A budget adds about half to the code that Rust makes.
const MAX_METERED_BYTES: usize = 7 << 20;

/// What the oldest supported browsers run. It allows one memory, and no other way to allocate.
const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::SIMD);

/// A file that has passed every check.
#[derive(Clone, Debug)]
pub struct GameFile {
    /// Its hash.
    pub id: GameId,
    /// Its game's name.
    pub name: String,
    /// Its game's [`Description`].
    pub description: Vec<u8>,
    /// Its game's picture, if it has one.
    pub card: Option<Card>,
    /// The whole file.
    pub bytes: Vec<u8>,
}

/// Why a file can't be played. It displays as a clause about the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum FileError {
    TooLarge,
    NotAGame,
    Unpacked,
    CutShort,
    Damaged,
    Description(DescriptionError),
    Translations(String),
    Invalid(String),
    Imports(String),
    Unbounded,
    MissingExport(&'static str),
    Card,
    TooMuchCode,
    TooManyValues,
}

impl std::error::Error for FileError {}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(out, "it is larger than {} MiB", MAX_FILE_BYTES >> 20),
            Self::NotAGame => write!(out, "it is not a Parlor game"),
            Self::Unpacked => write!(out, "it is cut short, or `parlor pack` did not make it"),
            Self::CutShort => write!(out, "it is cut short or damaged"),
            Self::Damaged => write!(out, "it is damaged: its checksum is wrong"),
            Self::Description(error) => error.fmt(out),
            Self::Translations(error) => write!(out, "its translations are wrong: {error}"),
            Self::Invalid(error) => write!(out, "not every browser can run it: {error}"),
            Self::Imports(name) => write!(
                out,
                "it imports {name:?}, and a game can reach nothing outside itself"
            ),
            Self::Unbounded => write!(
                out,
                "it doesn't limit its memory to {} MiB",
                MAX_MEMORY_BYTES >> 20
            ),
            Self::MissingExport(name) => write!(out, "it lacks the export {name}"),
            Self::Card => write!(
                out,
                "a card is a PNG, JPEG or WebP file of at most {} KiB and {MAX_CARD_PIXELS} pixels a side",
                MAX_CARD_BYTES >> 10
            ),
            Self::TooMuchCode => write!(out, "it has too much code to be given a budget"),
            Self::TooManyValues => write!(
                out,
                "it has a function or a block with over {MAX_VALUES} parameters and results"
            ),
        }
    }
}

impl GameFile {
    /// Checks any bytes at all.
    pub fn read(bytes: Vec<u8>) -> Result<Self, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let Some(section) = custom_section(&bytes, SECTION)? else {
            let compiled = custom_section(&bytes, COMPILED_SECTION)?;
            return Err(compiled.map_or(FileError::NotAGame, |_| FileError::Unpacked));
        };
        // First, since another version may break any of the other rules.
        let (description, rest) = Description::take(section).map_err(FileError::Description)?;
        if *rest != checksum(&bytes[..bytes.len() - CHECKSUM_BYTES]) {
            return Err(FileError::Damaged);
        }
        translations::check(description.translations).map_err(FileError::Translations)?;
        let types = Validator::new_with_features(FEATURES).validate_all(&bytes);
        let types = types.map_err(|error| FileError::Invalid(error.message().into()))?;
        check_interface(types.as_ref())?;
        let card = custom_section(&bytes, CARD_SECTION)?.map(Card::read);
        Ok(Self {
            id: Self::id_of(&bytes),
            card: card.transpose()?,
            name: description.name.into(),
            description: section[..section.len() - rest.len()].into(),
            bytes,
        })
    }

    /// The hash that a file of these bytes has.
    pub fn id_of(bytes: &[u8]) -> GameId {
        GameId::from_be_bytes(checksum(bytes))
    }

    /// Makes a file of each game in a module that has just been compiled.
    pub fn from_module(module: &[u8]) -> Result<Vec<Self>, FileError> {
        let mut rest = custom_section(module, COMPILED_SECTION)?.ok_or(FileError::NotAGame)?;
        let mut files = Vec::new();
        while !rest.is_empty() {
            let (_, others) = Description::take(rest).map_err(FileError::Description)?;
            let description = &rest[..rest.len() - others.len()];
            files.push(Self::read(add_description(module, description))?);
            rest = others;
        }
        Ok(files)
    }

    /// The file that pages play: the same game with [a budget](crate::BUDGET), and without its card.
    pub fn metered(&self) -> Result<Vec<u8>, FileError> {
        let module = meter(&self.bytes).map_err(|error| FileError::Invalid(error.to_string()))?;
        match module.len() <= MAX_METERED_BYTES {
            true => Ok(add_description(&module, &self.description)),
            false => Err(FileError::TooMuchCode),
        }
    }

    /// The same game with this card.
    pub fn with_card(&self, card: &Card) -> Result<Self, FileError> {
        let last_section = add_description(&[], &self.description).len();
        let mut module = self.bytes[..self.bytes.len() - last_section].to_vec();
        append_section(&mut module, CARD_SECTION, &card.bytes);
        Self::read(add_description(&module, &self.description))
    }
}

/// Makes a file by appending the `parlor` section to a module. Nothing is checked.
pub fn add_description(module: &[u8], description: &[u8]) -> Vec<u8> {
    let mut file = module.to_vec();
    let section = [description, &[0; CHECKSUM_BYTES]].concat();
    append_section(&mut file, SECTION, &section);
    file.truncate(file.len() - CHECKSUM_BYTES);
    file.extend(checksum(&file));
    file
}

fn append_section(module: &mut Vec<u8>, name: &str, data: &[u8]) {
    let (name, data) = (name.into(), data.into());
    CustomSection { name, data }.append_to(module);
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let hash = Sha256::digest(bytes);
    std::array::from_fn(|index| hash[index])
}

/// The content of the last section with this name.
fn custom_section<'a>(module: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, FileError> {
    if !Parser::is_core_wasm(module) {
        return Err(match b"\0asm\x01\0\0\0".starts_with(module) {
            true => FileError::CutShort,
            false => FileError::NotAGame,
        });
    }
    let mut found = None;
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::CustomSection(section) = payload.or(Err(FileError::CutShort))?
            && section.name() == name
        {
            found = Some(section.data());
        }
    }
    Ok(found)
}

fn check_interface(types: TypesRef) -> Result<(), FileError> {
    if let Some((module, name, _)) = types.core_imports().into_iter().flatten().next() {
        return Err(FileError::Imports(format!("{module}.{name}")));
    }
    let export = |wanted| {
        let mut exports = types.core_exports().into_iter().flatten();
        exports.find_map(|(name, kind)| (name == wanted).then_some(kind))
    };
    for (name, parameters) in FUNCTIONS {
        let Some(EntityType::Func(id)) = export(name) else {
            return Err(FileError::MissingExport(name));
        };
        let function = types[id].unwrap_func();
        if function.params() != &[ValType::I32][..parameters]
            || function.results() != [ValType::I32]
        {
            return Err(FileError::MissingExport(name));
        }
    }
    let kinds = (0..types.core_type_count_in_module()).map(|it| types.core_type_at_in_module(it));
    let mut kinds = kinds.map(|id| types[id].unwrap_func());
    if kinds.any(|it| it.params().len() + it.results().len() > MAX_VALUES) {
        return Err(FileError::TooManyValues);
    }
    let Some(EntityType::Memory(memory)) = export("memory") else {
        return Err(FileError::MissingExport("memory"));
    };
    let tables = (0..types.table_count()).map(|index| types.table_at(index).maximum);
    let entries: Option<u64> = tables.sum();
    let fits = |most: Option<u64>, limit| most.is_some_and(|most| most <= limit);
    let max_pages = MAX_MEMORY_BYTES as u64 >> 16;
    match fits(memory.maximum, max_pages) && fits(entries, MAX_TABLE_ENTRIES) {
        true => Ok(()),
        false => Err(FileError::Unbounded),
    }
}
