//! Checks the reductions against a brute-force search that uses only the rules of the game.

use std::collections::HashMap;

use super::game::{Game, Memory};
use super::graph::{Graph, Move, Vertex, bipartite_value};
use super::trees::TreeShapes;
use crate::base::rng::Rng;
use crate::base::union_find::UnionFind;

/// A graph that may have parallel edges and repeated loops. A loop is an edge with equal ends.
#[derive(Clone, Debug)]
struct Multigraph {
    vertices: usize,
    edges: Vec<[usize; 2]>,
}

impl Multigraph {
    fn random(rng: &mut Rng, most_vertices: u32, most_edges: u32) -> Self {
        let vertices = rng.within(1..=most_vertices);
        let edges =
            (0..rng.within(0..=most_edges)).map(|_| [0; 2].map(|_| rng.below(vertices) as usize));
        Self { vertices: vertices as usize, edges: edges.collect() }
    }

    fn of(graph: &Graph) -> Self {
        let loops = (0..graph.vertices.len()).filter(|&vertex| graph.vertices[vertex].has_loop);
        let edges = loops.map(|vertex| [vertex; 2]).chain(graph.edges.iter().copied());
        Self { vertices: graph.vertices.len(), edges: edges.collect() }
    }

    fn simple(&self) -> Graph {
        let loops = |vertex| self.edges.iter().filter(|&&ends| ends == [vertex; 2]).count();
        let vertex = |index| Vertex { region: index as u32, has_loop: loops(index) % 2 == 1 };
        let mut edges = self.edges.clone();
        edges.retain(|[one, other]| one != other);
        edges.iter_mut().for_each(|ends| ends.sort());
        edges.sort();
        Graph { vertices: (0..self.vertices).map(vertex).collect(), edges }.without_parallels()
    }

    fn value(&self) -> u32 {
        // A position is a bit mask. The low bits are the edges and the higher bits are the
        // vertices.
        let edges = self.edges.len();
        let touching = |vertex| (0..edges).filter(move |&edge| self.edges[edge].contains(&vertex));
        let of_vertex =
            |vertex| touching(vertex).fold(1 << (edges + vertex), |bits, edge| bits | 1 << edge);
        let takes = Vec::from_iter(
            (0..edges).map(|edge| 1 << edge).chain((0..self.vertices).map(of_vertex)),
        );
        mex_search((1 << takes.len()) - 1, &takes, &mut HashMap::new())
    }
}

fn mex_search(left: u32, takes: &[u32], known: &mut HashMap<u32, u32>) -> u32 {
    if let Some(&value) = known.get(&left) {
        return value;
    }
    let moves = (0..takes.len()).filter(|index| left >> index & 1 == 1);
    let options =
        moves.fold(0u64, |set, index| set | 1 << mex_search(left & !takes[index], takes, known));
    known.insert(left, options.trailing_ones());
    options.trailing_ones()
}

#[test]
fn parallel_edges_and_loops_cancel_in_pairs() {
    let rng = &mut Rng::new(1);
    for _ in 0..1000 {
        let graph = Multigraph::random(rng, 4, 9);
        assert_eq!(Multigraph::of(&graph.simple()).value(), graph.value(), "{graph:?}");
    }
}

#[test]
fn bipartite_graphs_have_their_closed_form() {
    let (rng, mut checked) = (&mut Rng::new(2), 0);
    while checked < 500 {
        let graph = Multigraph::random(rng, 7, 9).simple();
        if graph.is_bipartite(&mut UnionFind::default()).unwrap() {
            let value = bipartite_value(graph.vertices.len(), graph.edges.len());
            assert_eq!(value, Multigraph::of(&graph).value(), "{graph:?}");
            checked += 1;
        }
    }
}

#[test]
fn equal_trees_cancel_and_equal_keys_have_equal_values() {
    let (rng, mut shapes, mut values) = (&mut Rng::new(3), TreeShapes::default(), HashMap::new());
    let mut cancellations = 0;
    for _ in 0..1500 {
        let mut tree = Multigraph::random(rng, 7, 4);
        tree.edges
            .extend((1..tree.vertices).map(|child| [rng.below(child as u32) as usize, child]));
        for mut graph in tree.simple().split(&mut UnionFind::default()).unwrap() {
            let (value, size) = (Multigraph::of(&graph).value(), graph.size());
            let key = shapes.reduce(&mut graph);
            assert_eq!(Multigraph::of(&graph).value(), value, "{tree:?}");
            assert_eq!(*values.entry(key).or_insert(value), value, "{tree:?}");
            cancellations += usize::from(graph.size() < size);
        }
    }
    assert!(cancellations > 100, "{cancellations}");
}

#[test]
fn the_search_gives_the_value_and_a_move_to_each_lower_one() {
    let (rng, mut memory) = (&mut Rng::new(4), Memory::default());
    for _ in 0..1000 {
        let multigraph = Multigraph::random(rng, 7, 10);
        let (graph, mut game) = (multigraph.simple(), Game::new(&mut memory, &|| {}));
        let value = game.value(graph.clone()).unwrap();
        assert_eq!(value, multigraph.value(), "{multigraph:?}");
        for lower in 0..value {
            let (part, taken) = game.move_for(graph.clone(), value ^ lower).unwrap().unwrap();
            let own = |vertex: usize| part.vertices[vertex].region as usize;
            let taken = match taken {
                Move::Vertex(vertex) => Move::Vertex(own(vertex)),
                Move::Loop(vertex) => Move::Loop(own(vertex)),
                Move::Edge(edge) => {
                    Move::Edge(graph.edges.binary_search(&part.edges[edge].map(own)).unwrap())
                }
            };
            assert_eq!(Multigraph::of(&graph.after(taken)).value(), lower, "{multigraph:?}");
        }
    }
}
