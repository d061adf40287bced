//! What a Parlor game is written against.
