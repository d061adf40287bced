//! The list of games, which is all that a page needs for its menu.

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use crate::{FileError, GameFile, file_path};

/// One element of the JSON array at [`LIST_PATH`](crate::LIST_PATH).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListEntry {
    /// The game's name.
    pub name: String,
    /// Its [`GameId`](crate::GameId), in hexadecimal.
    pub hash: String,
    /// Its [`Description`](crate::Description), in base64.
    pub description: String,
    /// Where a page finds its card, relative to itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
}

impl From<&GameFile> for ListEntry {
    fn from(file: &GameFile) -> Self {
        let hash = format!("{:016x}", file.id);
        let card = file.card.as_ref();
        Self {
            name: file.name.clone(),
            card: card.map(|card| format!("games/{hash}.{}", card.extension)),
            hash,
            description: BASE64.encode(&file.description),
        }
    }
}

impl GameFile {
    /// What a server offers of it, each with its path: the metered file, and any card.
    pub fn served(&self) -> Result<Vec<(String, Vec<u8>)>, FileError> {
        let card = ListEntry::from(self).card.zip(self.card.clone());
        let card = card.map(|(path, card)| (path, card.bytes));
        let file = (file_path(self.id), self.metered()?);
        Ok([file].into_iter().chain(card).collect())
    }
}

impl ListEntry {
    /// Whether this is its name, ignoring case and spaces around it.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }
}
