//! Party games in the browser, from one binary and one link.
