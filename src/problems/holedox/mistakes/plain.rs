//! A plain breadth-first search whose rules can be changed one at a time.

use std::collections::{HashSet, VecDeque};

use crate::base::board::Cell;
use crate::problems::holedox::cave::{Cave, Direction, EXIT};

/// A search that needs more states is given up, so that a report does not have to wait for it.
pub const MOST_STATES: usize = 3000;

#[derive(Debug, PartialEq)]
pub struct TooHeavy;

/// Cells of the snake, head first.
type Body = [Cell];
type StateOf = Box<dyn Fn(&Body) -> Vec<Cell>>;

pub struct Search {
    pub cave: Cave,
    pub exit: Cell,
    /// The moves of the head, in the order in which they are tried.
    pub steps: Vec<(i32, i32)>,
    /// Whether the body keeps the head out of a cell.
    pub blocks: fn(&Body, Cell) -> bool,
    /// Two snakes count as the same state if this gives the same cells for them.
    pub state: StateOf,
    pub tests_the_start: bool,
}

impl Search {
    /// The search that the statement asks for.
    pub fn right(cave: &Cave) -> Self {
        Self {
            cave: cave.clone(),
            exit: EXIT,
            steps: Direction::STEPS.into(),
            blocks: |body, cell| body.contains(&cell),
            state: Box::new(Body::to_vec),
            tests_the_start: true,
        }
    }

    /// Gives `None` if there is no route.
    pub fn fewest_moves(&self) -> Result<Option<u32>, TooHeavy> {
        let Cave { board, body, stones } = &self.cave;
        if self.tests_the_start && body[0] == self.exit {
            return Ok(Some(0));
        }
        let stones = HashSet::<&Cell>::from_iter(stones);
        let mut seen = HashSet::from([(self.state)(body)]);
        let mut queue = VecDeque::from([(body.clone(), 0)]);
        while let Some((body, moves)) = queue.pop_front() {
            for head in self.steps.iter().filter_map(|&step| board.offset(body[0], step)) {
                if stones.contains(&head) || (self.blocks)(&body, head) {
                    continue;
                } else if head == self.exit {
                    return Ok(Some(moves + 1));
                }
                let next = [&[head], &body[..body.len() - 1]].concat();
                if seen.insert((self.state)(&next)) {
                    queue.push_back((next, moves + 1));
                }
            }
            if seen.len() > MOST_STATES {
                return Err(TooHeavy);
            }
        }
        Ok(None)
    }
}

/// True if there is a route, and the head is in some cell twice on every shortest one.
pub fn must_revisit(cave: &Cave) -> bool {
    let Ok(Some(moves)) = Search::right(cave).fewest_moves() else { return false };
    // A track is the body from its tail, followed by the cells that the head has entered.
    let mut tracks = vec![Vec::from_iter(cave.body.iter().rev().copied())];
    let length = cave.body.len();
    for _ in 0..MOST_STATES {
        let Some(track) = tracks.pop() else { return true };
        let (route, body) = (&track[length - 1..], &track[track.len() - length..]);
        let head = track[track.len() - 1];
        if head == EXIT {
            return false;
        }
        for next in Direction::STEPS.into_iter().filter_map(|step| cave.board.offset(head, step)) {
            let is_in_time = route.len() as u32 + next.row + next.col - 2 <= moves;
            if is_in_time && ![route, body, &cave.stones].iter().any(|it| it.contains(&next)) {
                tracks.push([&track[..], &[next]].concat());
            }
        }
    }
    false
}
