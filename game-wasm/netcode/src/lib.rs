//! Parlor's netcode, free of IO and clocks.
