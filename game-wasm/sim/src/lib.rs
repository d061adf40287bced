//! A fault simulator and a determinism check for Parlor games.
