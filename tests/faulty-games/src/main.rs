//! Each version as a game file.

#[cfg(target_family = "wasm")]
use faulty_games::Faulty;

parlor_file::export![
    Faulty<0>,
    Faulty<1>,
    Faulty<2>,
    Faulty<3>,
    Faulty<4>,
    Faulty<5>,
    Faulty<6>,
    Faulty<7>,
    Faulty<8>,
    Faulty<9>,
    Faulty<10>,
    Faulty<11>,
    Faulty<12>,
];

fn main() {}
