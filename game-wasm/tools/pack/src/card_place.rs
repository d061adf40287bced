//! Where a package keeps a game's card: `cards/NAME.webp` for `NAME.parlor`, or a PNG or JPEG there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use parlor_file::Card;

/// The place for one game's card, which may be empty.
#[derive(Clone, Debug)]
pub struct CardPlace {
    folder: PathBuf,
    /// The file's name, without its extension.
    stem: String,
}

impl CardPlace {
    /// For the game whose file is called `stem`, in the package in this folder.
    pub fn new(package: &Path, stem: &str) -> Self {
        let (folder, stem) = (package.join("cards"), stem.into());
        Self { folder, stem }
    }

    /// Saves a card in place of any earlier one of its kind, and returns its path.
    pub fn write(&self, card: &Card) -> Result<PathBuf> {
        let path = self
            .folder
            .join(&self.stem)
            .with_added_extension(card.extension);
        let written = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, &card.bytes));
        written.with_context(|| format!("can't write {}", path.display()))?;
        Ok(path)
    }

    pub(crate) fn read(&self) -> Result<Option<Card>> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let is_its = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default();
            let extension = path.extension().unwrap_or_default();
            let mut kinds = ["webp", "png", "jpg", "jpeg"].iter();
            stem.eq_ignore_ascii_case(&self.stem)
                && kinds.any(|it| extension.eq_ignore_ascii_case(it))
        };
        match &Vec::from_iter(entries.map(|it| it.path()).filter(is_its))[..] {
            [] => Ok(None),
            [path] => {
                let context = || format!("{} can't be used", path.display());
                let card = Card::read(&fs::read(path).with_context(context)?);
                card.map(Some).with_context(context)
            }
            [one, other, ..] => bail!(
                "{} and {} are cards for one game. Keep one of them",
                one.display(),
                other.display()
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IMAGE: &[u8] = include_bytes!("../../../games/rally/assets/scenery.png");

    #[test]
    fn a_card_is_found_however_its_name_is_spelt_and_a_wrong_one_is_named() {
        let package = tempfile::tempdir().unwrap();
        let (place, cards) = (
            CardPlace::new(package.path(), "golf"),
            package.path().join("cards"),
        );
        let error = || format!("{:#}", place.read().unwrap_err());
        assert_eq!(place.read().unwrap(), None);

        fs::create_dir(&cards).unwrap();
        fs::write(cards.join("golf.xcf"), "its author's layers").unwrap();
        fs::write(cards.join("Golf.JPEG"), "no image").unwrap();
        assert!(
            error().contains("Golf.JPEG can't be used: a card is a PNG"),
            "{}",
            error()
        );

        fs::write(cards.join("Golf.JPEG"), IMAGE).unwrap();
        let card = place.read().unwrap().unwrap();
        assert_eq!((card.extension, &card.bytes[..]), ("png", IMAGE));

        assert_eq!(place.write(&card).unwrap(), cards.join("golf.png"));
        assert!(error().contains("Keep one of them"));
    }
}
