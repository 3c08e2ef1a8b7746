//! The boards that test a solution.

pub(crate) mod survey;
