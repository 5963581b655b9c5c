//! Generates caves that are legal judge data and are designed to catch wrong solutions.

mod rare;
pub mod suite;
mod wrong_solvers;

use crate::base::board::{Board, Cell};
use crate::base::rng::Rng;
use crate::input::Dimension;
use crate::problems::Scale;
use crate::problems::holedox::cave::{COLUMNS, Cave, Direction, EXIT, LENGTH, ROWS};

const SMALL_SIDE: u32 = 7;

#[derive(Clone, Copy)]
enum Kind {
    Open,
    Rocky,
    Maze,
    WalledOff,
    /// The snake faces into a corridor, which may or may not lead anywhere.
    DeadEnd,
    /// The snake forms a loop on or near the exit, and its own tail is in the way.
    Coiled,
}

const KINDS: [Kind; 10] = {
    use Kind::*;
    [Open, Coiled, Rocky, DeadEnd, Maze, Coiled, WalledOff, Rocky, Coiled, DeadEnd]
};

pub fn cave(scale: Scale, turn: u64, rng: &mut Rng) -> Cave {
    let kind = KINDS[(turn % KINDS.len() as u64) as usize];
    tidy(rng.retry(|rng| sketch(kind, scale, rng)), rng)
}

/// Removes any stones from the exit and from under the snake, and shuffles the other stones.
pub fn tidy(mut cave: Cave, rng: &mut Rng) -> Cave {
    cave.stones.retain(|stone| *stone != EXIT && !cave.body.contains(stone));
    rng.shuffle(&mut cave.stones);
    cave
}

/// Makes one attempt at a cave. Returns `None` if the snake does not fit, or if the wall of a
/// `WalledOff` cave does not separate the head from the exit.
fn sketch(kind: Kind, scale: Scale, rng: &mut Rng) -> Option<Cave> {
    let mut size = |dimension: &Dimension, small| match scale {
        Scale::Small => rng.within(2..=small),
        Scale::Random => rng.within(dimension.judge.clone()),
        Scale::Max => *dimension.judge.end(),
    };
    let board =
        Board { rows: size(&ROWS, SMALL_SIDE), cols: size(&COLUMNS, SMALL_SIDE), origin: 1 };
    let length = size(&LENGTH, *LENGTH.judge.end());

    let mut stones = match kind {
        Kind::Open | Kind::DeadEnd | Kind::Coiled => scatter(board, rng.below(10), rng),
        Kind::Rocky => scatter(board, rng.within(15..=35), rng),
        Kind::Maze => maze(board, rng),
        Kind::WalledOff => {
            let diagonal = rng.within(3..=(board.rows + board.cols).max(3));
            board.cells().filter(|cell| cell.row + cell.col == diagonal).collect()
        }
    };
    let body = match kind {
        Kind::Coiled => coil(board, length, rng)?,
        Kind::DeadEnd => {
            let ahead = rng.within(1..=3);
            let corridor = wander(board, &stones, ahead + length, rng)?;
            // The corridor stays open at the tail's end. Half of the time, its far end does too.
            let walled = &corridor[rng.below(2) as usize..corridor.len() - 1];
            let walls: Vec<Cell> = walled.iter().flat_map(|&cell| sides(board, cell)).collect();
            let is_stone = |cell: &Cell| {
                !corridor.contains(cell) && (stones.contains(cell) || walls.contains(cell))
            };
            stones = board.cells().filter(is_stone).collect();
            corridor[ahead as usize..].to_vec()
        }
        _ => wander(board, &stones, length, rng)?,
    };
    let head = body[0];
    let spoiled = matches!(kind, Kind::WalledOff)
        && stones.iter().all(|wall| head.row + head.col < wall.row + wall.col);
    (!spoiled).then_some(Cave { board, body, stones })
}

pub fn sides(board: Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::STEPS.into_iter().filter_map(move |step| board.offset(cell, step))
}

pub fn scatter(board: Board, percentage: u32, rng: &mut Rng) -> Vec<Cell> {
    board.cells().filter(|_| rng.percent(percentage)).collect()
}

/// Returns the walls of a maze whose rooms have odd coordinates. A few walls are left out to make
/// loops.
fn maze(board: Board, rng: &mut Rng) -> Vec<Cell> {
    let mut open = vec![EXIT];
    let mut path = vec![EXIT];
    while let Some(&room) = path.last() {
        let passage = |(down, right)| {
            Some([board.offset(room, (down, right))?, board.offset(room, (2 * down, 2 * right))?])
        };
        let passages: Vec<_> = Direction::STEPS
            .into_iter()
            .filter_map(passage)
            .filter(|[_, next]| !open.contains(next))
            .collect();
        if let Some([door, next]) = rng.pick(&passages) {
            open.extend([door, next]);
            path.push(next);
        } else {
            path.pop();
        }
    }
    board.cells().filter(|cell| !open.contains(cell) && rng.percent(85)).collect()
}

/// Returns a random walk of `length` cells that avoids the stones and never crosses itself. Returns
/// `None` if the walk gets stuck.
pub fn wander(board: Board, stones: &[Cell], length: u32, rng: &mut Rng) -> Option<Vec<Cell>> {
    let mut walk = Vec::new();
    let mut choices: Vec<Cell> = board.cells().collect();
    for _ in 0..length {
        choices.retain(|cell| !stones.contains(cell) && !walk.contains(cell));
        let next = rng.pick(&choices)?;
        walk.push(next);
        choices = sides(board, next).collect();
    }
    Some(walk)
}

/// Returns a snake that forms a loop two cells wide. Its tail is the cell nearest to the exit.
pub fn coil(board: Board, length: u32, rng: &mut Rng) -> Option<Vec<Cell>> {
    let half = length as i32 / 2;
    let corner = board.offset(EXIT, (rng.pick(&[0, 0, 1])?, rng.pick(&[0, 0, 1])?))?;
    let upright = rng.percent(50);
    let mut places: Vec<_> =
        (0..half).map(|along| (1, along)).chain((0..half).rev().map(|along| (0, along))).collect();
    if rng.percent(50) {
        places[..2 * half as usize - 1].reverse();
    }
    let cell = |(across, along)| {
        board.offset(corner, if upright { (along, across) } else { (across, along) })
    };
    places.into_iter().map(cell).collect::<Option<_>>().filter(|_| half > 1)
}
