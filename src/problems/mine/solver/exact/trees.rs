//! Cancels equal trees that hang from one vertex, and names what is left.
//!
//! Leaves are peeled off until only the *core* is left: the cycles and the paths between them, or
//! one vertex of a tree. A vertex's *shape* is a number for the tree that hangs from it, equal for
//! equal trees. It is known by the time the vertex is a leaf, so it can cancel a sibling's at once.

use std::collections::HashMap;

use super::graph::Graph;

type TreeShape = u32;

/// Equal only for graphs that are the same but for their numbering, and often for those: the count
/// of the core's vertices, their shapes, and the core's edges.
pub type Key = Vec<u32>;

#[derive(Default)]
pub struct TreeShapes {
    /// The shape of a tree, by its shape without its last branch and by that branch's. A bare
    /// vertex is 0, or 1 with a loop.
    grown: HashMap<[TreeShape; 2], TreeShape>,
}

#[derive(Clone, Default)]
struct Peeling {
    degree: usize,
    /// The XOR of the neighbours still there, which for a leaf is its parent.
    neighbours: usize,
    /// The trees that hang here, by shape, each with its top vertex.
    branches: Vec<(TreeShape, usize)>,
    is_cancelled: bool,
}

impl TreeShapes {
    pub fn len(&self) -> usize {
        self.grown.len()
    }

    /// `graph` must be connected.
    pub fn reduce(&mut self, graph: &mut Graph) -> Key {
        let mut peeling = vec![Peeling::default(); graph.vertices.len()];
        for &[one, other] in &graph.edges {
            for (end, far_end) in [(one, other), (other, one)] {
                peeling[end].degree += 1;
                peeling[end].neighbours ^= far_end;
            }
        }
        // First in, first out, so that a tree is left with its centre.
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
        // A peeled vertex keeps its degree of 1.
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
