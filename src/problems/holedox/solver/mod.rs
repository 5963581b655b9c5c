//! Runs the search, and takes stronger measures only when a cave turns out to need them.
//!
//! Most searches end after a few states. One that has spent about as much as a pass over the cave
//! would cost starts again in the cave that [`prune`] leaves. If it grows there too, it
//! drops the snakes that [`doors`] shows to be needless.

pub mod closed;
mod distances;
mod doors;
pub mod explain;
mod graph;
mod prune;
pub mod search;
pub mod snake;

use crate::base::memory::OutOfMemory;
use crate::base::simd::with_best_instructions;
use crate::problems::PastLimit;
use crate::problems::holedox::format::{Direction, PackedCave};
use distances::{DistanceMap, NarrowMap, WideMap};
use doors::Doors;
use prune::Pruner;
use search::{Escape, Outcome, Search};
use snake::{Length, Snake};

/// At this size the closed table takes 384 MiB while it grows, and a layer at most 153 MiB.
const STATE_LIMIT: usize = 10_000_000;
/// Testing for doors costs more than it saves in a search of fewer states.
const STATES_BEFORE_DOORS: usize = 10_000;
/// So many cells or states take about a millisecond.
const SLOW: usize = 50_000;

/// Working memory, kept from case to case.
#[derive(Default)]
pub struct Solver {
    searcher: Searcher,
    pruner: Pruner,
    pruned: PackedCave,
    doors: Doors,
}

impl Solver {
    pub fn solve(&mut self, cave: &PackedCave, on_slow: &dyn Fn()) -> Result<Outcome, PastLimit> {
        let cells = (cave.board.rows * cave.board.cols) as usize;
        if cells >= SLOW {
            on_slow();
        }
        if let Some(outcome) = self.searcher.run(cave, 32 + cells / 2, |_, _| true)? {
            return Ok(outcome);
        }
        self.solve_pruned(cave, STATES_BEFORE_DOORS, on_slow)?.ok_or_else(|| {
            let millions = STATE_LIMIT / 1_000_000;
            PastLimit(format!("the search needs more than the limit of {millions} million states"))
        })
    }

    /// The stones must not wall off the exit.
    #[cold]
    fn solve_pruned(
        &mut self,
        cave: &PackedCave,
        states_before_doors: usize,
        on_slow: &dyn Fn(),
    ) -> Result<Option<Outcome>, OutOfMemory> {
        let (Self { searcher, pruner, pruned, doors }, length) = (self, Length::of(cave));
        doors.graph.reset(cave)?;
        pruner.prune(cave, &doors.graph, pruned)?;
        doors.reset()?;
        searcher.run(pruned, STATE_LIMIT, |snake, states| {
            if states == SLOW {
                on_slow();
            }
            states < states_before_doors || length.links < 2 || doors.admit(snake, length)
        })
    }

    /// The moves of the `escape` that [`Self::solve`] has just found.
    pub fn route(&self, cave: &PackedCave, escape: Escape) -> Vec<Direction> {
        let Searcher { narrow, wide, search } = &self.searcher;
        let map: &dyn DistanceMap = if NarrowMap::fits(cave.board) { narrow } else { wide };
        search.route(map, Length::of(cave), escape)
    }
}

/// The search, with the map that suits each cave.
#[derive(Default)]
struct Searcher {
    narrow: NarrowMap,
    wide: WideMap,
    search: Search,
}

impl Searcher {
    fn run(
        &mut self,
        cave: &PackedCave,
        most_states: usize,
        is_needed: impl FnMut(Snake, usize) -> bool,
    ) -> Result<Option<Outcome>, OutOfMemory> {
        if NarrowMap::fits(cave.board) {
            with_best_instructions(
                #[inline(always)]
                || self.search.run(cave, &mut self.narrow, most_states, is_needed),
            )
        } else {
            self.search.run(cave, &mut self.wide, most_states, is_needed)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::board::Board;
    use crate::base::rng::Rng;
    use crate::problems::Scale;
    use crate::problems::holedox::format::Cave;
    use crate::problems::holedox::test_data::{self, scatter, wander};

    fn packed(cave: &Cave) -> PackedCave {
        let mut packed = PackedCave::default();
        packed.load(cave);
        packed
    }

    #[test]
    fn both_maps_give_the_same_outcome_with_and_without_avx2() {
        let (mut searcher, rng) = (Searcher::default(), &mut Rng::new(1));
        for turn in 0..2000 {
            let cave = packed(&test_data::cave(Scale::Random, turn, rng));
            let expected = searcher.run(&cave, usize::MAX, |_, _| true).unwrap();
            let Searcher { narrow, wide, search } = &mut searcher;
            assert_eq!(search.run(&cave, narrow, usize::MAX, |_, _| true).unwrap(), expected);
            assert_eq!(search.run(&cave, wide, usize::MAX, |_, _| true).unwrap(), expected);
        }
    }

    /// The naive solver meets these only on caves hard enough to need them. Here all caves do.
    #[test]
    fn pruning_and_doors_change_no_answer() {
        let (mut solver, rng) = (Solver::default(), &mut Rng::new(2));
        for _ in 0..100_000 {
            let board = Board { rows: rng.within(2..=9), cols: rng.within(2..=9), origin: 1 };
            let Some(body) = wander(board, &[], rng.within(1..=12), rng) else { continue };
            let mut stones = scatter(board, rng.within(15..=40), rng);
            stones.retain(|stone| !body.contains(stone) || rng.percent(10));
            let cave = Cave { board, body, stones };
            let unpruned =
                solver.searcher.run(&packed(&cave), usize::MAX, |_, _| true).unwrap().unwrap();
            if unpruned != Outcome::WalledOff && unpruned.moves() != Some(0) {
                let pruned = solver.solve_pruned(&packed(&cave), 0, &|| {}).unwrap().unwrap();
                assert_eq!(pruned.moves(), unpruned.moves(), "{cave:?}");
                assert_ne!(pruned, Outcome::WalledOff, "{cave:?}");
            }
        }
    }
}
