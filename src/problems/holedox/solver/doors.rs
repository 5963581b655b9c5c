//! Lets only the first snake through each door, where the rest of its body cannot matter.
//!
//! Two moves `u -> v -> w` are a *door* if no cycle of up to L cells runs through them. A snake
//! that has just made them can never run into `u` or any segment behind it, for its own body would
//! then be such a cycle. So all snakes that come through one door have the same future, and the
//! search needs only the first, which has the fewest moves.
//!
//! Rooms joined by doors then cost the sum of their states, not the product. A pair of moves is
//! tested, by a flood of L - 2 steps, only when a second snake makes it.

use super::graph::{Graph, Place};
use super::snake::{Length, Snake};
use crate::base::memory::{Grow, OutOfMemory};

#[derive(Clone, Copy)]
enum Passage {
    Unused,
    UsedOnce,
    Door,
    NoDoor,
}

#[derive(Default)]
pub struct Doors {
    /// Indexed by the head's place, then by its last move, then by the move before that.
    passages: Vec<[[Passage; 4]; 4]>,
    /// The places that the current flood has reached, with their distances. They are marked as not
    /// open in the graph until the flood ends.
    flooded: Vec<(Place, u32)>,
}

impl Doors {
    /// Prepares for the cave of `graph`.
    pub fn reset(&mut self, graph: &Graph) -> Result<(), OutOfMemory> {
        self.passages.clear();
        self.passages.make_room(graph.is_open.len())
    }

    /// Records the snake's last two moves. Returns false if they are a door that an earlier snake
    /// has already passed. The snake must have at least three cells.
    #[inline]
    pub fn admit(&mut self, graph: &mut Graph, snake: Snake, length: Length) -> bool {
        // The table is filled here and not in `reset`, because most searches never test for doors.
        self.passages.resize(graph.is_open.len(), [[Passage::Unused; 4]; 4]);
        let (last, at_neck) = snake.undo();
        let (before_last, at_third) = at_neck.undo();
        let places = [snake, at_neck, at_third].map(|snake| graph.place(snake.head()));
        let known = self.passages[places[0]][last as usize][before_last as usize];
        let passage = match known {
            Passage::Unused => Passage::UsedOnce,
            Passage::UsedOnce if self.has_short_cycle(graph, places, length) => Passage::NoDoor,
            Passage::UsedOnce => Passage::Door,
            Passage::Door | Passage::NoDoor => known,
        };
        self.passages[places[0]][last as usize][before_last as usize] = passage;
        !matches!(passage, Passage::Door)
    }

    #[cold]
    fn has_short_cycle(
        &mut self,
        graph: &mut Graph,
        [head, neck, third]: [Place; 3],
        length: Length,
    ) -> bool {
        let flooded = &mut self.flooded;
        flooded.extend([(neck, 0), (head, 1)]);
        (graph.is_open[neck], graph.is_open[head]) = (false, false);
        let mut next = 1;
        while graph.is_open[third]
            && let Some(&(place, distance)) = flooded.get(next)
            && distance < length.links
        {
            for side in graph.sides(place) {
                if std::mem::take(&mut graph.is_open[side]) {
                    flooded.push((side, distance + 1));
                }
            }
            next += 1;
        }
        let is_reached = !graph.is_open[third];
        flooded.drain(..).for_each(|(place, _)| graph.is_open[place] = true);
        is_reached
    }
}
