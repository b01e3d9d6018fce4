//! Helpers that know nothing about puzzles: memory checks, threads, vectors and number formatting.

pub(crate) mod bit_set;
pub(crate) mod memory;
pub(crate) mod runner;
pub(crate) mod vectors;
pub(crate) mod wording;
