//! Comets as a game file.

parlor_file::export![parlor_games::Comets];

fn main() {}
