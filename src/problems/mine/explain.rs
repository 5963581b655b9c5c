//! The reasons for a verdict, and a winning first click.

use super::survey::{Content, Survey};
use crate::base::board::Cell;
use crate::problems::report::Report;

const REGIONS_LISTED: usize = 20;
const REGION_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn explain(survey: &Survey) -> Report {
    let mut report = Report::default();
    let legend = if survey.regions.len() <= REGION_LETTERS.len() {
        "* mine, 1-8 number, a letter for each region's blanks"
    } else {
        "* mine, 1-8 number, a letter for each region's blanks, . later regions"
    };
    report.draw(survey.board(), legend, |cell| match survey.content(cell) {
        Content::Mine => '*',
        Content::Number(mines) => char::from(b'0' + mines as u8),
        Content::Blank(region) => letter(region),
    });
    for (index, region) in survey.regions.iter().enumerate().take(REGIONS_LISTED) {
        let (start, border, grundy) = (region.first_blank, region.border_count, region.grundy());
        report.fact(
            format!("region {}", letter(index)),
            format!("from {start}, border {border}, Grundy {grundy}"),
        );
    }
    if survey.regions.len() > REGIONS_LISTED {
        report.fact("not listed", format!("{} more", survey.regions.len() - REGIONS_LISTED));
    }
    report.fact("regions", survey.regions.len());
    report.fact("isolated", survey.isolated_count);
    report.fact("xor", survey.xor());

    if let Some(Cell { row, col }) = survey.shared.first() {
        report.fact("shared", format!("{row} {col}"));
        report.fact("note", "this number touches two regions, so the verdict is the original program's and true play may differ");
    } else if let Some(Cell { row, col }) = winning_click(survey) {
        report.fact("click", format!("{row} {col}"));
    }
    report
}

fn letter(region: usize) -> char {
    REGION_LETTERS.get(region).map_or('.', |&letter| letter.into())
}

/// A click that leaves an XOR of 0. Some part has the XOR's top bit set, and the click goes there.
fn winning_click(survey: &Survey) -> Option<Cell> {
    let region_worth = |grundy| survey.regions.iter().find(|region| region.grundy() == grundy);
    match survey.xor() {
        0 => None,
        1 => region_worth(1).map(|region| region.first_blank).or(survey.first_isolated),
        2 => region_worth(2).map(|region| region.first_blank),
        // One number less turns the region's 2 into a 1.
        _ => region_worth(2)?.border_number,
    }
}
