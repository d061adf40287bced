//! Snake, Bomber and Arena.
