//! Reads the start of an input again, by lines, to find the line that was mistyped.
//!
//! The reader ignores line ends. So after a wrong count it gives the later numbers the wrong
//! meaning, and they may still make sense. The lines show the mistake:
//!
//! ```text
//! 3 3 2     the count says that 2 cells follow
//! 3 1
//! 2 1
//! 2 2       but 3 lines of cells come before the next line with an odd number of values
//! 1
//! ```
//!
//! A legal input may have its line ends anywhere, so the lines alone prove nothing. If an input can
//! be read, we say that a count is probably wrong only when all of these are true:
//!
//! - The whole input fits in a [`Start`], which is 16 KiB.
//! - Exactly one count differs from the number of lines in its list.
//! - With that count corrected, the input can be read, and every line has as many numbers as the
//!   statement requires.
//! - Correcting the count does not turn a legal input into an illegal one.
//!
//! If the input is already known to be faulty, less is needed. We name the one wrong count if there
//! is one, and otherwise the first line that does not have the statement's number of values.

use super::Problem;
use super::frame::Frame;
use super::groups::{GroupReader, NumberGroup, Role};
use super::judge_file::{self, Start};
use crate::base::text::counted;
use crate::input::{self, Diagnostic, Line, ListKind};

/// A count, with the lines of cells that follow it.
struct List<'a> {
    kind: &'static ListKind,
    case: u64,
    count_line: &'a Line,
    cell_lines: &'a [Line],
    next_line: Option<&'a Line>,
}

/// The count that is probably wrong, in an input that can be read as it is. Such an input may be
/// legal, so all of it must have the statement's number of values on every line, and the mended
/// count must not make it illegal.
pub fn wrong_count<P: Problem>(start: Start) -> Option<Diagnostic> {
    if start.is_cut {
        return None;
    }
    let lines = data_lines::<P>(start);
    let (finding, mended) = only_wrong_count::<P>(&lines, false)?;
    let is_plain = lines.iter().all(|line| line.values.len() <= 3);
    let is_made_worse = has_legal_text::<P>(start.bytes) && !has_legal_text::<P>(&mended);
    (is_plain && !is_made_worse).then_some(finding)
}

fn has_legal_text<P: Problem>(text: &[u8]) -> bool {
    let (diagnostics, refusal) = judge_file::text_faults::<P>(text);
    refusal.is_none() && diagnostics.fault_count == 0
}

/// Names the line that has probably led to a `fault`, in an input that is known to be faulty.
pub fn cause<P: Problem>(start: Start, fault: &Diagnostic) -> Option<String> {
    let lines = data_lines::<P>(start);
    let is_in_start = !start.is_cut || fault.line <= lines.last().map(|line| line.number);
    let wrong_count = only_wrong_count::<P>(&lines, start.is_cut).filter(|_| is_in_start);
    wrong_count
        .map(|(finding, _)| finding.text)
        .or_else(|| odd_line::<P>(start, &lines, fault.line?))
}

/// The lines up to the terminator, or up to the first text that is not a number.
fn data_lines<P: Problem>(start: Start) -> Vec<Line> {
    let mut lines = Vec::from_iter(input::lines(start.bytes));
    // The cut may be in the middle of the last line.
    lines.pop_if(|_| start.is_cut);
    let last = lines.iter().position(|line| line.has_other_text || is_terminator::<P>(line));
    lines.truncate(last.map_or(lines.len(), |index| index + 1));
    lines
}

fn is_terminator<P: Problem>(line: &Line) -> bool {
    P::FRAME.terminator().is_some() && line.values == [0; 3]
}

/// Leaves out the line with the number of cases.
fn lines_of_cases<P: Problem>(lines: &[Line]) -> Option<&[Line]> {
    match P::FRAME {
        Frame::Counted { .. } => {
            lines.first().filter(|it| it.values.len() == 1).map(|_| &lines[1..])
        }
        Frame::Terminated { .. } => Some(lines),
    }
}

/// A line with a count has an odd number of values, and a line of cells has an even number. Gives
/// `None` if a count is not where the statement puts it.
fn lists<P: Problem>(lines: &[Line]) -> Option<Vec<List<'_>>> {
    let (mut rest, mut lists) = (lines_of_cases::<P>(lines)?, Vec::new());
    while let [count_line, after @ ..] = rest {
        let (case, place) = (lists.len() / P::LISTS.len() + 1, lists.len() % P::LISTS.len());
        let kind = &P::LISTS[place];
        if count_line.values.len() != kind.values_on_count_line {
            return None;
        } else if is_terminator::<P>(count_line) {
            break;
        }
        let cell_lines;
        (cell_lines, rest) =
            after.split_at(after.iter().take_while(|line| line.values.len() % 2 == 0).count());
        lists.push(List {
            kind,
            case: case as u64,
            count_line,
            cell_lines,
            next_line: rest.first(),
        });
    }
    Some(lists)
}

/// Also gives the mended input.
fn only_wrong_count<P: Problem>(lines: &[Line], is_cut: bool) -> Option<(Diagnostic, Vec<u8>)> {
    let mut lists = lists::<P>(lines)?;
    lists.pop_if(|list| is_cut && list.next_line.is_none());
    let mut wrong = lists.iter().filter(|list| list.cells() != list.count());
    let (list, None) = (wrong.next()?, wrong.next()) else { return None };
    let mended = mended(lines, list);
    let cases = judge_file::count_cases::<P>(Start { bytes: &mended, is_cut }).ok()?;
    let is_read_to_end = is_cut || lists.last().is_some_and(|last| last.case == cases);
    is_read_to_end.then_some((list.describe()?, mended))
}

