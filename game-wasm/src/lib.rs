//! Parlor's games and client as one WebAssembly module.

parlor_client::games![parlor_games::Snake, parlor_games::Bomber];
