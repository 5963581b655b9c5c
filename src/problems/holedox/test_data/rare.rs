//! Builds kinds of cave that random generation rarely produces.

use super::{scatter, sides, tidy, wander};
use crate::base::board::{Board, Cell};
use crate::base::rng::Rng;
use crate::problems::holedox::cave::{Cave, EXIT};

pub fn transposed(Cave { board, body, stones }: Cave) -> Cave {
    let flip = |cells: Vec<Cell>| cells.into_iter().map(Cell::transposed).collect();
    Cave { board: board.transposed(), body: flip(body), stones: flip(stones) }
}

pub fn turned_at_random(cave: Cave, rng: &mut Rng) -> Cave {
    if rng.percent(50) { transposed(cave) } else { cave }
}

fn in_row(row: u32, cols: impl Iterator<Item = u32>) -> Vec<Cell> {
    cols.map(|col| Cell { row, col }).collect()
}

fn all_but(board: Board, open: &[Cell]) -> Vec<Cell> {
    board.cells().filter(|cell| !open.contains(cell)).collect()
}

pub fn in_one_row(cols: u32, body: impl Iterator<Item = u32>) -> Cave {
    Cave { board: Board { rows: 1, cols, origin: 1 }, body: in_row(1, body), stones: Vec::new() }
}

pub fn rocky(board: Board, length: u32, percentage: u32, rng: &mut Rng) -> Option<Cave> {
    let body = wander(board, &[], length, rng)?;
    Some(Cave { board, body, stones: scatter(board, percentage, rng) })
}

/// Returns a cave with a stone on every cell except the exit and the snake's cells.
pub fn solid(board: Board, length: u32, rng: &mut Rng) -> Cave {
    tidy(rng.retry(|rng| rocky(board, length, 100, rng)), rng)
}

/// Returns a cave whose snake has just moved in from the exit. The tail lies in a tunnel, and the
/// head lies among scattered stones.
pub fn cornered(board: Board, length: u32, rng: &mut Rng) -> Option<Cave> {
    let mut trail = vec![EXIT];
    for _ in 1..length + rng.below(2) {
        let ways = sides(board, *trail.last()?).filter(|cell| !trail.contains(cell));
        trail.push(rng.pick(&Vec::from_iter(ways))?);
    }
    let mut stones = scatter(board, 25, rng);
    stones.retain(|stone| !trail.contains(stone));
    let tunnel = &trail[..rng.within(1..=length - 1) as usize];
    for wall in tunnel.iter().flat_map(|&cell| sides(board, cell)) {
        if !trail.contains(&wall) && !stones.contains(&wall) {
            stones.push(wall);
        }
    }
    Some(Cave { board, body: trail.into_iter().rev().take(length as usize).collect(), stones })
}

/// Returns caves that catch a search which ignores the snake's last link.
///
/// Two routes lead into the loop in the picture. They give two snakes that differ only in their
/// tails, and only one of these snakes can take the short way out. Which snake a search finds first
/// depends on its order of moves, so the cave is returned in all eight orientations.
pub fn last_link_matters() -> impl Iterator<Item = Cave> {
    const PICTURE: [&[u8; 8]; 10] = [
        b"........",
        b".#7####.",
        b".#654##.",
        b".##23##.",
        b".#01###.",
        b".#....#.",
        b".#..#.#.",
        b".##...#.",
        b".######.",
        b"........",
    ];
    let board = Board { rows: 10, cols: 8, origin: 1 };
    let mirrored = move |(upside_down, backwards)| {
        let showing = move |symbol| {
            board.cells().filter(move |cell| {
                let row = if upside_down { board.rows - cell.row } else { cell.row - 1 };
                let col = if backwards { board.cols - cell.col } else { cell.col - 1 };
                PICTURE[row as usize][col as usize] == symbol
            })
        };
        let body = (b'0'..=b'7').flat_map(showing).collect();
        let cave = Cave { board, body, stones: showing(b'#').collect() };
        [transposed(cave.clone()), cave]
    };
    [(false, false), (false, true), (true, false), (true, true)].into_iter().flat_map(mirrored)
}

