//! Everything that the report of a failure says, as values.

use std::time::Duration;

use super::history::History;
use super::log::{InCommon, Log, Sameness, Tally};
use super::trials::Trials;
use super::{Clue, Findings};
use crate::commands::tester::running::{TestResult, Way};
use crate::input::{Diagnostic, Strictness};
use crate::problems::{Case, Problem, judge_file};

/// A longer explanation is left out, because nobody checks such a large board by hand.
const EXPLANATION_LINES: usize = 24;

pub struct Diagnosis {
    /// The failure on the smallest input that fails reliably.
    pub shown: TestResult,
    pub clue: Option<Clue>,
    /// The number of cases that were answered before the run was cut off, if the output shows it.
    pub answered: Option<u64>,
    /// The number of the case whose board matters, and what `--explain` says about it.
    pub explained: Option<(u64, String)>,
    pub caveats: Vec<Caveat>,
    /// All the runs of the input that is shown.
    pub tally: Tally,
    /// The number of cases in the first failing input, if it was shrunk.
    pub shrunk_from: Option<u64>,
    /// The time since the first failure.
    pub time: Duration,
}

/// A reason why the input that is shown may be larger or less certain than the user expects.
pub enum Caveat {
    IllegalInput(Diagnostic),
    Interrupted,
    OtherFailureInUsualLayout,
    OutOfTime,
    SlowOnce,
    SmallerIsUnsteady,
    /// After a time-out, the smallest input finished in this time.
    SmallerFinishes(Duration),
}

impl Diagnosis {
    pub(super) fn of<P: Problem>(
        history: History,
        mut findings: Findings<P>,
        trials: &Trials,
    ) -> Self {
        let shrunk_from = (history.steps() > 0).then(|| history.first().test.cases);
        let (shown, caveats) = (history.into_smallest(), std::mem::take(&mut findings.caveats));
        let cases = judge_file::read::<P>(&shown.test.input).unwrap_or_default();
        let board =
            cases.iter().map(Case::board).max_by_key(|board| board.area()).unwrap_or_default();
        let clue = Clue::of(&shown, board, findings, &trials.log);

        let was_cut_off =
            matches!(shown.way(), Way::Crash { .. } | Way::TimeLimit | Way::MemoryLimit);
        let answered =
            Some(shown.answered()).filter(|&it| was_cut_off && it > 0 && !shown.has_all_answers());
        let case_at_fault = shown.first_wrong().or((cases.len() == 1).then_some(1));
        let board_matters = clue.as_ref().is_some_and(|clue| board_matters(clue, &trials.log));
        let explained = case_at_fault
            .filter(|_| board_matters)
            .and_then(|number| Some((number, explain::<P>(&shown, number)?)));
        let (tally, time) = (trials.log.tally(&shown), trials.elapsed());
        Self { shown, clue, answered, explained, caveats, tally, shrunk_from, time }
    }

    /// This is false if the solution never printed anything, whatever its input was.
    pub fn input_matters(&self) -> bool {
        !matches!(self.clue, Some(Clue::AnyInput(Sameness { in_common: InCommon::NoOutput, .. })))
    }
}

/// Under any other clue, a board would point the user away from the mistake.
fn board_matters(clue: &Clue, log: &Log) -> bool {
    use Clue::*;
    match clue {
        WrongRules(_) | WrongAnswers(_) => true,
        MissingAnswer | ExtraAnswer { .. } | Growth | NeverEnds | CrashOnSmallInput | Flood => {
            log.sameness().is_none()
        }
        _ => false,
    }
}

fn explain<P: Problem>(TestResult { test, .. }: &TestResult, number: u64) -> Option<String> {
    let mut cases = judge_file::open::<P>(&test.input[..], Strictness::Lenient, test.algorithm);
    while cases.next().ok()?? < number {}
    let text = cases.explain().ok()?.1.text;
    // A fact without a value, such as a route of no moves, is left out too.
    let is_needed = |line: &&str| {
        let fact = line.trim_start().split_once(": ");
        fact.is_none_or(|(key, value)| value != "\n" && !P::MISTAKES.needless_facts.contains(&key))
    };
    let lines = Vec::from_iter(text.split_inclusive('\n').filter(is_needed));
    (lines.len() <= EXPLANATION_LINES).then(|| lines.concat())
}
