//! Cancels pairs of equal trees that hang from the same vertex, and computes a cache key for the
//! graph that remains.
//!
//! Leaves are removed ("peeled") one by one until only the *core* is left. The core is the cycles
//! and the paths between them, or a single vertex if the graph is a tree. The *shape* of a vertex
//! is a number that identifies the tree that hangs from it, so equal trees have equal shapes. The
//! shape is known by the time the vertex becomes a leaf, so the vertex can immediately be cancelled
//! against a sibling with the same shape.

use std::collections::HashMap;

use super::graph::Graph;

type TreeShape = u32;

/// A cache key for a reduced graph: the number of core vertices, their shapes, and the core's
/// edges. Graphs with equal keys are isomorphic. Isomorphic graphs often have equal keys, but not
/// always.
pub type Key = Vec<u32>;

#[derive(Default)]
pub struct TreeShapes {
    /// Maps the shape of a tree without its last branch, and the shape of that branch, to the shape
    /// of the whole tree. A single vertex has shape 0, or shape 1 if it has a loop.
    grown: HashMap<[TreeShape; 2], TreeShape>,
}

#[derive(Clone, Default)]
struct Peeling {
    degree: usize,
    /// The XOR of the indices of the neighbours that are not yet peeled. For a leaf, this is the
    /// index of its parent.
    neighbours: usize,
    /// The shape and root of each tree that hangs from this vertex, sorted by shape.
    branches: Vec<(TreeShape, usize)>,
    is_cancelled: bool,
}

impl TreeShapes {
    pub fn len(&self) -> usize {
        self.grown.len()
    }

    /// Removes pairs of equal trees from `graph` and returns its key. `graph` must be connected.
    pub fn reduce(&mut self, graph: &mut Graph) -> Key {
        let mut peeling = vec![Peeling::default(); graph.vertices.len()];
        for &[one, other] in &graph.edges {
            for (end, far_end) in [(one, other), (other, one)] {
                peeling[end].degree += 1;
                peeling[end].neighbours ^= far_end;
            }
        }
        // Leaves are peeled in queue order, so that the last vertex left of a tree is its centre.
        let mut leaves =
            Vec::from_iter((0..peeling.len()).filter(|&vertex| peeling[vertex].degree == 1));
        let mut peeled = 0;
        while let Some(&leaf) = leaves.get(peeled).filter(|&&leaf| peeling[leaf].degree == 1) {
            let (shape, parent) = (self.shape(graph, leaf, &peeling), peeling[leaf].neighbours);
            match peeling[parent].branches.binary_search_by_key(&shape, |&(shape, _)| shape) {
                Ok(index) => {
                    let (_, twin) = peeling[parent].branches.remove(index);
                    (peeling[leaf].is_cancelled, peeling[twin].is_cancelled) = (true, true);
                }
                Err(index) => peeling[parent].branches.insert(index, (shape, leaf)),
            }
            peeling[parent].degree -= 1;
            peeling[parent].neighbours ^= leaf;
            leaves.extend((peeling[parent].degree == 1).then_some(parent));
            peeled += 1;
        }

        let key = self.key(graph, &peeling);
        for &leaf in leaves[..peeled].iter().rev() {
            peeling[leaf].is_cancelled |= peeling[peeling[leaf].neighbours].is_cancelled;
        }
        graph.retain(|vertex| !peeling[vertex].is_cancelled);
        key
    }

    fn shape(&mut self, graph: &Graph, vertex: usize, peeling: &[Peeling]) -> TreeShape {
        let bare = graph.vertices[vertex].has_loop.into();
        peeling[vertex].branches.iter().fold(bare, |shape, &(branch, _)| {
            let unused = self.grown.len() as TreeShape + 2;
            *self.grown.entry([shape, branch]).or_insert(unused)
        })
    }

    fn key(&mut self, graph: &Graph, peeling: &[Peeling]) -> Key {
        // A peeled vertex keeps its degree of 1, and no core vertex has that degree.
        let is_core = |vertex: &usize| peeling[*vertex].degree != 1;
        let sortable =
            |vertex: usize| (self.shape(graph, vertex, peeling), peeling[vertex].degree, vertex);
        let mut core = Vec::from_iter((0..peeling.len()).filter(is_core).map(sortable));
        core.sort_unstable();
        let mut ranks = vec![0; peeling.len()];
        (0..).zip(&core).for_each(|(rank, &(.., vertex))| ranks[vertex] = rank);

        let ranked = |&[one, other]: &[usize; 2]| {
            [ranks[one].min(ranks[other]), ranks[one].max(ranks[other])]
        };
        let mut edges =
            Vec::from_iter(graph.edges.iter().filter(|ends| ends.iter().all(is_core)).map(ranked));
        edges.sort_unstable();
        let shapes = core.iter().map(|&(shape, ..)| shape);
        [core.len() as u32].into_iter().chain(shapes).chain(edges.into_flattened()).collect()
    }
}
