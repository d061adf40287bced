//! Matches on virtual time.
