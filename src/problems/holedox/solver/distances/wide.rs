//! Distances in a cave of any size, by breadth-first search over cells.

use super::DistanceMap;
use crate::base::memory::{Grow, OutOfMemory};
use crate::problems::holedox::cave::{Direction, PackedCave, Position, Sides};

#[derive(Default)]
pub struct WideMap {
    /// For each position, its distance plus 1, or 0 if the flood has not reached it.
    marks: Vec<u32>,
    /// The marked positions, nearest first. The next case has to clear only these marks.
    reached: Vec<Position>,
    /// The index in `reached` at which the outermost ring starts, and the mark of that ring.
    ring_start: usize,
    ring_mark: u32,
}

impl WideMap {
    #[inline]
    fn reach(&mut self, cave: &PackedCave, position: Position) {
        let mark = &mut self.marks[position.0 as usize];
        if *mark == 0 && cave.is_open(position) {
            *mark = self.ring_mark;
            self.reached.push(position);
        }
    }
}

impl DistanceMap for WideMap {
    fn reset(&mut self, cave: &PackedCave) -> Result<(), OutOfMemory> {
        for position in self.reached.drain(..) {
            self.marks[position.0 as usize] = 0;
        }
        let positions = (cave.board.rows as usize + 2) * Position::SIDE;
        if self.marks.len() < positions {
            self.marks.refill(positions, 0)?;
        }
        self.reached.make_room(cave.board.area() as usize)?;
        (self.ring_start, self.ring_mark) = (0, 1);
        self.reach(cave, Position::EXIT);
        Ok(())
    }

    fn flood_to(&mut self, cave: &PackedCave, position: Position) -> Option<u32> {
        while self.marks[position.0 as usize] == 0 && self.ring_start < self.reached.len() {
            self.flood_ring(cave);
        }
        self.marks[position.0 as usize].checked_sub(1)
    }

    fn flood_ring(&mut self, cave: &PackedCave) {
        let ring = self.ring_start..self.reached.len();
        self.ring_start = ring.end;
        self.ring_mark += 1;
        for index in ring {
            for direction in Direction::ALL {
                self.reach(cave, self.reached[index].step(direction));
            }
        }
    }

    #[inline]
    fn sides_at(&self, position: Position, distance: u32) -> Sides {
        Sides::matching(|side| self.marks[position.step(side).0 as usize] == distance + 1)
    }
}
