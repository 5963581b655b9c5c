//! The seeded inputs that the benchmark times.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::process::Command;

use crate::GRIDJUDGE;
use crate::naive::{cave, warren::warren};
use crate::rng::Rng;

pub struct Workload {
    /// Starts with the subcommand.
    pub name: &'static str,
    pub make: fn(seed: u64) -> Vec<u8>,
}

impl Workload {
    pub fn problem(&self) -> &'static str {
        self.name.split('-').next().unwrap_or(self.name)
    }

    /// With a flag the output is not the judge's, so no other solver is raced.
    pub fn flags(&self) -> &'static [&'static str] {
        if self.name.ends_with("-exact") { &["--exact"] } else { &[] }
    }
}

pub const WORKLOADS: [Workload; 9] = [
    Workload { name: "holedox-judge", make: |seed| caves(seed, 100) },
    Workload { name: "holedox-batch", make: |seed| caves(seed, 20_000) },
    Workload { name: "holedox-warren", make: |seed| warrens(seed, 500) },
    Workload { name: "holedox-worst", make: |_| hardest_caves(500) },
    Workload { name: "mine-sparse", make: |seed| full_fields(seed, 50, 0..=1000) },
    Workload { name: "mine-mixed", make: |seed| full_fields(seed, 30, 30_000..=120_000) },
    Workload { name: "mine-dense", make: |seed| full_fields(seed, 6, 500_000..=1_000_000) },
    Workload { name: "mine-classic", make: |seed| game_fields(seed, 10_000) },
    Workload { name: "mine-classic-exact", make: |seed| game_fields(seed, 10_000) },
];

fn caves(seed: u64, count: u32) -> Vec<u8> {
    let args = format!("holedox --generate max --seed {seed} --cases {count}");
    let output = Command::new(GRIDJUDGE).args(args.split(' ')).output().expect("gridjudge runs");
    assert!(output.status.success(), "gridjudge {args} failed");
    output.stdout
}

/// A third have no way out. The rest have lost a few stones, which may leave a place to turn.
fn warrens(seed: u64, count: usize) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let cave = |turn: usize| {
        let room = [(3, 3), (2, 4), (4, 2)][rng.below(3) as usize];
        let mut cave = warren(rng, 20, 8, room);
        rng.shuffle(&mut cave.stones);
        cave.stones.drain(..turn % 3);
        cave
    };
    cave::input(&Vec::from_iter((0..count).map(cave))).into_bytes()
}

fn hardest_caves(count: usize) -> Vec<u8> {
    let sample = include_str!("../../samples/holedox/most-states.in");
    cave::input(&vec![cave::parse(sample).remove(0); count]).into_bytes()
}

fn full_fields(seed: u64, count: u32, mines: RangeInclusive<u32>) -> Vec<u8> {
    fields(seed, count, |rng| [1000, 1000, rng.within(mines.clone())])
}

fn game_fields(seed: u64, count: u32) -> Vec<u8> {
    const LEVELS: [[u32; 3]; 3] = [[8, 8, 10], [16, 16, 40], [16, 30, 99]];
    fields(seed, count, |rng| LEVELS[rng.below(3) as usize])
}

/// Mines at distinct random cells, in random order. `header` gives rows, columns and mines.
fn fields(seed: u64, count: u32, header: impl Fn(&mut Rng) -> [u32; 3]) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let [rows, cols, mines] = header(rng);
        let mut cells: Vec<u32> = (0..rows * cols).collect();
        rng.shuffle(&mut cells);
        _ = writeln!(text, "{rows} {cols} {mines}");
        for cell in &cells[..mines as usize] {
            _ = writeln!(text, "{} {}", cell / cols, cell % cols);
        }
    }
    text.into_bytes()
}
