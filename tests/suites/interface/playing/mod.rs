//! Playing on each kind of device and display.
//!
//! The page runs on a clock that the test advances, so a busy machine changes nothing. Keys, mouse
//! and fingers are the browser's own events, and players are followed by the names drawn over them.

mod assets;
mod browsers;
mod devices;
mod displays;
mod inputs;
mod keyboard;
mod phones;
mod pictures;
mod small_screens;
mod stepped_page;
