//! The simulator's own checks can fail.

mod calm;
mod checks;
