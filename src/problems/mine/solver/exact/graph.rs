//! A position in the game of graph take-away, and the moves that can be made from it.

use crate::base::memory::OutOfMemory;
use crate::base::union_find::UnionFind;
use crate::problems::mine::solver::grundy::Grundy;
use crate::problems::mine::solver::regions::Region;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub region: Region,
    pub has_loop: bool,
}

/// A graph in which each vertex has at most one loop, because pairs of loops cancel.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    /// Each edge is a pair of indices into `vertices`, lower index first.
    pub edges: Vec<[usize; 2]>,
}

/// What a move removes. `Vertex` and `Loop` hold a vertex index, and `Edge` holds an edge index.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Vertex(usize),
    Loop(usize),
    Edge(usize),
}

impl Graph {
    /// Returns a copy in which parallel edges are cancelled in pairs. Parallel edges must be next
    /// to each other in `edges`.
    pub fn without_parallels(&self) -> Self {
        let odd_bundles = self.edges.chunk_by(PartialEq::eq).filter(|bundle| bundle.len() % 2 == 1);
        Self {
            vertices: self.vertices.clone(),
            edges: odd_bundles.map(|bundle| bundle[0]).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.vertices.len() + self.edges.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let vertices = 0..self.vertices.len();
        let loops = vertices.clone().filter(|&vertex| self.vertices[vertex].has_loop);
        let edges = (0..self.edges.len()).map(Move::Edge);
        vertices.map(Move::Vertex).chain(loops.map(Move::Loop)).chain(edges)
    }

    pub fn after(&self, taken: Move) -> Self {
        let mut rest = self.clone();
        match taken {
            Move::Vertex(vertex) => rest.retain(|other| other != vertex),
            Move::Loop(vertex) => rest.vertices[vertex].has_loop = false,
            Move::Edge(edge) => _ = rest.edges.remove(edge),
        }
        rest
    }

    /// Keeps the vertices for which `is_kept` is true, and removes the others and their edges.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let (mut indices, mut count) = (Vec::with_capacity(self.vertices.len()), 0);
        for vertex in 0..self.vertices.len() {
            indices.push(count);
            self.vertices[count] = self.vertices[vertex];
            count += usize::from(is_kept(vertex));
        }
        self.vertices.truncate(count);
        self.edges.retain(|ends| ends.iter().all(|&end| is_kept(end)));
        self.edges.as_flattened_mut().iter_mut().for_each(|end| *end = indices[*end]);
    }

    /// Splits the graph into connected components, ordered by their first vertices.
    pub fn split(self, union_find: &mut UnionFind) -> Result<Vec<Self>, OutOfMemory> {
        union_find.reset(self.vertices.len() as u32)?;
        let unions =
            self.edges.iter().filter(|&&[one, other]| union_find.unite(one as u32, other as u32));
        if unions.count() + 1 == self.vertices.len() {
            return Ok(vec![self]);
        }
        let mut parts: Vec<Self> = Vec::new();
        // For each vertex, the index of its component and its index within that component.
        let mut places: Vec<(usize, usize)> = Vec::with_capacity(self.vertices.len());
        for (&vertex, &root) in self.vertices.iter().zip(&*union_find.roots()) {
            let part = places.get(root as usize).map_or(parts.len(), |&(part, _)| part);
            parts.resize_with(parts.len().max(part + 1), Self::default);
            places.push((part, parts[part].vertices.len()));
            parts[part].vertices.push(vertex);
        }
        for ends in self.edges {
            parts[places[ends[0]].0].edges.push(ends.map(|end| places[end].1));
        }
        Ok(parts)
    }

    /// True if the graph has no loop and no odd cycle.
    pub fn is_bipartite(&self, union_find: &mut UnionFind) -> Result<bool, OutOfMemory> {
        if self.vertices.iter().any(|vertex| vertex.has_loop) {
            return Ok(false);
        }
        // Each vertex has two union-find elements, one for each colour. An edge joins each colour
        // of one end to the opposite colour of the other end.
        let count = self.vertices.len() as u32;
        union_find.reset(2 * count)?;
        for [one, other] in self.edges.iter().map(|ends| ends.map(|end| end as u32)) {
            union_find.unite(one, other + count);
            union_find.unite(one + count, other);
        }
        Ok((0..count).all(|vertex| union_find.root(vertex) != union_find.root(vertex + count)))
    }

    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.vertices.len()];
        self.edges.as_flattened().iter().for_each(|&end| degrees[end] += 1);
        degrees
    }
}

/// The Grundy value of a bipartite graph with the given numbers of vertices and edges.
pub fn bipartite_value(vertices: usize, edges: usize) -> Grundy {
    (vertices % 2 + 2 * (edges % 2)) as Grundy
}
