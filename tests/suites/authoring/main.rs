//! Writing a game, as an author outside this checkout does. The tests take turns.

mod commands;
mod starter;
