//! Checks one report against the truth about the solution, and against the runs that were made.

use std::time::Duration;

use super::solution::{BYTE_ORDER_MARK, Fault, RandomSolution, Symptom, Trigger};
use crate::commands::tester::running::Ending;
use crate::commands::tester::tests::simulated::{
    LAYOUT, OnBoards, Outcome, PastRun, STATE, TIME_LIMIT,
};
use crate::problems::Algorithm::Original;
use crate::problems::judge_file;

/// The README states this budget.
const BUDGET: Duration = Duration::from_secs(90);

const STACK: &str = "larger stack";
const BLANK_LINES: &str = "blank lines are removed";
const ALONE: &str = "passes alone";
const ANY_INPUT: &str = "different inputs";

/// A failure's report, with all that is known about it.
pub struct Failure<'a> {
    pub solution: &'a RandomSolution,
    pub outcome: &'a Outcome,
    /// The runs from the one that gave the verdict to the last. After a time-out, both runs that
    /// timed out are among them.
    pub runs: &'a [PastRun],
}

impl Failure<'_> {
    /// The rules that no luck can excuse.
    pub fn broken_rules<P: OnBoards>(&self) -> Vec<&'static str> {
        let rules = [
            ("the counts are those of the runs", self.has_true_counts()),
            (
                "a steady solution gets no false cause",
                !self.solution.is_steady() || !self.names_false_cause(),
            ),
            (
                "one steady fault gets its true cause",
                self.true_cause().is_none_or(|it| self.says(it)),
            ),
            ("passing alone gets three causes", self.gives_all_usual_causes()),
            ("only a pass of the first input is unsteady", self.is_fair_about_steadiness()),
            (
                "a failure on any input explains no board",
                !self.says(ANY_INPUT) || !self.says("explained"),
            ),
            ("the first line that differs is quoted", self.quotes_first_difference::<P>()),
            ("every long run is reported", self.reports_long_runs()),
            ("a shrunk input is smaller", self.shrunk_input_is_smaller()),
            ("a hidden input can be saved", self.shown().is_some() || self.says("--save")),
            ("the work stays within the budget", self.time_after_verdict() <= BUDGET),
        ];
        rules.into_iter().filter(|(_, holds)| !holds).map(|(rule, _)| rule).collect()
    }

    pub fn names_false_cause(&self) -> bool {
        let lacks = |is_wanted: fn(&Trigger) -> bool| !self.solution.has_trigger(is_wanted);
        let ignores_the_input = |trigger: &Trigger| match trigger {
            Trigger::BlurredSize(cells) => cells.start < 2,
            _ => {
                matches!(trigger, Trigger::Always | Trigger::Chance { .. } | Trigger::SmallStack(0))
            }
        };
        // Every cave in the usual layout has a blank line, and the other fault may hit the rest.
        let faults_may_cover_all_inputs =
            self.solution.faults.len() == 2 && !lacks(|it| *it == Trigger::Layout(b"\n\n"));
        self.says(STACK) && lacks(|it| matches!(it, Trigger::SmallStack(_)))
            || self.says(LAYOUT)
                && lacks(|it| matches!(it, Trigger::Layout(_) | Trigger::Length(_)))
            || self.says(BLANK_LINES) && lacks(|it| *it == Trigger::Layout(b"\n\n"))
            || self.says(ALONE)
                && lacks(|it| matches!(it, Trigger::LaterCase(_) | Trigger::Length(_)))
            || self.says(ANY_INPUT) && lacks(ignores_the_input) && !faults_may_cover_all_inputs
    }

    /// The words that the report must have, if the solution is one whose cause must be found.
    pub fn true_cause(&self) -> Option<&'static str> {
        let [Fault { symptom, trigger }] = &self.solution.faults[..] else { return None };
        // A hang is shrunk under a short limit, which leaves enough time only for a quick solution.
        let most_seconds = if *symptom == Symptom::Hang { 0.1 } else { 2.0 };
        match (symptom, trigger) {
            _ if self.solution.usual_seconds() > most_seconds => None,
            (_, Trigger::Always) => Some(ANY_INPUT),
            _ if self.runs[0].input.starts_with(BYTE_ORDER_MARK) => None,
            // A slow solution gets one longer run, and no experiments.
            (Symptom::Slow(_), _) => None,
            (_, Trigger::SmallStack(_)) => Some(STACK),
            (_, Trigger::Layout(b"\r")) => Some(LAYOUT),
            (_, Trigger::Layout(_)) => Some(BLANK_LINES),
            // The quoted answers show a wrong format, and the usual causes do not apply to it.
            (Symptom::WrongFormat, _) => None,
            (_, Trigger::Length(_)) => Some("buffer"),
            (_, Trigger::LaterCase(_)) => Some(ALONE),
            _ => None,
        }
    }

    /// The chance that the shown input passes when the user runs it, if the first input never does.
    pub fn chance_of_a_surprise<P: OnBoards>(&self) -> Option<f64> {
        let first_never_passes = self.solution.chance_to_pass::<P>(&self.runs[0].input) == 0.0;
        let shown = self.shown().filter(|_| first_never_passes)?;
        Some(self.solution.chance_to_pass::<P>(&shown.input))
    }

    fn says(&self, text: &str) -> bool {
        self.outcome.before_repeat().contains(text)
    }

    /// The first run of the input that is shown. A report leaves out the CRs of an input, so the
    /// first input is taken unless the report says that it was shrunk.
    fn shown(&self) -> Option<&PastRun> {
        let shown = self.outcome.shown_input()?;
        let is_shrunk = self.says("shrunk from");
        self.runs.iter().find(|run| !is_shrunk || run.input == shown.as_bytes())
    }

    fn runs_like(&self, other: &PastRun) -> Vec<&PastRun> {
        self.runs.iter().filter(|run| run.input == other.input && !run.has_larger_stack).collect()
    }

    fn has_true_counts(&self) -> bool {
        let Some(shown) = self.shown() else { return true };
        let runs = self.runs_like(shown);
        let failures = runs.iter().filter(|run| !run.has_passed).count();
        self.says(&format!("the input below failed in {failures} of {} run", runs.len()))
    }

    fn gives_all_usual_causes(&self) -> bool {
        !self.says(ALONE) || [STATE, "not read to its end", "buffer"].iter().all(|it| self.says(it))
    }

    fn is_fair_about_steadiness(&self) -> bool {
        !self.says("does not fail every time")
            || self.runs_like(&self.runs[0]).iter().any(|run| run.has_passed)
    }

    fn quotes_first_difference<P: OnBoards>(&self) -> bool {
        let Some((_, quotes)) = self.outcome.report.split_once("\nright answer:\n") else {
            return true;
        };
        let (right, own) = quotes.split_once("the solution's answer").unwrap();
        let shown = self.shown().unwrap();
        let answers = judge_file::answers::<P>(&shown.input, Original).unwrap();
        let is_in = |quote: &str, line: Option<&str>| {
            line.is_none_or(|line| quote.contains(&format!("  {line}\n")))
        };
        self.runs_like(shown).iter().filter(|run| !run.has_passed).any(|run| {
            let [mut answers, mut output] =
                [&answers, &run.stdout].map(|text| str::from_utf8(text).unwrap().lines());
            let mut pairs = std::iter::repeat_with(|| (answers.next(), output.next()));
            let (answer, line) = pairs.find(|(one, other)| one != other || one.is_none()).unwrap();
            is_in(right, answer) && is_in(own, line)
        })
    }

    fn reports_long_runs(&self) -> bool {
        let is_long = |run: &&PastRun| run.time > TIME_LIMIT || run.ending == Ending::TimedOut;
        let is_reported = |run: &PastRun| self.says(&format!(" {:.2} s", run.time.as_secs_f64()));
        let earlier_runs = &self.outcome.runs[..self.outcome.runs.len() - self.runs.len()];
        self.runs.iter().filter(is_long).all(is_reported)
            && (earlier_runs.iter().all(|run| !is_long(&run)) || self.says("one run was slow"))
    }

    fn shrunk_input_is_smaller(&self) -> bool {
        let size_after = |label| {
            let (_, rest) = self.outcome.report.split_once(label)?;
            let mut numbers = rest.split(' ').take(3).flat_map(str::parse::<u64>);
            Some([numbers.next()?, numbers.next()?])
        };
        let sizes = size_after("shrunk from ").zip(size_after("\ninput ("));
        sizes.is_none_or(|(before, after)| after < before)
    }

    fn time_after_verdict(&self) -> Duration {
        let runs_for_verdict = if self.outcome.report.starts_with("time limit") { 2 } else { 1 };
        self.runs[runs_for_verdict..].iter().map(|run| run.time).sum()
    }
}
