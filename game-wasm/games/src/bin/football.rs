//! Football as a game file.

parlor_file::export![parlor_games::Football];

fn main() {}
