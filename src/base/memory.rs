//! Ways to grow a vector that return an error, instead of aborting, when memory runs out. The
//! solvers use them for their large buffers.

use std::collections::TryReserveError;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Mebibytes(pub f64);

impl Mebibytes {
    pub fn from_bytes(bytes: u64) -> Self {
        Self(bytes as f64 / f64::from(1 << 20))
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

impl fmt::Display for Mebibytes {
    /// Rounds up, so that a value just over a limit is also printed as more than the limit.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1} MiB", (10.0 * self.0).ceil() / 10.0)
    }
}

#[derive(Debug)]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("there is not enough memory for this case")
    }
}

/// Checks that `bytes` bytes can be allocated. Call this before work that makes too many small
/// allocations to check one by one.
pub fn probe(bytes: usize) -> Result<(), OutOfMemory> {
    // Without `black_box`, the compiler could remove this unused allocation.
    std::hint::black_box(&mut Vec::<u8>::new()).make_room(bytes)
}

pub trait Grow<T> {
    /// Reserves capacity for `len` items in total, without any extra capacity.
    fn make_room(&mut self, len: usize) -> Result<(), OutOfMemory>;

    fn try_resize(&mut self, len: usize, value: T) -> Result<(), OutOfMemory>;

    /// Replaces the items with `len` copies of `value`.
    fn refill(&mut self, len: usize, value: T) -> Result<(), OutOfMemory>;

    fn try_push(&mut self, value: T) -> Result<(), OutOfMemory>;
}

impl<T: Clone> Grow<T> for Vec<T> {
    #[inline(always)]
    fn make_room(&mut self, len: usize) -> Result<(), OutOfMemory> {
        if len > self.capacity() {
            self.try_reserve_exact(len - self.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn try_resize(&mut self, len: usize, value: T) -> Result<(), OutOfMemory> {
        self.make_room(len)?;
        self.resize(len, value);
        Ok(())
    }

    #[inline(always)]
    fn refill(&mut self, len: usize, value: T) -> Result<(), OutOfMemory> {
        self.clear();
        self.try_resize(len, value)
    }

    #[inline(always)]
    fn try_push(&mut self, value: T) -> Result<(), OutOfMemory> {
        if self.len() == self.capacity() {
            self.try_reserve(1)?;
        }
        self.push(value);
        Ok(())
    }
}
