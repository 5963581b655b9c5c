//! Small shared tools, which know nothing of inputs or problems.

pub mod bits;
pub mod board;
pub mod memory;
pub mod rng;
pub mod simd;
pub mod system;
pub mod text;
pub mod union_find;
