//! Tests that run a whole `--test` on a simulated solution, and read the report as a user would.

mod causes;
mod failures;
mod goldens;
mod passes;
mod random;
mod shrinking;
mod simulated;
mod time_outs;
