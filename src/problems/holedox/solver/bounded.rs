//! The search for hard judge-sized caves. Its worst case is small, wherever the stones lie.
//!
//! It is not used for `--explain`, or when a stone lies under the snake, so the bound below does
//! not hold in those two cases.
//!
//! A state is a cell and one of the [`shapes`], and "seen" is one bit for each. A state is pushed
//! only as its bit is set, so at most once, and then tries each move once. For L <= 8 a 20x20 cave
//! therefore takes at most 400 x 444 = 177,600 states, each in constant time.
//!
//! The layers are those of [`search`](super::search). A layer gets all its downhill moves before
//! any uphill move starts the next one, so a state is first seen with its lowest bound. Downhill
//! moves go deepest first, so that the last layer runs straight for the exit.

use super::graph::Graph;
use super::prune::{Pruner, Slopes};
use super::search::Outcome;
use super::shapes::{self, LONGEST_SNAKE, MOST_SHAPES, ShapeId};
use crate::base::memory::{Grow, OutOfMemory};
use crate::problems::holedox::cave::{PackedCave, Position, Sides};

/// With at most this many places, the "seen" bits fit in the CPU's fastest caches and are quick to
/// clear.
const MOST_PLACES: usize = 1 << 10;

#[derive(Clone, Copy)]
struct State {
    place: u16,
    shape: ShapeId,
}

/// The bounded search's working memory, which is reused for each case.
#[derive(Default)]
pub struct BoundedSearch {
    slopes: Vec<Slopes>,
    stack: Stack,
    /// The states of the current layer whose downhill moves have already been made.
    layer: Vec<State>,
}

impl BoundedSearch {
    /// True if this search can solve `cave`. The cave and the snake must be small enough, and no
    /// stone may lie under the snake, because the [`Graph`] treats such a cell as open.
    pub fn fits(cave: &PackedCave) -> bool {
        ((cave.board.rows + 2) * (cave.board.cols + 2)) as usize <= MOST_PLACES
            && cave.body.len() <= LONGEST_SNAKE
            && cave.body.iter().all(|&segment| cave.is_open(segment))
    }

    /// Searches the cells that `pruner` has kept. [`Pruner::prune`] must have just run on `cave`.
    pub fn run(
        &mut self,
        cave: &PackedCave,
        graph: &Graph,
        pruner: &Pruner,
    ) -> Result<Outcome, OutOfMemory> {
        let (head, exit) = (graph.place(cave.body[0]), graph.place(Position::EXIT));
        let Self { slopes, stack, layer } = self;
        pruner.find_slopes(graph, slopes)?;
        let (table, shape) = shapes::of(&cave.links);
        stack.reset(graph)?;
        stack.push_if_unseen(State { place: head as u16, shape })?;
        let expand = |stack: &mut Stack, state: State, slope: Sides| {
            let (sides, moves) =
                (graph.sides(usize::from(state.place)), &table[usize::from(state.shape)]);
            moves.free.split_by(slope).0.iter().try_for_each(|side| {
                stack.push_if_unseen(State {
                    place: sides[side as usize] as u16,
                    shape: moves.next[side as usize],
                })
            })
        };

        let mut bound = pruner.distance(head);
        while !stack.states.is_empty() {
            layer.clear();
            while let Some(state) = stack.states.pop() {
                if usize::from(state.place) == exit {
                    return Ok(Outcome::Escapes(bound));
                }
                layer.try_push(state)?;
                expand(stack, state, slopes[usize::from(state.place)].downhill)?;
            }
            for &state in &*layer {
                expand(stack, state, slopes[usize::from(state.place)].uphill)?;
            }
            bound += 2;
        }
        Ok(Outcome::Trapped)
    }

    /// Returns the number of states that the latest run has seen.
    #[cfg(test)]
    pub fn states(&self) -> usize {
        self.stack.seen.iter().map(|word| word.count_ones() as usize).sum()
    }
}

#[derive(Default)]
struct Stack {
    states: Vec<State>,
    seen: Vec<u64>,
}

impl Stack {
    fn reset(&mut self, graph: &Graph) -> Result<(), OutOfMemory> {
        self.states.clear();
        self.seen.refill((graph.is_open.len() * MOST_SHAPES).div_ceil(64), 0)
    }

    #[inline(always)]
    fn push_if_unseen(&mut self, state: State) -> Result<(), OutOfMemory> {
        let index = usize::from(state.place) * MOST_SHAPES + usize::from(state.shape);
        let (word, bit) = (&mut self.seen[index / 64], 1 << (index % 64));
        // A branch on whether the state is new would often be mispredicted. To avoid the branch, we
        // always push the state, and then truncate the stack if the state was already seen.
        let len = self.states.len() + usize::from(*word & bit == 0);
        *word |= bit;
        self.states.try_push(state)?;
        self.states.truncate(len);
        Ok(())
    }
}
