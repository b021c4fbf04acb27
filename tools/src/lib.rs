//! What the fitting programs share. It also holds the README, so that its Rust sample runs as a test.
#![doc = include_str!("../../README.md")]

pub mod minimize;
