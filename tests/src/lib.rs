//! Parlor's simulated matches, browser tests and benchmarks.
