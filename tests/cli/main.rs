//! Tests that run the built binary, as its users do.

mod accepted;
mod check;
mod docs;
mod explain;
mod generate;
mod holedox;
mod mine;
mod mutated;
mod naive;
mod pipes;
mod refused;
#[path = "../../src/base/rng.rs"]
mod rng;
mod samples;
mod support;
mod usage;
mod validate;
