//! The caves that are hardest for a search.

use std::collections::HashSet;

use super::SIDES;
use super::cave::Cave;
use crate::rng::Rng;

/// A snake that faces along the top row, into a random tree of rooms joined by one-cell doors.
pub fn warren(rng: &mut Rng, side: i32, length: i32, (height, width): (i32, i32)) -> Cave {
    let mut cave = Cave::empty(side, side);
    cave.body = (1..=length).rev().map(|col| (1, col)).collect();
    let is_in_room =
        |(row, col)| row > 2 && (row - 2) % (height + 1) != 0 && col % (width + 1) != 0;
    let room_of = |(row, col)| ((row - 2) / (height + 1), col / (width + 1));
    let entrance = (length + 1..).find(|&col| is_in_room((3, col))).unwrap();
    let mut doors = HashSet::from([(2, entrance)]);
    doors.extend((1..=entrance).map(|col| (1, col)));

    // Grows the tree through random walls, each with the cell behind it.
    let (mut joined, mut walls) = (HashSet::new(), vec![((2, entrance), (3, entrance))]);
    while !walls.is_empty() {
        let (wall, behind) = walls.swap_remove(rng.below(walls.len() as u32) as usize);
        let (down, across) = room_of(behind);
        if !joined.insert((down, across)) {
            continue;
        }
        doors.insert(wall);
        let (top, left) = (3 + down * (height + 1), 1 + across * (width + 1));
        for (row, col) in
            (top..top + height).flat_map(|row| (left..left + width).map(move |col| (row, col)))
        {
            let ways = SIDES.map(|(down, right)| {
                ((row + down, col + right), (row + 2 * down, col + 2 * right))
            });
            let leads_on =
                |&(wall, behind): &_| !is_in_room(wall) && is_in_room(behind) && cave.has(behind);
            walls.extend(ways.into_iter().filter(|way| cave.has((row, col)) && leads_on(way)));
        }
    }
    cave.stones = cave.cells();
    cave.stones.retain(|cell| !is_in_room(*cell) && !doors.contains(cell));
    cave
}

/// A snake of 20 that must turn round in one of `count` (up to four) equally distant halls.
/// Each has millions of ways to fail by a move or two.
pub fn halls(count: usize) -> Cave {
    let mut cave = Cave::empty(61, 76);
    cave.body = (1..=20).rev().map(|col| (1, col)).collect();
    let mut open = vec![(1..=1, 1..=45), (1..=31, 45..=45), (31..=31, 25..=65)];
    let corners = [
        (17..=31, 25, 4..=16),
        (17..=31, 65, 4..=16),
        (31..=45, 25, 46..=58),
        (31..=45, 65, 46..=58),
    ];
    for (corridor, col, hall) in corners.into_iter().take(count) {
        open.extend([(corridor, col..=col), (hall, col - 10..=col + 10)]);
    }
    cave.stones = cave.cells();
    cave.stones.retain(|(row, col)| {
        !open.iter().any(|(rows, cols)| rows.contains(row) && cols.contains(col))
    });
    cave
}