/// The text of the `lines`, with the count of one `list` changed to the number of its cells.
fn mended(lines: &[Line], list: &List) -> Vec<u8> {
    let mut text = Vec::new();
    for mut line in lines.iter().cloned() {
        if line.number == list.count_line.number {
            line.values[list.kind.values_on_count_line - 1] = list.cells();
        }
        line.write(&mut text);
    }
    text
}

impl List<'_> {
    fn count(&self) -> u64 {
        self.count_line.values[self.kind.values_on_count_line - 1]
    }

    fn cells(&self) -> u64 {
        self.cell_lines.iter().map(cells_on).sum()
    }

    /// Gives `None` for a short list at the end of the input, because the input may be cut off.
    fn describe(&self) -> Option<Diagnostic> {
        let (ListKind { count_name, noun, .. }, count) = (self.kind, self.count());
        let mut so_far = 0;
        let first_not_counted = self.cell_lines.iter().find(|line| {
            so_far += cells_on(line);
            so_far > count
        });
        let (line, finding) = match first_not_counted {
            Some(line) => (line, format!("line {} has a {noun} that is not counted", line.number)),
            None => (self.next_line?, in_place_of(Role::Cell(self.kind), self.next_line?)),
        };
        let text = format!(
            "{finding}; {count_name} on line {} is probably wrong: it is {count}, but the list has {}",
            self.count_line.number,
            counted(self.cells(), noun)
        );
        Some(Diagnostic { line: Some(line.number), case: Some(self.case), text, hint: None })
    }
}

fn cells_on(line: &Line) -> u64 {
    line.values.len() as u64 / 2
}

fn in_place_of(role: Role, line: &Line) -> String {
    let values = counted(line.values.len() as u64, "value");
    format!("line {} has {values} where {role} should be", line.number)
}

/// Trusts the counts, and names the first line up to the `last_line` that does not have the
/// statement's number of values. A file that has another layout on purpose gets no hint.
fn odd_line<P: Problem>(start: Start, lines: &[Line], last_line: u64) -> Option<String> {
    let line_of = |group: &NumberGroup| {
        lines.binary_search_by_key(&group.first_line, |line| line.number).ok().map(|at| &lines[at])
    };
    let is_odd =
        |it: &NumberGroup| line_of(it).is_none_or(|line| line.values.len() != it.role.size());
    let group = GroupReader::new(start.bytes).find::<P>(is_odd)?;
    let line = line_of(&group)?;
    let has_joined_lines = lines.len() == 1 || line.values.len() > 3.max(group.role.size() + 1);
    let has_one_value_a_line = lines.iter().all(|line| line.values.len() <= 1);
    if line.number > last_line || line.has_other_text || has_joined_lines || has_one_value_a_line {
        return None;
    }
    Some(format!("{}; check that line first", in_place_of(group.role, line)))
}

#[test]
fn the_line_of_a_stray_or_lost_number_is_named_in_95_of_100_small_files() {
    use super::slips::{Slip, small_file};

    fn assert_named<P: Problem>(slip: Slip) {
        let (rng, mut files, mut named) = (&mut crate::base::rng::Rng::new(1), 0, 0);
        for _ in 0..500 {
            let Some((text, line)) = slip.make::<P>(&small_file::<P>(rng), rng) else { continue };
            let (mut diagnostics, refusal) = judge_file::text_faults::<P>(text.as_bytes());
            let unread_numbers = diagnostics.faults.pop_if(|last| last.hint.is_some());
            let fault = refusal.map(|refusal| *refusal.0).or(unread_numbers);
            let hint = fault.and_then(|fault| cause::<P>(Start::of(text.as_bytes()), &fault));
            files += 1;
            named += u32::from(hint.is_some_and(|it| it.starts_with(&format!("line {line} "))));
        }
        assert!(files > 400 && 100 * named >= 95 * files, "{slip:?}: {named} of {files}");
    }
    for slip in [Slip::StrayNumber, Slip::LostNumber, Slip::ForgottenCount] {
        assert_named::<super::holedox::Holedox>(slip);
        assert_named::<super::mine::Mine>(slip);
    }
}

/// Rarely, a file with a moved line end has the same bytes as a file with a wrong count.
#[test]
fn a_legal_input_with_one_moved_line_end_is_almost_never_doubted() {
    fn doubted<P: Problem>() -> usize {
        let rng = &mut crate::base::rng::Rng::new(1);
        let is_doubted = |&turn: &u64| {
            let cases =
                [turn, turn + 1, turn + 2].map(|it| P::GENERATE(super::Scale::Small, it, rng));
            let mut text = judge_file::write::<P>(&cases);
            let gaps = Vec::from_iter((0..text.len() - 1).filter(|&at| !text[at].is_ascii_digit()));
            let neighbours = gaps.windows(2).filter(|pair| text[pair[0]] != text[pair[1]]);
            let pair = rng.pick(&Vec::from_iter(neighbours)).unwrap();
            text.swap(pair[0], pair[1]);
            wrong_count::<P>(Start::of(&text)).is_some()
        };
        (0..1000).filter(is_doubted).count()
    }
    let counts = [doubted::<super::holedox::Holedox>(), doubted::<super::mine::Mine>()];
    assert!(counts.iter().all(|&count| count <= 2), "{counts:?}");
}
