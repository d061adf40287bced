//! The files that browsers download: the built-in page, a page in a folder, and games.

pub(crate) mod games;
pub(crate) mod page;
pub(crate) mod www;
