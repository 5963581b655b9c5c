//! Draws the cave with a shortest route, or gives the reason why there is no route.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::search::Outcome;
use crate::problems::holedox::cave::{Direction, PackedCave, Position};
use crate::problems::report::Report;

pub fn explain(cave: &PackedCave, outcome: Outcome, route: &[Direction]) -> Report {
    let mut report = Report::default();
    // This set is built only if the cave is drawn. A large cave can have a very long route.
    let visited = LazyCell::new(|| {
        let step = |head: &mut Position, &direction| {
            *head = head.step(direction);
            Some(*head)
        };
        route.iter().scan(cave.body[0], step).collect::<HashSet<_>>()
    });

    let legend = "H head, o body, T tail, # stone, E exit (top left), * route, . free";
    report.draw(cave.board, legend, |cell| {
        let position = Position::of(cell);
        match cave.body.iter().position(|&segment| segment == position) {
            Some(0) => 'H',
            Some(index) if index + 1 == cave.body.len() => 'T',
            Some(_) => 'o',
            None if cave.stones.contains(cell) => '#',
            None if position == Position::EXIT => 'E',
            None if visited.contains(&position) => '*',
            None => '.',
        }
    });
    match cave.body.iter().position(|&segment| segment == Position::EXIT) {
        Some(0) => report.fact("exit", "the head starts on the exit"),
        Some(_) => {
            report.fact("exit", "the body lies on the exit, so the head cannot enter it yet")
        }
        None => {}
    }
    match outcome {
        Outcome::Escapes(_) => {
            report.fact("moves", String::from_iter(route.iter().map(|step| step.letter())))
        }
        Outcome::WalledOff => report.fact("reason", "stones wall off the exit"),
        Outcome::Trapped => report.fact("reason", "the snake's own body traps it"),
    }
    report
}
