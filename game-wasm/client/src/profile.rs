//! The name and picture of whoever is at this browser: made up at first, and remembered.

use crate::{
    names,
    picture::{self, Picture},
    random, storage,
};

pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) avatar: Vec<u8>,
    pub(crate) picture: Picture,
}

impl Profile {
    pub(crate) fn load() -> Self {
        let (name, avatar): (String, Vec<u8>) = storage::load("profile")
            .unwrap_or_else(|| (names::made_up(random::seed()), picture::new_face()));
        let profile = Self {
            name,
            picture: Picture::of_member(0, &avatar),
            avatar,
        };
        profile.save();
        profile
    }

    /// Takes what was typed, unless that is blank.
    pub(crate) fn rename(&mut self, typed: &str) {
        let name = names::tidy(typed, names::MAX_NAME_CHARS);
        if !name.is_empty() {
            self.name = name;
            self.save();
        }
    }

    pub(crate) fn set_avatar(&mut self, avatar: Vec<u8>) {
        self.picture = Picture::of_member(0, &avatar);
        self.avatar = avatar;
        self.save();
    }

    fn save(&self) {
        storage::save("profile", &(&self.name, &self.avatar));
    }
}
