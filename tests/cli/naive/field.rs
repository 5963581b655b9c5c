//! Mine by flood fill, cell by cell and region by region, and by playing the game out.

use std::collections::{BTreeSet, HashMap};

use super::{Cell, Numbers, SIDES, lines_of};
use crate::rng::Rng;

const AROUND: [Cell; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Debug)]
pub struct Field {
    pub rows: i32,
    pub cols: i32,
    pub mines: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Right,
    FourConnected,
    ParityOfClicks,
    SwapsValues,
    ForgetsIsolated,
    RoomForRegions(usize),
    /// Sees at most this many rows and columns.
    RoomForSides(i32),
    /// Clears the mines of earlier cases only before this row and column.
    KeepsOldMinesFrom(i32),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Mine,
    Number,
    Blank,
}

pub struct Census {
    /// Each region's count of border numbers, in row-major order.
    pub borders: Vec<u32>,
    pub most_blanks: u32,
    pub isolated: u32,
    /// In row-major order.
    pub shared: BTreeSet<Cell>,
}

impl Census {
    pub fn xor(&self) -> u32 {
        let regions = self.borders.iter().map(|border| if border % 2 == 0 { 1 } else { 2 });
        regions.chain((0..self.isolated).map(|_| 1)).fold(0, |xor, value| xor ^ value)
    }
}

impl Field {
    pub fn random(rng: &mut Rng, rows: u32, cols: u32) -> Self {
        let per_mille = rng.pick(&[10, 100, 200, 1500]).unwrap();
        let count = rng.below(rows * cols * per_mille / 1000 + 2);
        let mines = (0..count).map(|_| (rng.below(rows) as i32, rng.below(cols) as i32)).collect();
        Self { rows: rows as i32, cols: cols as i32, mines }
    }

    /// One-cell regions as close as they can be, each sharing a number with four others.
    pub fn lattice(rows: i32, cols: i32) -> Self {
        let cells = Self { rows, cols, mines: Vec::new() };
        let mines =
            cells.cells().filter(|(row, col)| matches!((row % 4, col % 4), (0, 2) | (2, 0)));
        Self { rows, cols, mines: mines.collect() }
    }

    /// Every field of up to `most_cells` cells.
    pub fn all_tiny(most_cells: i32) -> Vec<Self> {
        let sizes =
            (1..=most_cells).flat_map(|rows| (1..=most_cells / rows).map(move |cols| (rows, cols)));
        let of_size = |(rows, cols)| {
            let cells: Vec<_> = Self { rows, cols, mines: Vec::new() }.cells().collect();
            super::subsets(&cells).map(|mines| Self { rows, cols, mines }).collect::<Vec<_>>()
        };
        sizes.flat_map(of_size).collect()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)))
    }

    fn index(&self, (row, col): Cell) -> usize {
        (row * self.cols + col) as usize
    }

    fn near(&self, (row, col): Cell, steps: &[Cell]) -> impl Iterator<Item = Cell> {
        let cells = steps.iter().map(move |(down, right)| (row + down, col + right));
        cells.filter(|(row, col)| (0..self.rows).contains(row) && (0..self.cols).contains(col))
    }

    fn kinds(&self) -> Vec<Kind> {
        let mut kinds = vec![Kind::Blank; (self.rows * self.cols) as usize];
        for cell in self.mines.iter().flat_map(|&mine| self.near(mine, &AROUND)) {
            kinds[self.index(cell)] = Kind::Number;
        }
        self.mines.iter().for_each(|&mine| kinds[self.index(mine)] = Kind::Mine);
        kinds
    }

    pub fn census(&self, rule: Rule) -> Census {
        let kinds = self.kinds();
        let steps: &[Cell] = if rule == Rule::FourConnected { &SIDES } else { &AROUND };
        let mut owners = vec![None; kinds.len()];
        let (mut borders, mut shared) = (Vec::new(), BTreeSet::new());
        let mut most_blanks = 0;
        for start in self.cells().filter(|&cell| kinds[self.index(cell)] == Kind::Blank) {
            if owners[self.index(start)].is_some() {
                continue;
            }
            let (region, mut border, mut stack) = (Some(borders.len()), 0, vec![start]);
            owners[self.index(start)] = region;
            let mut blanks = 0;
            while let Some(blank) = stack.pop() {
                blanks += 1;
                for cell in self.near(blank, &AROUND) {
                    let owner = &mut owners[self.index(cell)];
                    let is_step = steps.contains(&(cell.0 - blank.0, cell.1 - blank.1));
                    match (kinds[self.index(cell)], *owner) {
                        (Kind::Blank, None) if is_step => stack.push(cell),
                        (Kind::Number, None) => border += 1,
                        (Kind::Number, other) if other != region => {
                            shared.insert(cell);
                            continue;
                        }
                        _ => continue,
                    }
                    *owner = region;
                }
            }
            borders.push(border);
            most_blanks = most_blanks.max(blanks);
        }
        let unowned = kinds
            .iter()
            .zip(owners)
            .filter(|&(&kind, owner)| kind == Kind::Number && owner.is_none());
        Census { borders, most_blanks, isolated: unowned.count() as u32, shared }
    }

    pub fn first_player_wins(&self, rule: Rule) -> bool {
        let mut census = self.census(rule);
        match rule {
            Rule::ParityOfClicks => census.borders.fill(0),
            Rule::SwapsValues => census.borders.iter_mut().for_each(|border| *border += 1),
            Rule::ForgetsIsolated => census.isolated = 0,
            Rule::RoomForRegions(most) => census.borders.truncate(most),
            _ => {}
        }
        census.xor() != 0
    }

    /// Plays every game out, with no theory. For fields of up to 64 cells, few of them numbers.
    pub fn mover_wins_after(&self, clicks: &[Cell]) -> bool {
        self.grundy_after(clicks) != 0
    }

    pub fn grundy_after(&self, clicks: &[Cell]) -> u32 {
        let kinds = self.kinds();
        let opens: Vec<u64> = self.cells().map(|cell| self.opened_by(cell, &kinds, 0)).collect();
        let safe = (0..kinds.len()).filter(|&index| kinds[index] != Kind::Mine);
        let mut hidden = safe.fold(0, |set, index| set | 1 << index);
        for &click in clicks {
            assert!(
                hidden >> self.index(click) & 1 == 1,
                "{click:?} cannot be clicked in {self:?}"
            );
            hidden &= !opens[self.index(click)];
        }
        grundy(hidden, &opens, &mut HashMap::new())
    }

    fn opened_by(&self, cell: Cell, kinds: &[Kind], opened: u64) -> u64 {
        let with_cell = opened | 1 << self.index(cell);
        if with_cell == opened || kinds[self.index(cell)] != Kind::Blank {
            return with_cell;
        }
        self.near(cell, &AROUND).fold(with_cell, |opened, near| self.opened_by(near, kinds, opened))
    }
}

