//! The Grundy value of a graph, by a memoised search over reduced components.

use std::collections::HashMap;

use super::graph::{Graph, Move, bipartite_value};
use super::past_limit;
use super::trees::{Key, TreeShapes};
use crate::base::memory;
use crate::base::union_find::UnionFind;
use crate::problems::PastLimit;
use crate::problems::mine::solver::grundy::Grundy;

/// The largest component that is searched. A search of a larger component would almost never finish
/// in time. This limit also bounds the depth of the recursion.
const VERTEX_LIMIT: usize = 64;
/// The maximum number of steps in one search. Each position that the search looks at costs about
/// one step per vertex and one per edge.
const STEP_LIMIT: usize = 30_000_000;
/// The number of steps between calls to `on_slow`. They take about a millisecond.
const STEPS_PER_PAUSE: usize = 10_000;
/// The same small positions occur on many boards, so the cached values and tree shapes are kept for
/// the next board unless there are more than this many.
const POSITIONS_KEPT: usize = 20_000;

/// The search's working memory, which is reused from case to case.
#[derive(Default)]
pub struct Memory {
    pub union_find: UnionFind,
    shapes: TreeShapes,
    values: HashMap<Key, Grundy>,
}

/// The search for one case.
pub struct Game<'a> {
    memory: &'a mut Memory,
    steps: usize,
    next_pause: usize,
    on_slow: &'a dyn Fn(),
}

impl<'a> Game<'a> {
    pub fn new(memory: &'a mut Memory, on_slow: &'a dyn Fn()) -> Self {
        if memory.values.len() + memory.shapes.len() > POSITIONS_KEPT {
            *memory = Memory::default();
        }
        Self { on_slow, ..Self::resume(memory) }
    }

    /// Starts a search that keeps everything the previous search cached, however large the cache
    /// is.
    pub fn resume(memory: &'a mut Memory) -> Self {
        Self { memory, steps: 0, next_pause: STEPS_PER_PAUSE, on_slow: &|| {} }
    }

    pub fn value(&mut self, graph: Graph) -> Result<Grundy, PastLimit> {
        let parts = graph.split(&mut self.memory.union_find)?;
        parts.into_iter().try_fold(0, |xor, mut part| Ok(xor ^ self.reduce_and_value(&mut part)?))
    }

    /// Reduces `graph` in place and returns its Grundy value. `graph` must be connected.
    fn reduce_and_value(&mut self, graph: &mut Graph) -> Result<Grundy, PastLimit> {
        if let [only] = graph.vertices[..] {
            return Ok(1 + Grundy::from(only.has_loop));
        }
        let key = self.memory.shapes.reduce(graph);
        if let Some(&value) = self.memory.values.get(&key) {
            return Ok(value);
        }
        if graph.is_bipartite(&mut self.memory.union_find)? {
            return Ok(bipartite_value(graph.vertices.len(), graph.edges.len()));
        }
        if graph.vertices.len() > VERTEX_LIMIT {
            return Err(past_limit(format!(
                "--exact would have to search {} joined regions; the limit is {VERTEX_LIMIT}",
                graph.vertices.len()
            )));
        }
        let mut options = Vec::new();
        for taken in graph.moves() {
            self.spend(graph.size())?;
            options.push(self.value(graph.after(taken))?);
        }
        let value = (0..).find(|value| !options.contains(value)).unwrap_or_default();
        self.memory.values.insert(key, value);
        Ok(value)
    }

    fn spend(&mut self, steps: usize) -> Result<(), PastLimit> {
        self.steps += steps;
        if self.steps > self.next_pause {
            (self.on_slow)();
            self.next_pause += STEPS_PER_PAUSE;
            // Check that there is enough memory for either hash table to double in size before the
            // next check.
            memory::probe(
                100 * (self.memory.values.len() + self.memory.shapes.len() + STEPS_PER_PAUSE),
            )?;
        }
        if self.steps > STEP_LIMIT {
            let millions = STEP_LIMIT / 1_000_000;
            return Err(past_limit(format!(
                "--exact would need more than {millions} million steps, which is its limit"
            )));
        }
        Ok(())
    }

    /// Finds a move that changes the value of `graph` from `v` to `v ^ change`. Returns `None`
    /// unless an XOR with `change` lowers the value of some component. The result includes that
    /// component in reduced form, because the move's index refers to it.
    pub fn move_for(
        &mut self,
        graph: Graph,
        change: Grundy,
    ) -> Result<Option<(Graph, Move)>, PastLimit> {
        for mut part in graph.split(&mut self.memory.union_find)? {
            let value = self.reduce_and_value(&mut part)?;
            if value ^ change < value {
                return Ok(self.move_to(&part, value ^ change)?.map(|taken| (part, taken)));
            }
        }
        Ok(None)
    }

    fn move_to(&mut self, graph: &Graph, target: Grundy) -> Result<Option<Move>, PastLimit> {
        // A bipartite graph may be far too large to copy for each move.
        if graph.is_bipartite(&mut self.memory.union_find)? {
            let (vertices, edges, degrees) =
                (graph.vertices.len(), graph.edges.len(), graph.degrees());
            return Ok(graph.moves().find(|&taken| match taken {
                Move::Vertex(vertex) => {
                    bipartite_value(vertices - 1, edges - degrees[vertex]) == target
                }
                Move::Edge(_) | Move::Loop(_) => bipartite_value(vertices, edges - 1) == target,
            }));
        }
        for taken in graph.moves() {
            if self.value(graph.after(taken))? == target {
                return Ok(Some(taken));
            }
        }
        Ok(None)
    }
}
