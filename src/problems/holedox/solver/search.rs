//! The fewest moves, by breadth-first search in layers of a lower bound: A* with two buckets.
//!
//! A state's *bound* is its moves so far plus its head's distance to the exit with only the stones
//! in the way. The board is a chequerboard, so a move changes that distance by exactly one:
//!
//! ```text
//! downhill   moves + 1, distance - 1   the same bound: stays in this layer
//! uphill     moves + 1, distance + 1   bound + 2: waits for the next layer
//! ```
//!
//! So two lists do the work of a priority queue. A layer is walked deepest state first, which runs
//! straight for the exit when the body allows. A state is closed when it is expanded, not when it
//! is queued, so it is always closed with its lowest bound.
//!
//! The search stops early once the head has made as many downhill moves in a row as the snake has
//! links. The whole body is then uphill of the head, so nothing can block the rest of the way down.
//!
//! A head that starts on a stone has no distance. The search then starts from its first moves,
//! whose bounds can lie any number of layers apart.
//!
//! The cost is the flood of distances, and O(L) time and one word for each state whose bound is at
//! most the answer. That is about L states when the way is clear. For a trapped snake it is all
//! that it can reach: under 3^L a cell.

use super::closed::Closed;
use super::distances::DistanceMap;
use super::snake::{Length, Snake};
use crate::base::memory::{Grow, OutOfMemory};
use crate::problems::holedox::cave::{Direction, PackedCave, Position, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The head reaches the exit in this number of moves.
    Escapes(u32),
    /// The stones block every way to the exit, even for a head with no body.
    WalledOff,
    /// A head with no body could reach the exit, but the body is always in the way.
    Trapped,
}

