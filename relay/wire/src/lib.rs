//! The messages and limits of Parlor's relay protocol.
