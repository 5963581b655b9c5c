//! True play, on boards where a number may touch two regions.
//!
//! The game is then graph take-away (Khandhawit and Ye, arXiv 1101.2718; O'Sullivan, arXiv
//! 1709.01354). A region is a vertex, a shared number is an edge, and any other border number is a
//! loop. A click on a number takes that edge or loop, and a click on a blank takes the vertex with
//! all that touches it.
//!
//! No closed form is known with loops, but three facts keep a search small.
//!
//! - Components are independent games. A lone region has the value that [`super`] derives.
//! - Two parallel edges, two loops on a vertex, or two equal trees that hang from a vertex change
//!   no value. Whoever wins without them answers a move in one with the same move in the other.
//!   That still holds after any move elsewhere, so a winning move in the reduced graph wins the
//!   game.
//! - A bipartite component with no loop has the value `(vertices mod 2) + 2 * (edges mod 2)`. Every
//!   move changes a parity. Some vertex has even degree if the vertices are odd in number, and some
//!   has odd degree if the edges are, so every lower value can be reached.
//!
//! # Limits
//!
//! A board is refused if it has more than a million shared numbers, if a group of more than 64
//! regions would have to be searched, or if the search would take more than 30 million steps, which
//! is about 2 s.
//!
//! | Boards | Result |
//! |---|---|
//! | 1,500 random boards each of 16x30 and 24x30, with 5 to 20% mines | All were solved. |
//! | 1,000 random boards of 100x100, with 5 to 20% mines | 998 were solved, and 2 were refused. |
//! | A random board of 1000x1000 with 11% mines | Refused. |
//!
//! Even a small board can be refused. One is the 9x9 board with mines at (0,4) (0,8) (2,2) (2,6)
//! (4,0) (4,4) (4,8) (6,2) (6,6) (8,0) (8,4) (8,8).

mod game;
mod graph;
#[cfg(test)]
mod tests;
mod trees;

use super::grundy::{Grundy, Tally};
use super::regions::Region;
use super::survey::Survey;
use crate::base::board::Cell;
use crate::base::memory::{self, Grow, OutOfMemory};
use crate::problems::PastLimit;
use game::Game;
pub use game::Memory;
use graph::{Graph, Move, Vertex};

const SHARED_LIMIT: usize = 1_000_000;
/// An upper bound on the memory that building and reducing the graph needs per shared number.
const BYTES_PER_SHARED: usize = 400;
/// Processing this many shared numbers takes about a millisecond.
const SHARED_PER_MILLISECOND: usize = 2000;

/// A set of regions that are connected to each other by shared numbers.
pub struct Group {
    /// The group's graph, with one edge for every shared number. Parallel edges are not cancelled.
    graph: Graph,
    pub grundy: Grundy,
}

impl Group {
    /// Returns the regions of the group in increasing order.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = Region> {
        self.graph.vertices.iter().map(|vertex| vertex.region)
    }

    pub fn shared_count(&self) -> usize {
        self.graph.edges.len()
    }
}

/// All the groups of a board. A region that is in no group keeps its value from the [`Tally`].
#[derive(Default)]
pub struct Groups {
    /// The groups, ordered by their first regions.
    pub list: Vec<Group>,
    /// The regions of all groups, in increasing order.
    regions: Vec<Region>,
    /// XOR this with the original solution's value of the board to get the exact value.
    pub correction: Grundy,
}

impl Groups {
    pub fn of(
        survey: &Survey,
        tally: &Tally,
        memory: &mut Memory,
        on_slow: &dyn Fn(),
    ) -> Result<Self, PastLimit> {
        let shared = shared_pairs(survey, on_slow)?;
        let mut regions = shared.concat();
        regions.sort_unstable();
        regions.dedup();

        let vertex = |&region| Vertex { region, has_loop: tally.has_odd_border(region) };
        let mut whole = Graph { vertices: regions.iter().map(vertex).collect(), edges: Vec::new() };
        for pair in shared {
            let ends = pair.map(|end| regions.partition_point(|&region| region < end));
            // The tally counted this number as a loop on its first region, so undo that.
            whole.vertices[ends[0]].has_loop ^= true;
            whole.edges.push(ends);
        }

        let graphs = whole.split(&mut memory.union_find)?;
        let mut game = Game::new(memory, on_slow);
        let mut correction = regions.iter().fold(0, |xor, &region| xor ^ tally.grundy(region));
        let mut list = Vec::new();
        for graph in graphs {
            let grundy = game.value(graph.without_parallels())?;
            correction ^= grundy;
            list.push(Group { graph, grundy });
        }
        Ok(Self { list, regions, correction })
    }

    pub fn contains(&self, region: Region) -> bool {
        self.regions.binary_search(&region).is_ok()
    }

    /// Finds a click inside a group that changes the board's value from `v` to `v ^ change`.
    /// Returns `None` unless the value of some group has the highest bit of `change` set.
    pub fn click_for(
        &self,
        change: Grundy,
        survey: &Survey,
        memory: &mut Memory,
    ) -> Result<Option<Cell>, PastLimit> {
        let Some(group) = self.list.iter().find(|group| group.grundy ^ change < group.grundy)
        else {
            return Ok(None);
        };
        let found = Game::resume(memory).move_for(group.graph.without_parallels(), change)?;
        Ok(found.and_then(|(Graph { vertices, edges }, taken)| match taken {
            Move::Vertex(vertex) => survey.first_blank_of(vertices[vertex].region),
            Move::Loop(vertex) => survey.number_between([vertices[vertex].region; 2]),
            Move::Edge(edge) => survey.number_between(edges[edge].map(|end| vertices[end].region)),
        }))
    }
}

/// Returns a sorted list with the pair of regions that each shared number touches.
fn shared_pairs(survey: &Survey, on_slow: &dyn Fn()) -> Result<Vec<[Region; 2]>, PastLimit> {
    let mut pairs = Vec::new();
    let unlisted = survey.find_shared(|number| {
        pairs.len() == SHARED_LIMIT || pairs.try_push(number.regions).is_err()
    });
    if unlisted.is_some() && pairs.len() < SHARED_LIMIT {
        return Err(OutOfMemory.into());
    }
    if unlisted.is_some() {
        let millions = SHARED_LIMIT / 1_000_000;
        return Err(past_limit(format!(
            "the board has more than {millions} million shared numbers, which is the limit of --exact"
        )));
    }
    if pairs.len() >= SHARED_PER_MILLISECOND {
        on_slow();
        memory::probe(BYTES_PER_SHARED * pairs.len())?;
    }
    pairs.sort_unstable();
    Ok(pairs)
}

fn past_limit(cause: String) -> PastLimit {
    PastLimit(format!("{cause}; the command without --exact gives the judge's answer"))
}
