//! The holedox solver against the naive one.

use crate::naive::cave::{Cave, Rule, input, output, parse};
use crate::naive::subsets;
use crate::naive::warren::{halls, warren};
use crate::rng::Rng;
use crate::support::{Run, assert_same_answers, run, sample};

#[track_caller]
fn assert_agrees(caves: &[Cave]) {
    assert_same_answers(&run("holedox", input(caves)).clean(), &output(caves, Rule::Right), caves);
}

fn random_caves(count: usize, mut shape: impl FnMut(&mut Rng) -> [u32; 3]) -> Vec<Cave> {
    let rng = &mut Rng::new(count as u64);
    let cave = |_| {
        let [rows, cols, length] = shape(rng);
        Cave::random(rng, rows, cols, length)
    };
    (0..count).map(cave).collect()
}

#[test]
fn every_snake_among_every_set_of_stones_on_tiny_boards() {
    for (rows, cols) in [(1, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let empty = Cave::empty(rows, cols);
        let cells = empty.cells();
        let mut snakes: Vec<_> = cells.iter().map(|&head| vec![head]).collect();
        let mut caves = Vec::new();
        while let Some(body) = snakes.pop() {
            let cave = Cave { body, ..empty.clone() };
            snakes.extend(
                cave.ways_to_grow().into_iter().map(|tail| [&cave.body[..], &[tail]].concat()),
            );
            caves.extend(subsets(&cells).map(|stones| Cave { stones, ..cave.clone() }));
        }
        assert_agrees(&caves);
    }
}

#[test]
fn random_small_caves() {
    assert_agrees(&random_caves(8000, |rng| {
        [rng.within(1..=7), rng.within(1..=7), rng.within(1..=8)]
    }));
}

#[test]
fn random_caves_of_the_judges_size() {
    assert_agrees(&random_caves(30, |_| [20, 20, 8]));
}

#[test]
#[ignore = "slow"]
fn the_hardest_caves_with_a_few_stones_moved_and_every_length() {
    let rng = &mut Rng::new(1);
    let hardest = ["most-states", "most-whole-snakes"].map(|name| {
        let [input, _] = sample(&format!("holedox/{name}"));
        parse(&input).remove(0)
    });
    let mutant = |turn: usize| {
        let mut cave = hardest[turn % 2].clone();
        cave.body.truncate(rng.within(1..=12) as usize);
        rng.shuffle(&mut cave.stones);
        cave.stones.drain(..turn % 3);
        cave.stones.extend(rng.pick(&cave.cells()));
        cave
    };
    assert_agrees(&Vec::from_iter((0..200).map(mutant)));
}

#[test]
fn random_caves_past_the_judges_size() {
    assert_agrees(&random_caves(600, |rng| {
        let long =
            rng.pick(&[21, 22, 23, 24, 29, 30, 31, 32, 33, 63, 64, 65, 127, 128, 129]).unwrap();
        let mut sides = [long, rng.within(1..=32)];
        rng.shuffle(&mut sides);
        [sides[0], sides[1], rng.within(1..=4)]
    }));
}

#[test]
fn random_long_snakes() {
    assert_agrees(&random_caves(500, |rng| {
        [rng.within(2..=5), rng.within(4..=6), rng.within(9..=20)]
    }));
}

#[test]
fn the_largest_cave_with_the_longest_snake() {
    // The head faces away from the exit, so it steps aside first, which costs nothing.
    let body = (981..=1000).rev().map(|col| (1000, col)).collect();
    let open = Cave { body, ..Cave::empty(1000, 1000) };
    let walled = Cave { stones: vec![(1, 2), (2, 1)], ..open.clone() };
    let answers = run("holedox", input(&[open.clone(), walled, open])).clean();
    assert_eq!(answers, "Case 1: 1998\nCase 2: -1\nCase 3: 1998\n");
}

#[test]
fn warrens_with_and_without_a_place_to_turn() {
    let rng = &mut Rng::new(1);
    let cave = |turn: usize| {
        let (length, room) =
            [(4, (2, 2)), (6, (2, 3)), (8, (3, 3)), (9, (4, 2)), (12, (3, 4))][turn % 5];
        let mut cave = warren(rng, [14, 16, 24][turn % 3], length, room);
        rng.shuffle(&mut cave.stones);
        cave.stones.drain(..turn % 4);
        cave
    };
    assert_agrees(&Vec::from_iter((0..240).map(cave)));
}

#[test]
fn huge_warrens_are_answered_and_their_routes_are_legal() {
    let rng = &mut Rng::new(1);
    for (side, length, room) in
        [(24, 20, (4, 5)), (40, 20, (4, 5)), (316, 12, (3, 4)), (1000, 8, (3, 3))]
    {
        let mut cave = warren(rng, side, length, room);
        assert_eq!(run("holedox", input(&[cave.clone()])).clean(), "Case 1: -1\n");
        // A gap in the last wall makes a hall or a ring of rooms.
        let wall = (side - 4) / (room.1 + 1) * (room.1 + 1);
        cave.stones.retain(|&(row, col)| col != wall || row < side - 9);
        let text = run("holedox --explain", input(&[cave.clone()])).clean();
        let route = text.split_once("moves: ").unwrap().1.trim_end();
        assert!(cave.is_way_out(route) && text.starts_with(&format!("Case 1: {}\n", route.len())));
    }
}

#[test]
#[ignore = "slow"]
fn a_case_just_within_the_state_limit_is_answered_and_one_past_it_refused() {
    // Three halls take over 8 million states. The way is 90 moves in, 22 round and 109 out.
    let line = input(&[halls(3)]).lines().count();
    let message = format!(
        "gridjudge: <stdin>:{line}: case 2: the search would need more than 10 million states, which is gridjudge's limit\n"
    );
    assert_eq!(
        run("holedox", input(&[halls(3), halls(4)])),
        Run::new(2, "Case 1: 221\n", &message)
    );
}
