//! Small shared utilities that do not depend on the input format or on either problem.

pub mod bits;
pub mod board;
pub mod error_line;
pub mod memory;
pub mod rng;
pub mod simd;
pub mod system;
pub mod text;
pub mod union_find;
