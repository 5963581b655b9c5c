//! A board region by region, for explaining, validating and generating.

use super::bitboard::BitBoard;
use super::regions::Regions;
use crate::base::board::{Board, Cell};

const AROUND: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub struct Region {
    pub first_blank: Cell,
    pub border_count: u32,
    /// Any one of the border's numbers.
    pub border_number: Option<Cell>,
}

impl Region {
    pub fn grundy(&self) -> u64 {
        1 + u64::from(self.border_count % 2)
    }
}

pub enum Content {
    Mine,
    Number(usize),
    /// A blank, with the index of its region.
    Blank(usize),
}

pub struct Survey<'a> {
    mines: &'a BitBoard,
    blanks: &'a BitBoard,
    fill: &'a Regions,
    /// The index in `regions` for each root piece.
    indices: Vec<Option<u32>>,
    /// In row-major order of their first blanks. A shared number counts for the first it touches.
    pub regions: Vec<Region>,
    pub isolated_count: u64,
    pub first_isolated: Option<Cell>,
    /// The numbers that touch two regions, in row-major order.
    pub shared: Vec<Cell>,
}

impl<'a> Survey<'a> {
    pub fn new(
        mines: &'a BitBoard,
        blanks: &'a BitBoard,
        opened: &BitBoard,
        fill: &'a mut Regions,
    ) -> Self {
        let board = mines.board();
        fill.fill(blanks);
        fill.flatten();
        let mut survey = Self {
            mines,
            blanks,
            indices: vec![None; fill.piece_bound()],
            fill,
            regions: Vec::new(),
            isolated_count: u64::from(board.rows * board.cols) - mines.count() - opened.count(),
            first_isolated: mines
                .cells_where(|row, index| !(mines.row(row)[index] | opened.row(row)[index]))
                .next(),
            shared: Vec::new(),
        };
        let run_starts =
            |row, index: usize| blanks.row(row)[index] & !(blanks.row(row)[index] << 1);
        blanks.cells_where(run_starts).for_each(|blank| survey.meet_blank(blank));
        let border = |row, index: usize| opened.row(row)[index] & !blanks.row(row)[index];
        opened.cells_where(border).for_each(|number| survey.meet_border_number(number));
        survey
    }

    pub fn board(&self) -> Board {
        self.mines.board()
    }

    pub fn xor(&self) -> u64 {
        self.regions.iter().fold(self.isolated_count % 2, |xor, region| xor ^ region.grundy())
    }

    pub fn content(&self, cell: Cell) -> Content {
        if self.mines.contains(cell) {
            return Content::Mine;
        }
        let mines_around = || self.around(cell).filter(|&near| self.mines.contains(near)).count();
        self.region_at(cell).map_or_else(|| Content::Number(mines_around()), Content::Blank)
    }

    fn meet_blank(&mut self, blank: Cell) {
        self.indices[self.fill.root_at(blank) as usize].get_or_insert_with(|| {
            self.regions.push(Region { first_blank: blank, border_count: 0, border_number: None });
            self.regions.len() as u32 - 1
        });
    }

    fn meet_border_number(&mut self, number: Cell) {
        let touched = self.around(number).filter_map(|near| self.region_at(near));
        let (first, last) = touched
            .fold((usize::MAX, 0), |(first, last), index| (first.min(index), last.max(index)));
        let owner = &mut self.regions[first];
        owner.border_count += 1;
        owner.border_number.get_or_insert(number);
        if first != last {
            self.shared.push(number);
        }
    }

    fn region_at(&self, cell: Cell) -> Option<usize> {
        let root = self.blanks.contains(cell).then(|| self.fill.root_at(cell))?;
        self.indices[root as usize].map(|index| index as usize)
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board = self.board();
        AROUND.into_iter().filter_map(move |step| board.offset(cell, step))
    }
}
