//! Parlor's room logic as plain state.
