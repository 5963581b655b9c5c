//! Holedox by plain breadth-first search over whole bodies.

use std::collections::{HashSet, VecDeque};

use super::{Cell, Numbers, SIDES, lines_of};
use crate::rng::Rng;

#[derive(Clone, Debug)]
pub struct Cave {
    pub rows: i32,
    pub cols: i32,
    pub body: Vec<Cell>,
    pub stones: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Right,
    EntersTail,
    FixedBody,
    NoBody,
}

pub const WRONG_RULES: [Rule; 3] = [Rule::EntersTail, Rule::FixedBody, Rule::NoBody];

impl Cave {
    pub fn empty(rows: i32, cols: i32) -> Self {
        Self { rows, cols, body: Vec::new(), stones: Vec::new() }
    }

    /// Stones may lie anywhere, and the snake is shorter if it runs out of room.
    pub fn random(rng: &mut Rng, rows: u32, cols: u32, length: u32) -> Self {
        let mut cave = Self::empty(rows as i32, cols as i32);
        cave.body.extend(rng.pick(&cave.cells()));
        while cave.body.len() < length as usize
            && let Some(next) = rng.pick(&cave.ways_to_grow())
        {
            cave.body.push(next);
        }
        let (chance, spares_snake) = (rng.below(35), rng.percent(60));
        cave.stones = cave.cells();
        cave.stones
            .retain(|cell| rng.percent(chance) && !(spares_snake && cave.body.contains(cell)));
        if rng.percent(15) {
            cave.stones.push(cave.body[0]);
        }
        cave
    }

    pub fn cells(&self) -> Vec<Cell> {
        (1..=self.rows).flat_map(|row| (1..=self.cols).map(move |col| (row, col))).collect()
    }

    pub fn has(&self, (row, col): Cell) -> bool {
        (1..=self.rows).contains(&row) && (1..=self.cols).contains(&col)
    }

    pub fn ways_to_grow(&self) -> Vec<Cell> {
        self.beside(*self.body.last().unwrap()).filter(|cell| !self.body.contains(cell)).collect()
    }

    fn beside(&self, (row, col): Cell) -> impl Iterator<Item = Cell> {
        SIDES
            .into_iter()
            .map(move |(down, right)| (row + down, col + right))
            .filter(|&cell| self.has(cell))
    }

    pub fn moves(&self, rule: Rule) -> i32 {
        let stones: HashSet<_> = self.stones.iter().collect();
        let mut seen = HashSet::from([self.body.clone()]);
        let mut queue = VecDeque::from([(self.body.clone(), 0)]);
        while let Some((body, moves)) = queue.pop_front() {
            if body[0] == (1, 1) {
                return moves;
            }
            let (blocked, kept) = match rule {
                Rule::Right => (&body[..], body.len() - 1),
                Rule::EntersTail => (&body[..body.len() - 1], body.len() - 1),
                Rule::FixedBody => (&self.body[..], 0),
                Rule::NoBody => (&[][..], 0),
            };
            for head in self
                .beside(body[0])
                .filter(|cell| !stones.contains(cell) && !blocked.contains(cell))
            {
                let next = [&[head], &body[..kept]].concat();
                if seen.insert(next.clone()) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
        -1
    }
}

pub fn input(caves: &[Cave]) -> String {
    let case = |Cave { rows, cols, body, stones }: &Cave| {
        format!(
            "{rows} {cols} {}\n{}{}\n{}",
            body.len(),
            lines_of(body),
            stones.len(),
            lines_of(stones)
        )
    };
    caves.iter().map(case).collect::<String>() + "0 0 0\n"
}

pub fn parse(text: &str) -> Vec<Cave> {
    let mut numbers = Numbers(text.split_whitespace());
    let mut caves = Vec::new();
    while let (rows @ 1.., cols) = (numbers.next(), numbers.next()) {
        caves.push(Cave {
            rows,
            cols,
            body: numbers.counted_cells(),
            stones: numbers.counted_cells(),
        });
    }
    caves
}

pub fn output(caves: &[Cave], rule: Rule) -> String {
    (1..)
        .zip(caves)
        .map(|(number, cave)| format!("Case {number}: {}\n", cave.moves(rule)))
        .collect()
}
