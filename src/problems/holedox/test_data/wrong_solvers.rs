//! Wrong solvers, each of which stands for one kind of mistake. The suite keeps the caves on which
//! they fail.

use std::collections::{BinaryHeap, VecDeque};

use crate::base::rng::Rng;
use crate::problems::holedox::cave::{Cave, Direction, PackedCave, Position};
use crate::problems::holedox::solver::Solver;
use crate::problems::holedox::solver::closed::Closed;
use crate::problems::holedox::solver::search::Outcome;
use crate::problems::holedox::solver::snake::{Length, Snake};

/// Holds one cave, and runs the correct solver and the wrong solvers on it.
#[derive(Default)]
pub struct Solvers {
    cave: PackedCave,
    solver: Solver,
    closed: Closed,
}

impl Solvers {
    /// Loads `cave` and returns its correct answer.
    pub fn start(&mut self, cave: &Cave) -> Outcome {
        self.cave.load(cave);
        self.solver.solve(&self.cave, &|| {}).expect("a judge's cave is within the limits")
    }

    /// Wrongly lets the head enter the cell that the tail is leaving.
    pub fn with_free_tail(&mut self) -> Option<u32> {
        let length = Length::of(&self.cave);
        self.search(Length { links: length.links - 1 }, length, Direction::ALL)
    }

    /// Wrongly treats two snakes as the same state if their heads and their first `links` links are
    /// equal. It tries the moves in a random order.
    pub fn with_short_memory(&mut self, links: u32, rng: &mut Rng) -> Option<u32> {
        let mut order = Direction::ALL;
        rng.shuffle(&mut order);
        self.search(Length::of(&self.cave), Length { links }, order)
    }

    fn search(&mut self, solid: Length, remembered: Length, order: [Direction; 4]) -> Option<u32> {
        let (start, length) = (Snake::start(&self.cave), Length::of(&self.cave));
        self.closed.clear();
        self.closed.insert(remembered, start).ok()?;
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((snake, moves)) = queue.pop_front() {
            if snake.head() == Position::EXIT {
                return Some(moves);
            }
            let free = snake.free_sides(solid);
            for side in order.into_iter().filter(|&side| free.contains(side)) {
                let next = snake.advance(side, length);
                if self.cave.is_open(next.head()) && self.closed.insert(remembered, next).ok()? {
                    queue.push_back((next, moves + 1));
                }
            }
        }
        None
    }

    /// Runs A* for a head with no body, and wrongly closes a cell as soon as the cell is queued. It
    /// breaks ties at random.
    pub fn with_hasty_a_star(&self, rng: &mut Rng) -> Option<u32> {
        let mut closed = [[false; 32]; 32];
        let mut heads = BinaryHeap::from([(0, 0, self.cave.body[0].0, 0)]);
        while let Some((_, _, head, moves)) = heads.pop() {
            if Position(head) == Position::EXIT {
                return Some(moves);
            }
            for next in Direction::ALL.map(|side| Position(head).step(side)) {
                let cell = next.cell();
                let is_closed = &mut closed[cell.row as usize][cell.col as usize];
                if !std::mem::replace(is_closed, true) && self.cave.is_open(next) {
                    let bound = moves + cell.row + cell.col;
                    heads.push((!bound, rng.below(u32::MAX), next.0, moves + 1));
                }
            }
        }
        None
    }
}
