//! Holedox by plain breadth-first search over whole bodies.

use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::{Cell, Numbers, QuickHash, SIDES, lines_of};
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
    /// Treats two snakes as the same if this many of their first segments are equal.
    Remembers(usize),
    VisitsEachCell(u32),
    /// Remembers whole snakes, but queues only this many with their head on one cell.
    QueuesForEachCell(u32),
    /// Trusts a lone-head A* that closes cells when it queues them, if the body does not change it.
    TrustsHastyAStar,
    CountsMovesModulo(i32),
    RoomForStates(usize),
    KeepsOldStones,
    /// Marks a state as seen by its hash, and never checks for a collision.
    HashesStates(Hash),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hash {
    /// The packed state, modulo this number.
    Remainder(u32),
    /// Multiplies the packed state by a large odd number, and keeps this many of the top bits.
    Product(u32),
    /// The coordinates of the body as the digits of a number in base 131, modulo this number.
    Polynomial(u32),
}

impl Hash {
    fn slot(self, body: &[Cell]) -> u32 {
        let link = |pair: &[Cell]| {
            let step = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            SIDES.iter().position(|&side| side == step).unwrap() as u32
        };
        let head = (20 * body[0].0 + body[0].1) as u32;
        let packed = body.windows(2).fold(head, |packed, pair| packed << 2 | link(pair));
        match self {
            Self::Remainder(slots) => packed % slots,
            Self::Product(bits) => packed.wrapping_mul(2_654_435_761) >> (32 - bits),
            Self::Polynomial(slots) => (body.iter().flat_map(|&(row, col)| [row, col]))
                .fold(0, |hash, digit| (131 * hash + digit as u32) % slots),
        }
    }
}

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

    /// Whether a `route` of U, D, L and R is legal and ends at the exit.
    pub fn is_way_out(&self, route: &str) -> bool {
        let stones: HashSet<_> = self.stones.iter().collect();
        let mut body = self.body.clone();
        let mut is_legal = |letter| {
            let (down, right) = SIDES["UDLR".find(letter).unwrap()];
            let head = (body[0].0 + down, body[0].1 + right);
            let is_free = self.has(head) && !stones.contains(&head) && !body.contains(&head);
            body.insert(0, head);
            body.pop();
            is_free
        };
        route.chars().all(&mut is_legal) && body[0] == (1, 1)
    }

    pub fn moves(&self, rule: Rule) -> i32 {
        match rule {
            Rule::CountsMovesModulo(modulus) => self.search(rule) % modulus,
            Rule::TrustsHastyAStar if self.hasty(&self.body[..1]) == self.hasty(&self.body) => {
                self.hasty(&self.body)
            }
            _ => self.search(rule),
        }
    }

    fn search(&self, rule: Rule) -> i32 {
        let (remembered, most_visits) = match rule {
            Rule::Remembers(segments) => (segments, 1),
            Rule::VisitsEachCell(times) => (1, times),
            _ => (usize::MAX, 1),
        };
        let key = |body: &[Cell]| match rule {
            Rule::HashesStates(hash) => vec![(hash.slot(body) as i32, 0)],
            _ => body[..remembered.min(body.len())].to_vec(),
        };
        let stones: HashSet<_, QuickHash> = self.stones.iter().collect();
        let mut visits = HashMap::<_, _, QuickHash>::from_iter([(key(&self.body), 1)]);
        let mut queue = VecDeque::from([(self.body.clone(), 0)]);
        let mut queued = HashMap::<_, u32, QuickHash>::default();
        while let Some((body, moves)) = queue.pop_front() {
            if body[0] == (1, 1) {
                return moves;
            }
            let (blocked, kept) = match rule {
                Rule::RoomForStates(most) if visits.len() > most => return i32::MAX,
                Rule::EntersTail => (&body[..body.len() - 1], body.len() - 1),
                Rule::FixedBody => (&self.body[..], 0),
                Rule::NoBody => (&[][..], 0),
                _ => (&body[..], body.len() - 1),
            };
            for head in self
                .beside(body[0])
                .filter(|cell| !stones.contains(cell) && !blocked.contains(cell))
            {
                let next = [&[head], &body[..kept]].concat();
                if let Rule::QueuesForEachCell(most) = rule
                    && !visits.contains_key(&next)
                {
                    let queued = queued.entry(head).or_default();
                    *queued += 1;
                    if *queued > most {
                        continue;
                    }
                }
                let visits = visits.entry(key(&next)).or_insert(0);
                *visits += 1;
                if *visits <= most_visits {
                    queue.push_back((next, moves + 1));
                }
            }
        }
        -1
    }

    /// Among equal bounds, the deepest goes first.
    fn hasty(&self, walls: &[Cell]) -> i32 {
        let mut closed: HashSet<Cell> = self.stones.iter().chain(walls).copied().collect();
        let mut heads = BinaryHeap::from([(0, 0, self.body[0])]);
        while let Some((_, moves, head)) = heads.pop() {
            if head == (1, 1) {
                return moves;
            }
            for next in self.beside(head).filter(|&next| closed.insert(next)) {
                heads.push((-(moves + next.0 + next.1), moves + 1, next));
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
    let mut old_stones = Vec::new();
    let line = |(number, mut cave): (u32, Cave)| {
        if rule == Rule::KeepsOldStones {
            old_stones.append(&mut cave.stones);
            cave.stones.clone_from(&old_stones);
        }
        format!("Case {number}: {}\n", cave.moves(rule))
    };
    (1..).zip(caves.iter().cloned()).map(line).collect()
}
