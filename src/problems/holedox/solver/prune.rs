//! Fills in the parts of a cave that no shortest route needs, in time linear in its cells.
//!
//! The [`Graph`] falls into *blocks*: the largest parts that no single cell cuts in two. Blocks
//! form a tree that hangs from the exit, and every cycle lies within one block. A block is *roomy*
//! if it has cells enough for a long cycle, whose length on a chequerboard is even. What stays
//! open:
//!
//! - each block that has a cell of the snake,
//! - each roomy block,
//! - one shortest path from each of those to the exit.
//!
//! ```text
//! T o H . # # # # #        T o H . # # # # #     L = 3: a 2x2 block is roomy,
//! # # # . # # # # #   ->   # # # . # # # # #     and a corridor is not
//! . . . . . . . . .        # # # . . . . # #
//! # . # # # . . # .        # # # # # . . # #
//! ```
//!
//! # Proof
//!
//! Take a shortest route. Outside the snake's blocks it can do only two things.
//!
//! It can pass from them towards the exit. The cell that it leaves by cuts off the whole body, so
//! from there any shortest path is legal, and one is kept.
//!
//! Or it can go down a branch at some cell `c`, and must then come back to `c`. So it closes a long
//! cycle, in a roomy block. Back at `c` the whole body lies in the branch, so it goes on by a
//! shortest path. For the same reason it heads for the exit as soon as it is back from any deeper
//! branch, so the blocks it visits form one chain. It crosses each block of the chain that is not
//! roomy twice, between the same two cells, and with more than L moves in between. Put the kept
//! path in place of both crossings. That is no longer, repeats no cell within a crossing, and
//! leaves the two over L moves apart, so the route stays legal.
//!
//! # Finding the blocks
//!
//! A breadth-first tree from the exit gives the shortest paths. Each cell stands for the edge to
//! its parent. An edge outside the tree closes a cycle, which unites the blocks of all its tree
//! edges.

use super::graph::{Graph, Place};
use crate::base::memory::{Grow, OutOfMemory};
use crate::base::union_find::UnionFind;
use crate::problems::holedox::cave::{PackedCave, Position, Sides};

/// A cell's index in the order of the breadth-first search. A cell's ancestors have lower ranks.
type Rank = u32;
const UNREACHED: Rank = Rank::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    place: Place,
    parent: Rank,
    /// The number of cells in the block, not counting the cell that joins the block to the rest of
    /// the tree on the exit's side. It is set only on the first of the counted cells.
    block_size: u32,
    is_snake: bool,
    keeps_block: bool,
    is_kept: bool,
}

/// The directions from a cell to its kept neighbours, split into those that lead towards the exit
/// and those that lead away from it.
#[derive(Clone, Copy, Default)]
pub struct Slopes {
    pub downhill: Sides,
    pub uphill: Sides,
}

/// The pruner's working memory, which is reused for each case.
#[derive(Default)]
pub struct Pruner {
    ranks: Vec<Rank>,
    nodes: Vec<Node>,
    blocks: UnionFind,
}

impl Pruner {
    /// Decides which cells of `cave` to keep. `graph` must have a path from the head to the exit.
    pub fn prune(&mut self, cave: &PackedCave, graph: &Graph) -> Result<(), OutOfMemory> {
        self.find_blocks(graph)?;
        for &segment in &cave.body {
            self.nodes[self.ranks[graph.place(segment)] as usize].is_snake = true;
        }
        self.mark_kept(cave.body.len() as u32);
        Ok(())
    }

    /// Sets `pruned` to a copy of `cave` with a stone on every cell that is not kept. Both caves
    /// have the same answer.
    pub fn fill_in(&self, cave: &PackedCave, graph: &Graph, pruned: &mut PackedCave) {
        pruned.copy_filled(cave);
        for node in self.nodes.iter().filter(|node| node.is_kept) {
            let cell = graph.cell(node.place);
            if !cave.stones.contains(cell) {
                pruned.stones.remove(cell);
            }
        }
    }

    /// Fills `slopes`, which is indexed by place. Of two neighbours, the cell with the lower rank
    /// is one step nearer to the exit.
    pub fn find_slopes(&self, graph: &Graph, slopes: &mut Vec<Slopes>) -> Result<(), OutOfMemory> {
        slopes.refill(self.ranks.len(), Slopes::default())?;
        for (rank, node) in (0..).zip(&self.nodes).filter(|(_, node)| node.is_kept) {
            let ranks = graph.sides(node.place).map(|side| self.ranks[side]);
            let is_kept =
                |rank: Rank| self.nodes.get(rank as usize).is_some_and(|node| node.is_kept);
            let kept = Sides::matching(|side| is_kept(ranks[side as usize]));
            let (downhill, uphill) =
                kept.split_by(Sides::matching(|side| ranks[side as usize] < rank));
            slopes[node.place] = Slopes { downhill, uphill };
        }
        Ok(())
    }

    /// Returns the length of a shortest path from `place` to the exit.
    pub fn distance(&self, place: Place) -> u32 {
        let parent = |&rank: &Rank| (rank > 0).then(|| self.nodes[rank as usize].parent);
        std::iter::successors(Some(self.ranks[place]), parent).count() as u32 - 1
    }

    fn find_blocks(&mut self, graph: &Graph) -> Result<(), OutOfMemory> {
        let places = graph.is_open.len();
        self.ranks.refill(places, UNREACHED)?;
        self.blocks.reset(places as u32)?;
        self.nodes.clear();
        self.nodes.make_room(places)?;
        self.reach(graph.place(Position::EXIT), 0);
        let mut rank = 0;
        while let Some(&Node { place, .. }) = self.nodes.get(rank as usize) {
            let sides = graph.sides(place);
            let is_later = |side: Place| graph.is_open[side] & (self.ranks[side] > rank);
            let later = Sides::matching(|side| is_later(sides[side as usize]));
            for side in later.iter().map(|side| sides[side as usize]) {
                match self.ranks[side] {
                    UNREACHED => self.reach(side, rank),
                    other => self.unite_cycle(rank, other),
                }
            }
            rank += 1;
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, place: Place, parent: Rank) {
        self.ranks[place] = self.nodes.len() as Rank;
        self.nodes.push(Node { place, parent, ..Node::default() });
    }

    /// Unites the blocks on the cycle that an edge outside the tree closes. It walks up the tree
    /// from both ends of the edge, one block at a time, until the two walks meet.
    fn unite_cycle(&mut self, mut higher: Rank, mut lower: Rank) {
        let start = lower;
        while higher != lower {
            let block = self.blocks.root(lower);
            self.blocks.unite(start, block);
            let above = self.nodes[block as usize].parent;
            (higher, lower) = (higher.min(above), higher.max(above));
        }
    }

    fn mark_kept(&mut self, length: u32) {
        let (blocks, nodes) = (self.blocks.roots(), &mut self.nodes);
        for (rank, &block) in blocks[..nodes.len()].iter().enumerate().skip(1) {
            let touches_snake = nodes[rank].is_snake | nodes[nodes[rank].parent as usize].is_snake;
            let first = &mut nodes[block as usize];
            first.block_size += 1;
            let longest_cycle = (first.block_size + 1) & !1;
            first.keeps_block |= touches_snake | (longest_cycle > length);
        }
        for (rank, &block) in blocks[..nodes.len()].iter().enumerate().rev() {
            nodes[rank].is_kept |= nodes[block as usize].keeps_block;
            let Node { parent, is_kept, .. } = nodes[rank];
            nodes[parent as usize].is_kept |= is_kept;
        }
    }
}
