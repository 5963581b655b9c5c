//! Numbers the shapes that a short snake can have, and lists the moves between them.
//!
//! Segment `i` (the head is 0) is *live* if its Manhattan distance from the head is at most
//! `L - i`. A *shape* is the links of the live segments. Two snakes with one head and one shape
//! have the same future, so a search needs only one of them.
//!
//! # Proof
//!
//! Segment `i` still lies in its cell when move `d` is made only if `d <= L - i`. The head needs as
//! many moves as the distance to get there, so it never hits a segment that is not live. A move or
//! a step towards the tail lowers the distance by at most one, and `L - i` by exactly one. So
//! behind a dead segment all are dead, and none comes back to life: a shape and a move give the
//! next shape.
//!
//! For L = 8, the 2,172 ways in which a snake can lie give 444 shapes. Shorter snakes have fewer.
//!
//! The compiler builds the tables. Each starts from a lone head that grows as it moves, so a
//! snake's own links, tail first, lead to its shape.

use crate::problems::holedox::cave::{Direction, Sides};

pub const LONGEST_SNAKE: usize = 8;
/// An upper bound on the shapes in one table, including the shapes of a snake that is still
/// growing.
pub const MOST_SHAPES: usize = 576;

pub type ShapeId = u16;

#[derive(Clone, Copy)]
pub struct Moves {
    /// The directions in which the body does not block the head.
    pub free: Sides,
    /// The shape after a move in each direction. Only the entries for `free` directions are valid.
    pub next: [ShapeId; 4],
}

type Table = [Moves; MOST_SHAPES];

/// An odd length shares the table of the even length below it: L = 7 has the same shapes as L = 6.
/// The reason is that the distance from the head to segment `i` always has the parity of `i`.
static TABLES: [Table; LONGEST_SNAKE / 2 + 1] = [table(1), table(2), table(4), table(6), table(8)];

/// Returns the table for a snake with these `links`, and the snake's shape in that table.
pub fn of(links: &[Direction]) -> (&'static Table, ShapeId) {
    let table = &TABLES[links.len().div_ceil(2)];
    (table, links.iter().rfold(0, |shape, &link| table[usize::from(shape)].next[link as usize]))
}

/// A leading 1 bit, followed by two bits for each link. The newest link is in the lowest bits.
type Shape = usize;
const LONE_HEAD: Shape = 1;

const fn table(length: u32) -> Table {
    const UNNUMBERED: ShapeId = ShapeId::MAX;
    let mut table = [Moves { free: Sides(0), next: [0; 4] }; MOST_SHAPES];
    let (mut shapes, mut ids) =
        ([LONE_HEAD; MOST_SHAPES], [UNNUMBERED; 1 << (2 * LONGEST_SNAKE - 1)]);
    ids[LONE_HEAD] = 0;
    let (mut count, mut moves_made) = (1, 0);
    while moves_made < 4 * count {
        let (id, side) = (moves_made / 4, moves_made % 4);
        if let Some(next) = after(shapes[id], Direction::ALL[side], length) {
            if ids[next] == UNNUMBERED {
                (ids[next], shapes[count]) = (count as ShapeId, next);
                count += 1;
            }
            table[id].free.0 |= 1 << side;
            table[id].next[side] = ids[next];
        }
        moves_made += 1;
    }
    table
}

/// Returns the shape after a move, or `None` if the body blocks the move.
const fn after(shape: Shape, side: Direction, length: u32) -> Option<Shape> {
    let links = shape << 2 | side as Shape;
    let (mut segment, mut live, mut down, mut right) = (0, 0, 0, 0);
    while segment < links.ilog2() / 2 {
        let step = Direction::STEPS[links >> (2 * segment) & 3];
        (segment, down, right) = (segment + 1, down + step.0, right + step.1);
        match down.unsigned_abs() + right.unsigned_abs() {
            0 => return None,
            distance if distance <= length - segment => live = segment,
            _ => {}
        }
    }
    let leading_one = 1 << (2 * live);
    Some(leading_one | (links % leading_one))
}

#[test]
fn a_snake_of_8_has_444_shapes() {
    let mut snakes = vec![LONE_HEAD];
    for _ in 1..LONGEST_SNAKE {
        let grown = |snake| Direction::ALL.map(|side| after(snake, side, 99));
        snakes = snakes.into_iter().flat_map(grown).flatten().collect();
    }
    let links = |snake: &Shape| {
        [0, 2, 4, 6, 8, 10, 12].map(|shift| Direction::from_bits(*snake as u64 >> shift))
    };
    let shapes =
        std::collections::BTreeSet::from_iter(snakes.iter().map(|snake| of(&links(snake)).1));
    assert_eq!((snakes.len(), shapes.len()), (2172, 444));
}
