//! Slow, obvious solvers that share no logic with the real ones, and the usual wrong ones.

pub mod cave;
pub mod field;
pub mod warren;

pub type Cell = (i32, i32);

pub const SIDES: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn lines_of(cells: &[Cell]) -> String {
    cells.iter().map(|(row, col)| format!("{row} {col}\n")).collect()
}

/// The numbers of a clean judge file.
struct Numbers<'a>(std::str::SplitWhitespace<'a>);

impl Numbers<'_> {
    fn next(&mut self) -> i32 {
        self.0.next().map_or(0, |word| word.parse().unwrap())
    }

    fn cells(&mut self, count: i32) -> Vec<Cell> {
        (0..count).map(|_| (self.next(), self.next())).collect()
    }

    fn counted_cells(&mut self) -> Vec<Cell> {
        let count = self.next();
        self.cells(count)
    }
}

/// Every subset of `cells`.
pub fn subsets(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let subset = |mask: u32| (0..cells.len()).filter(move |bit| mask >> bit & 1 == 1);
    (0..1 << cells.len()).map(move |mask| subset(mask).map(|index| cells[index]).collect())
}
