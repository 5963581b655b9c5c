//! Disjoint sets of small numbers (union-find). The root of a set is its least member.

use super::memory::{Grow, OutOfMemory};

#[derive(Default)]
pub struct UnionFind {
    /// Leads from each member to a lesser one of its set, or to itself if it is the root.
    parents: Vec<u32>,
}

impl UnionFind {
    /// Makes each number below `len` a set of its own.
    #[inline(always)]
    pub fn reset(&mut self, len: u32) -> Result<(), OutOfMemory> {
        self.parents.clear();
        self.parents.make_room(len as usize)?;
        self.parents.extend(0..len);
        Ok(())
    }

    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        let parents = &mut self.parents[..];
        loop {
            let parent = parents[member as usize];
            let grandparent = parents[parent as usize];
            parents[member as usize] = grandparent;
            if parent == grandparent {
                return parent;
            }
            member = grandparent;
        }
    }

    /// Puts two members in one set, and tells whether they were apart.
    #[inline(always)]
    pub fn unite(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// The root of each member. They may be changed at will, until the next [`Self::reset`].
    pub fn roots(&mut self) -> &mut [u32] {
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
        &mut self.parents
    }
}