impl Outcome {
    pub fn moves(self) -> Option<u32> {
        match self {
            Self::Escapes(moves) => Some(moves),
            Self::WalledOff | Self::Trapped => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    snake: Snake,
    distance: u32,
    /// The number of downhill moves in a row that led to this node.
    descent: u32,
}

/// An expanded state whose uphill moves have not been made yet. `sides` holds the directions that
/// are neither downhill nor blocked by the body. Most searches end before they need these moves, so
/// the moves are made only when the search reaches their layer.
#[derive(Clone)]
struct Climb {
    snake: Snake,
    distance: u32,
    sides: Sides,
}

/// The search's working memory, which is reused for each case.
#[derive(Default)]
pub struct Search {
    closed: Closed,
    /// The start nodes with their bounds, sorted so that the lowest bound is last.
    starts: Vec<(u32, Node)>,
    /// The uphill moves that lead into the current layer, and those that lead into the next layer.
    layer: Vec<Climb>,
    next_layer: Vec<Climb>,
    /// The nodes of the current layer that are waiting to be expanded. The deepest node is last.
    stack: Vec<Node>,
    /// The node at which the latest successful run stopped. The rest of its route is all downhill.
    last: Option<Node>,
}

impl Search {
    /// Finds the fewest moves, or returns `None` if the search needs more than `most_states`
    /// states.
    ///
    /// `is_needed` is called with each new state and the number of states so far. It may return
    /// false to drop a state, but only if an earlier state allows the same moves from then on.
    #[inline(always)]
    pub fn run(
        &mut self,
        cave: &PackedCave,
        map: &mut impl DistanceMap,
        most_states: usize,
        mut is_needed: impl FnMut(Snake, usize) -> bool,
    ) -> Result<Option<Outcome>, OutOfMemory> {
        let length = Length::of(cave);
        self.closed.clear();
        self.layer.clear();
        self.next_layer.clear();
        self.stack.clear();
        map.reset(cave)?;
        let has_way = self.set_starts(cave, length, map);
        let Some(&(mut bound, _)) = self.starts.last() else {
            return Ok(Some(if has_way { Outcome::Trapped } else { Outcome::WalledOff }));
        };
        loop {
            while let Some((_, first)) =
                self.starts.pop_if(|(first_bound, _)| *first_bound == bound)
            {
                self.stack.push(first);
            }
            while let Some(node) = self.next_node(cave, length) {
                if node.distance == 0 || node.descent >= length.links {
                    self.last = Some(node);
                    return Ok(Some(Outcome::Escapes(bound)));
                }
                if !self.closed.insert(length, node.snake)? {
                    continue;
                }
                if self.closed.len() > most_states {
                    return Ok(None);
                }
                if is_needed(node.snake, self.closed.len()) {
                    self.expand(length, map, node)?;
                }
            }
            if self.next_layer.is_empty() && self.starts.is_empty() {
                return Ok(Some(Outcome::Trapped));
            }
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            bound += 2;
            // Each layer can reach one ring further from the exit than the layer before it.
            map.flood_ring(cave);
        }
    }

    /// Returns the number of states that the latest run has expanded.
    #[cfg(test)]
    pub fn states(&self) -> usize {
        self.closed.len()
    }

    /// Returns the route that [`Self::run`] has just found with `map`. `moves` is its length.
    pub fn route(&self, map: &dyn DistanceMap, length: Length, moves: u32) -> Vec<Direction> {
        let Node { mut snake, distance, .. } = self.last.expect("a search has escaped");
        let mut head = snake.head();
        let mut route = Vec::new();
        for _ in distance..moves {
            let (direction, before) = snake.undo();
            route.push(direction);
            snake = self.closed.recall(length, before);
        }
        route.reverse();
        for left in (0..distance).rev() {
            let downhill = map.sides_at(head, left).iter().next();
            let side = downhill.expect("every cell of a ring touches the ring before it");
            route.push(side);
            head = head.step(side);
        }
        route
    }

    #[inline(always)]
    fn next_node(&mut self, cave: &PackedCave, length: Length) -> Option<Node> {
        while self.stack.is_empty() {
            let Climb { snake, distance, sides } = self.layer.pop()?;
            for side in sides.iter().filter(|&side| cave.is_open(snake.head().step(side))) {
                let snake = snake.advance(side, length);
                self.stack.push(Node { snake, distance: distance + 1, descent: 0 });
            }
        }
        self.stack.pop()
    }

    /// Fills `self.starts`. Returns true if the head could reach the exit with only the stones in
    /// the way.
    #[inline(always)]
    fn set_starts(
        &mut self,
        cave: &PackedCave,
        length: Length,
        map: &mut impl DistanceMap,
    ) -> bool {
        self.starts.clear();
        let start = Snake::start(cave);
        let head = start.head();
        let first =
            |moves, snake, distance| (moves + distance, Node { snake, distance, descent: 0 });
        if head == Position::EXIT {
            self.starts.push(first(0, start, 0));
            return true;
        }
        if cave.is_open(head) {
            self.starts.extend(map.flood_to(cave, head).map(|distance| first(0, start, distance)));
            return !self.starts.is_empty();
        }
        let free = start.free_sides(length);
        let mut has_way = false;
        for direction in Direction::ALL {
            let side = head.step(direction);
            if cave.is_open(side)
                && let Some(distance) = map.flood_to(cave, side)
            {
                has_way = true;
                if free.contains(direction) {
                    self.starts.push(first(1, start.advance(direction, length), distance));
                }
            }
        }
        self.starts.sort_by_key(|&(bound, _)| std::cmp::Reverse(bound));
        has_way
    }

    #[inline(always)]
    fn expand(
        &mut self,
        length: Length,
        map: &impl DistanceMap,
        node: Node,
    ) -> Result<(), OutOfMemory> {
        let Node { snake, distance, descent } = node;
        let downhill = map.sides_at(snake.head(), distance - 1);
        let (descents, others) = snake.free_sides(length).split_by(downhill);
        for side in descents.iter() {
            let snake = snake.advance(side, length);
            self.stack.try_push(Node { snake, distance: distance - 1, descent: descent + 1 })?;
        }
        self.next_layer.try_push(Climb { snake, distance, sides: others })
    }
}
