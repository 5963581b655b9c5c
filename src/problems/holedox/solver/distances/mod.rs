//! Each cell's distance to the exit with only the stones in the way.
//!
//! The cells at the same distance form a *ring*. A flood fill from the exit finds the rings one by
//! one, and only as far as the search needs. A snake near the exit of a huge cave is therefore
//! cheap.

mod narrow;
mod wide;

use crate::base::memory::OutOfMemory;
use crate::problems::holedox::cave::{PackedCave, Position, Sides};
pub use narrow::NarrowMap;
pub use wide::WideMap;

pub trait DistanceMap {
    /// Clears the map and starts a new flood fill from the exit of `cave`.
    fn reset(&mut self, cave: &PackedCave) -> Result<(), OutOfMemory>;

    /// Floods until `position` is reached, and returns its distance. Returns `None` if it cannot be
    /// reached.
    fn flood_to(&mut self, cave: &PackedCave, position: Position) -> Option<u32>;

    /// Floods one more ring, which may be empty.
    fn flood_ring(&mut self, cave: &PackedCave);

    /// Returns the directions from `position` to its neighbours in the ring at `distance`. That
    /// ring must already be flooded.
    fn sides_at(&self, position: Position, distance: u32) -> Sides;
}
