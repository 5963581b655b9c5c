//! Tests that run the built binary, as its users do.

mod accepted;
mod advice;
mod check;
mod counts;
mod docs;
mod exact;
mod explain;
mod files;
mod folders;
mod generate;
mod holedox;
mod left_out;
#[cfg(target_os = "linux")]
mod limits;
mod mine;
mod mutated;
mod naive;
mod one_rule;
mod pipes;
mod record;
mod refused;
#[path = "../../src/base/rng.rs"]
#[expect(dead_code, reason = "the tests need only some of it")]
mod rng;
mod samples;
mod strict;
mod suite;
mod support;
mod tester;
mod usable_inputs;
mod usage;
mod validate;
