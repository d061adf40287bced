//! The user's name and picture: generated at first, and stored in the browser.

use crate::{
    names,
    picture::{self, Picture},
    random, storage,
    text::{self, Limit},
};

const KEY: &str = "profile";

/// A typed name is committed after a pause this long. On a phone, no event says that it is
/// finished.
const TYPING_PAUSE_MS: f64 = 700.0;

pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) avatar: Vec<u8>,
    pub(crate) picture: Picture,
    /// What is being typed, and when it last changed.
    draft: Option<(String, f64)>,
    /// How many times a picture has been chosen.
    picture_choices: u32,
}

impl Profile {
    pub(crate) fn load() -> Self {
        let (name, avatar): (String, Vec<u8>) = storage::load(KEY)
            .unwrap_or_else(|| (names::generate(random::seed()), picture::new_face()));
        storage::save(KEY, &(&name, &avatar));
        Self {
            name,
            picture: Picture::of_member(0, &avatar),
            avatar,
            draft: None,
            picture_choices: 0,
        }
    }

    /// Takes on what another tab has stored.
    pub(crate) fn refresh(&mut self) {
        let (name, avatar) = self.stored();
        self.name = name;
        if avatar != self.avatar {
            self.show_avatar(avatar);
        }
    }

    pub(crate) fn draft(&mut self, typed: String, now_ms: f64) {
        self.draft = Some((typed, now_ms));
    }

    pub(crate) fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Commits the draft once the typing has paused, and returns whether it did.
    pub(crate) fn commit_draft(&mut self, now_ms: f64) -> bool {
        let draft = self.draft.take_if(|(_, at)| now_ms - *at > TYPING_PAUSE_MS);
        draft.map(|(typed, _)| self.rename(&typed)).is_some()
    }

    /// Sets the name to as much as fits of what was typed, unless that is blank.
    pub(crate) fn rename(&mut self, typed: &str) {
        self.draft = None;
        let name = Limit::NAME.cut(&text::sanitize(typed)).to_owned();
        if !name.is_empty() {
            let (_, avatar) = self.stored();
            storage::save(KEY, &(&name, avatar));
            self.name = name;
        }
    }

    /// Numbers a choice of picture, whose avatar may take a while to make.
    pub(crate) fn choose_picture(&mut self) -> u32 {
        self.picture_choices += 1;
        self.picture_choices
    }

    /// Does nothing if another picture has been chosen since.
    pub(crate) fn set_avatar(&mut self, choice: u32, avatar: Vec<u8>) {
        if choice == self.picture_choices {
            let (name, _) = self.stored();
            storage::save(KEY, &(name, &avatar));
            self.show_avatar(avatar);
        }
    }

    fn show_avatar(&mut self, avatar: Vec<u8>) {
        self.picture = Picture::of_member(0, &avatar);
        self.avatar = avatar;
    }

    /// The name and the avatar, either of which another tab may have changed.
    fn stored(&self) -> (String, Vec<u8>) {
        storage::load(KEY).unwrap_or_else(|| (self.name.clone(), self.avatar.clone()))
    }
}