fn grundy(hidden: u64, opens: &[u64], known: &mut HashMap<u64, u32>) -> u32 {
    if let Some(&value) = known.get(&hidden) {
        return value;
    }
    let clicks = (0..opens.len()).filter(|click| hidden >> click & 1 == 1);
    let options = clicks.map(|click| 1u64 << grundy(hidden & !opens[click], opens, known));
    let value = options.fold(0, |set, option| set | option).trailing_ones();
    known.insert(hidden, value);
    value
}

pub fn input(fields: &[Field]) -> String {
    let case = |Field { rows, cols, mines }: &Field| {
        format!("{rows} {cols} {}\n{}", mines.len(), lines_of(mines))
    };
    format!("{}\n{}", fields.len(), fields.iter().map(case).collect::<String>())
}

pub fn parse(text: &str) -> Vec<Field> {
    let mut numbers = Numbers(text.split_whitespace());
    let count = numbers.next();
    (0..count)
        .map(|_| Field {
            rows: numbers.next(),
            cols: numbers.next(),
            mines: numbers.counted_cells(),
        })
        .collect()
}

pub fn output(fields: &[Field], first_player_wins: impl Fn(&Field) -> bool) -> String {
    let winner = |field| if first_player_wins(field) { "Xiemao" } else { "Fanglaoshi" };
    (1..)
        .zip(fields)
        .map(|(number, field)| format!("Case #{number}: {}\n", winner(field)))
        .collect()
}

/// What a solution that follows `rule` prints.
pub fn output_by(fields: &[Field], rule: Rule) -> String {
    let (mut fields, mut old_mines) = (fields.to_vec(), Vec::new());
    for field in &mut fields {
        match rule {
            Rule::RoomForSides(most) => {
                (field.rows, field.cols) = (field.rows.min(most), field.cols.min(most));
            }
            Rule::KeepsOldMinesFrom(line) => {
                old_mines.extend(field.mines.iter().filter(|(row, col)| *row.max(col) >= line));
                field.mines.extend(&old_mines);
            }
            _ => {}
        }
        field.mines.retain(|&(row, col)| row < field.rows && col < field.cols);
    }
    output(&fields, |field| field.first_player_wins(rule))
}
