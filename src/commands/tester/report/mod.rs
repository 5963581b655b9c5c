//! The words of the reports.

pub mod cause;
pub mod caveat;
pub mod failure;
pub mod observations;
pub mod one_run;
pub mod pass;
pub mod quote;
pub mod repeat;
pub mod stderr;
