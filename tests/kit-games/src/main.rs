//! Each game as a file.

parlor_file::export![
    kit_games::Showcase<false>,
    kit_games::Showcase<true>,
    kit_games::InputLog<false>,
    kit_games::InputLog<true>,
    kit_games::Pendulums,
    kit_games::Hands,
];

fn main() {}
