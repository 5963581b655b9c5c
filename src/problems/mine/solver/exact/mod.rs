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
//! - Two parallel edges, two loops on a vertex, or two equal trees that hang from a vertex change no
//!   value. Whoever wins without them answers a move in one with the same move in the other. That
//!   still holds after any move elsewhere, so a winning move in the reduced graph wins the game.
//! - A bipartite component with no loop is worth `(vertices mod 2) + 2 * (edges mod 2)`. Every move
//!   changes a parity. Some vertex has even degree if the vertices are odd in number, and some has
//!   odd degree if the edges are, so every lower value can be reached.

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
/// More than a graph and its reduction take.
const BYTES_PER_SHARED: usize = 400;
/// So many take about a millisecond.
const SLOW_SHARED: usize = 2000;

/// Regions that shared numbers join.
pub struct Group {
    /// With an edge for every shared number.
    graph: Graph,
    pub grundy: Grundy,
}

impl Group {
    /// In order.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = Region> {
        self.graph.vertices.iter().map(|vertex| vertex.region)
    }

    pub fn shared_count(&self) -> usize {
        self.graph.edges.len()
    }
}

/// A board under true play. Regions in no group keep the values of the [`Tally`].
#[derive(Default)]
pub struct Groups {
    /// In the order of their first regions.
    pub list: Vec<Group>,
    /// The regions of all groups, in order.
    regions: Vec<Region>,
    /// What to XOR with the original's value of the board to get the true one.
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
            // The tally took this number for a loop on its first region.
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

    /// A click in some group that changes the board's value by an XOR with `change`, if one of them
    /// has its top bit.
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

/// The two regions of each shared number, sorted.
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
        return Err(PastLimit(format!(
            "--exact takes up to the limit of {millions} million shared numbers"
        )));
    }
    if pairs.len() >= SLOW_SHARED {
        on_slow();
        memory::probe(BYTES_PER_SHARED * pairs.len())?;
    }
    pairs.sort_unstable();
    Ok(pairs)
}
