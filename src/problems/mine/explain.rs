//! The reasons for a verdict, and a winning first click.

use super::regions::Region;
use super::survey::{Content, Survey};
use super::tally::{REGIONS_COUNTED, Tally};
use crate::base::board::Cell;
use crate::problems::report::Report;

const REGION_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn explain(survey: &Survey, tally: &Tally) -> Report {
    let mut report = Report::default();
    let regions = survey.region_count() as usize;
    let legend = if regions <= REGION_LETTERS.len() {
        "* mine, 1-8 number, a letter for each region's blanks"
    } else {
        "* mine, 1-8 number, a letter for each region's blanks, . later regions"
    };
    report.draw(survey.board(), legend, |cell| match survey.content(cell) {
        Content::Mine => '*',
        Content::Number(mines) => char::from(b'0' + mines as u8),
        Content::Blank(region) => letter(region),
    });
    for ((region, border), start) in (0..).zip(tally.border_counts).zip(survey.first_blanks()) {
        report.fact(
            format!("region {}", letter(region)),
            format!("from {start}, border {border}, Grundy {}", tally.grundy(region)),
        );
    }
    if regions > REGIONS_COUNTED {
        report.fact("not listed", format!("{} more", regions - REGIONS_COUNTED));
    }
    report.fact("regions", regions);
    report.fact("isolated", survey.isolated_count());
    report.fact("xor", tally.xor);

    if let Some(Cell { row, col }) = survey.shared().next().map(|number| number.cell) {
        report.fact("shared", format!("{row} {col}"));
        report.fact("note", "this number touches two regions, so the verdict is the original program's and true play may differ");
    } else if let Some(Cell { row, col }) = winning_click(survey, tally) {
        report.fact("click", format!("{row} {col}"));
    }
    report
}

fn letter(region: Region) -> char {
    REGION_LETTERS.get(region as usize).map_or('.', |&letter| letter.into())
}

/// A click that leaves an XOR of 0. Some part has the XOR's top bit set, and the click goes there.
fn winning_click(survey: &Survey, tally: &Tally) -> Option<Cell> {
    let worth = |grundy| (0..survey.region_count()).find(|&region| tally.grundy(region) == grundy);
    let blank_of = |region| survey.first_blanks().nth(region as usize);
    match tally.xor {
        0 => None,
        1 => worth(1).map_or_else(|| survey.first_isolated(), blank_of),
        2 => blank_of(worth(2)?),
        // One number less turns the region's 2 into a 1.
        _ => {
            let regions = [worth(2)?; 2];
            Some(survey.border().find(|number| number.regions == regions)?.cell)
        }
    }
}
