//! Parlor's games and client as one WebAssembly module.

use parlor_games::{Arena, Bomber, Snake};

parlor_client::games![Snake, Bomber, Arena];
