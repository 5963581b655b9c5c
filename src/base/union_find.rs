//! Disjoint sets of small numbers (union-find). The root of a set is its smallest member.

use super::memory::{Grow, OutOfMemory};

#[derive(Default)]
pub struct UnionFind {
    /// The parent of each member is a smaller member of the same set. A root is its own parent.
    parents: Vec<u32>,
}

impl UnionFind {
    /// Puts each number below `len` in a separate set.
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

    /// Merges the sets of two members. Returns true if they were in different sets.
    #[inline(always)]
    pub fn unite(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// Returns the root of each member. The caller may overwrite the slice, but must then call
    /// [`Self::reset`] before using the sets again.
    pub fn roots(&mut self) -> &mut [u32] {
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
        &mut self.parents
    }
}
