//! Rally as a game file.

parlor_file::export![parlor_games::Rally];

fn main() {}
