//! A plain flood fill whose rules can be changed one at a time.

use std::collections::{HashMap, HashSet};

use crate::base::board::{CORNERS, Cell, SIDES};
use crate::problems::mine::field::Minefield;
use crate::problems::mine::solver::Winner;

/// A larger board is left out, so that a report does not have to wait for it.
const MOST_CELLS: u32 = 2000;

/// How often a number is counted when several blanks touch it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Once,
    ForEachRegion,
    ForEachBlank,
}

/// When a number that no region has reached is counted as isolated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isolated {
    AfterAllRegions,
    /// When the scan for regions passes it. A later region may still count it too.
    InTheScan {
        marks_it: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Region {
    pub blanks: u32,
    pub border: u32,
}

pub struct Census {
    pub regions: Vec<Region>,
    pub isolated: u32,
    pub mines: u32,
}

pub struct Game {
    pub field: Minefield,
    /// The steps from a mine to the cells that it makes numbers.
    pub to_numbers: Vec<(i32, i32)>,
    /// The steps from a blank to the other blanks of its region.
    pub to_blanks: Vec<(i32, i32)>,
    /// The steps from a blank to the numbers of its region's border.
    pub to_border: Vec<(i32, i32)>,
    pub counted: Counted,
    pub isolated: Isolated,
    /// This matters only if a mine can be next to a blank, which the statement rules out.
    pub fills_mines: bool,
    pub region_value: fn(Region) -> u32,
    /// The value of all the cells that belong to no region.
    pub rest_value: fn(&Census) -> u32,
    pub combine: fn(u32, u32) -> u32,
    pub first_player_wins: fn(u32) -> bool,
}

impl Game {
    /// The game that the statement describes. Gives `None` for a board that is too large.
    pub fn right(field: &Minefield) -> Option<Self> {
        let around = [SIDES, CORNERS].concat();
        (field.board.area() <= MOST_CELLS).then(|| Self {
            field: field.clone(),
            to_numbers: around.clone(),
            to_blanks: around.clone(),
            to_border: around,
            counted: Counted::Once,
            isolated: Isolated::AfterAllRegions,
            fills_mines: false,
            region_value: |region| region.border % 2 + 1,
            rest_value: |census| census.isolated % 2,
            combine: |one, other| one ^ other,
            first_player_wins: |total| total != 0,
        })
    }

    pub fn winner(&self) -> Winner {
        let census = self.census();
        let values = census.regions.iter().copied().map(self.region_value);
        let total = values.fold((self.rest_value)(&census), self.combine);
        if (self.first_player_wins)(total) { Winner::First } else { Winner::Second }
    }

    pub fn census(&self) -> Census {
        let board = self.field.board;
        let near = |cell, steps: &[_]| {
            Vec::from_iter(steps.iter().filter_map(|&step| board.offset(cell, step)))
        };
        let mines = HashSet::<Cell>::from_iter(self.field.mines.iter().copied());
        // Each number, with the latest region that has counted it.
        let numbers = mines.iter().flat_map(|&mine| near(mine, &self.to_numbers));
        let mut numbers: HashMap<Cell, Option<usize>> =
            numbers.filter(|cell| !mines.contains(cell)).map(|cell| (cell, None)).collect();
        let mut hidden_blanks: HashSet<Cell> = board
            .cells()
            .filter(|cell| {
                (self.fills_mines || !mines.contains(cell)) && !numbers.contains_key(cell)
            })
            .collect();

        let (mut regions, mut isolated) = (Vec::new(), 0);
        for start in board.cells().filter(|cell| !mines.contains(cell)) {
            if let (Isolated::InTheScan { marks_it }, Some(owner @ None)) =
                (self.isolated, numbers.get_mut(&start))
            {
                isolated += 1;
                *owner = marks_it.then_some(usize::MAX);
            }
            let mut waiting = Vec::from_iter(hidden_blanks.take(&start));
            let mut region = Region { blanks: 0, border: 0 };
            while let Some(blank) = waiting.pop() {
                region.blanks += 1;
                waiting.extend(
                    near(blank, &self.to_blanks).iter().filter_map(|it| hidden_blanks.take(it)),
                );
                for cell in near(blank, &self.to_border) {
                    let Some(owner) = numbers.get_mut(&cell) else { continue };
                    region.border +=
                        u32::from(match (self.counted, owner.replace(regions.len())) {
                            (Counted::Once, earlier) => earlier.is_none(),
                            (Counted::ForEachRegion, earlier) => earlier != Some(regions.len()),
                            (Counted::ForEachBlank, _) => true,
                        });
                }
            }
            regions.extend((region.blanks > 0).then_some(region));
        }
        if self.isolated == Isolated::AfterAllRegions {
            isolated = numbers.values().filter(|owner| owner.is_none()).count() as u32;
        }
        Census { regions, isolated, mines: mines.len() as u32 }
    }
}