/// Returns a cave whose snake lies in the top row and faces into a tree of rooms. Each room is too
/// small for the snake to turn round in. The stones are listed in random order.
pub fn warren(board: Board, length: u32, rng: &mut Rng) -> Cave {
    let (height, width) = match length {
        8 if rng.percent(50) => (3, 3),
        _ if rng.percent(50) => (2, length / 2),
        _ => (length / 2, 2),
    };
    let is_room = |cell: &Cell| {
        cell.row > 2
            && !(cell.row - 2).is_multiple_of(height + 1)
            && !cell.col.is_multiple_of(width + 1)
    };
    let mut open = Vec::from_iter(board.cells().filter(is_room));
    // Each room except the first gets one door, to the room above it or the room on its left.
    for top in (3..=board.rows).step_by(height as usize + 1) {
        for left in (1..=board.cols).step_by(width as usize + 1) {
            let row = rng.within(top..=board.rows.min(top + height - 1));
            let col = rng.within(left..=board.cols.min(left + width - 1));
            let doors = [(top > 3, top - 1, col), (left > 1, row, left - 1)];
            let doors =
                doors.into_iter().filter(|door| door.0).map(|(_, row, col)| Cell { row, col });
            open.extend(rng.pick(&Vec::from_iter(doors)));
        }
    }
    let door = length + 1 + u32::from(!is_room(&Cell { row: 3, col: length + 1 }));
    open.extend(in_row(1, 1..=door));
    open.push(Cell { row: 2, col: door });
    tidy(Cave { board, body: in_row(1, (1..=length).rev()), stones: all_but(board, &open) }, rng)
}

/// Returns a cave with one corridor that winds through the whole board. The snake lies at the far
/// end and faces the exit. If `must_turn` is true, the snake instead lies at the exit and faces
/// away, and it can turn round only in a wider part at the far end.
pub fn switchback(board: Board, length: u32, must_turn: bool) -> Cave {
    let mut corridor: Vec<Cell> = Vec::new();
    for row in (1..board.rows).step_by(2) {
        let mut stretch = in_row(row, 1..=board.cols);
        if row % 4 == 3 {
            stretch.reverse();
        }
        corridor.extend(corridor.last().map(|&end| Cell { row: row - 1, ..end }));
        corridor.extend(stretch);
    }
    let far_end = |cells: u32| &corridor[corridor.len() - cells as usize..];
    let bay = far_end(length / 2 + 1).iter().map(|&cell| Cell { row: cell.row + 1, ..cell });
    let stones = all_but(board, &[corridor.clone(), bay.collect()].concat());
    let body = if must_turn { in_row(1, (1..=length).rev()) } else { far_end(length).to_vec() };
    Cave { board, body, stones }
}

/// Returns a cave whose only route runs along the last row, up the last column and back along the
/// first row.
pub fn rim(board: Board, length: u32) -> Cave {
    let is_wall = |cell: &Cell| {
        let is_inside = 1 < cell.row && cell.row < board.rows && cell.col < board.cols;
        is_inside && (cell.row == 2 || cell.row == board.rows - 1 || cell.col == board.cols - 1)
    };
    let body = in_row(board.rows, (1..=length).rev());
    Cave { board, body, stones: board.cells().filter(is_wall).collect() }
}

/// Returns a cave with an open hall in its lower half, and one long corridor from the hall to the
/// exit.
///
/// This catches a visited table that treats two states with the same hash as one. The hall alone
/// would not, because it has many equally short routes. But the hall fills the table, and in the
/// corridor each lost state blocks the only route. On a 20x20 board the hall has about 260,000
/// states, which fill an eighth of two million slots. The corridor has at least 90 cells, and each
/// move in it needs a free slot. It winds at random, so that its states follow no pattern which a
/// hash function could happen to spare.
pub fn hall_and_corridor(board: Board, length: u32, rng: &mut Rng) -> Cave {
    let wall_row = board.rows / 2;
    let above_wall = Board { rows: wall_row - 1, ..board };
    let mut open = rng.retry(|rng| winding_corridor(above_wall, rng));
    let door = Cell { row: wall_row, ..open[open.len() - 1] };
    open.push(door);
    open.extend(board.cells().filter(|cell| cell.row > wall_row));
    // The snake starts far from the door, so the search fills the hall before it reaches the door.
    let col = if door.col <= board.cols / 2 { board.cols } else { 1 };
    let body = (0..length).map(|up| Cell { row: board.rows - up, col }).collect();
    Cave { board, body, stones: all_but(board, &open) }
}

/// Makes one attempt at a path from the exit to the last row of `area`. The path covers at least
/// half of `area` and never runs next to itself.
fn winding_corridor(area: Board, rng: &mut Rng) -> Option<Vec<Cell>> {
    let least_cells = (area.rows * area.cols / 2) as usize;
    let (mut dug, mut path) = (vec![EXIT], vec![EXIT]);
    while let Some(&end) = path.last() {
        if end.row == area.rows && path.len() >= least_cells {
            return Some(path);
        }
        let touches_only_the_end = |&cell: &Cell| {
            !dug.contains(&cell)
                && sides(area, cell).all(|side| side == end || !dug.contains(&side))
        };
        match rng.pick(&Vec::from_iter(sides(area, end).filter(touches_only_the_end))) {
            Some(next) => {
                dug.push(next);
                path.push(next);
            }
            None => _ = path.pop(),
        }
    }
    None
}
