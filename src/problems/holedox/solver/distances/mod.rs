//! Each cell's distance to the exit with only the stones in the way.
//!
//! The cells at one distance form a *ring*. Rings are flooded from the exit one by one, and only as
//! far as the search asks, so a snake near the exit of a huge cave is cheap.

mod narrow;
mod wide;

use crate::base::memory::OutOfMemory;
use crate::problems::holedox::cave::{PackedCave, Position, Sides};
pub use narrow::NarrowMap;
pub use wide::WideMap;

pub trait DistanceMap {
    /// Forgets the last cave and starts on this one.
    fn reset(&mut self, cave: &PackedCave) -> Result<(), OutOfMemory>;

    /// Floods until `position` is reached. Gives `None` if it never is.
    fn flood_to(&mut self, cave: &PackedCave, position: Position) -> Option<u32>;

    /// Floods one more ring, which may be empty.
    fn flood_ring(&mut self, cave: &PackedCave);

    /// The sides of `position` that lie in the ring at `distance`, which must have been flooded.
    fn sides_at(&self, position: Position, distance: u32) -> Sides;
}
