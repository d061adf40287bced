//! Loading games, their bugs and their translations.

mod catalogues;
mod failing_games;
mod loading_games;
