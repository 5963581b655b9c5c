//! Chooses the most useful thing that the runs have shown about a failure.

use super::log::{InCommon, Log, Sameness};
use super::{Cause, Findings, RulesThatFit, WrongAnswers};
use crate::base::board::Board;
use crate::base::memory::Mebibytes;
use crate::commands::tester::running::{Ending, OutputFault, TestResult, TextFault, Way};
use crate::problems::Problem;

/// A board with at most this many cells takes a right solution little time and little memory.
const SMALL_AREA: u32 = 100;
/// If a crash needs this many cells, an array or the stack is probably too small. A wrong index at
/// the edge of the board would also crash on a smaller board.
const ROOMY_AREA: u32 = 16;
/// A right solution needs much less than this for a small board, on top of its arrays.
const MUCH_MEMORY: Mebibytes = Mebibytes(100.0);

pub enum Clue {
    /// A limit was reached before the solution had read any input.
    StoppedBeforeReading,
    /// The same input has passed and has failed.
    Unsteady,
    /// The same input always failed, but not always at the same case.
    WrongCaseVaries,
    Cause(Cause),
    WrongRules(RulesThatFit),
    WrongAnswers(WrongAnswers),
    AnyInput(Sameness),
    Text(TextFault),
    NoLineForEachCase,
    MissingAnswer,
    ExtraAnswer {
        printed: u64,
        on_any_input: bool,
    },
    /// The solution gave all the answers, and then kept running or kept printing.
    DoesNotStop,
    CrashAfterAnswers,
    OnlyExitCode,
    Flood,
    /// This holds a run that finished under a longer limit.
    Slow(Box<TestResult>),
    /// The solution's memory grew far beyond what the input can explain.
    Growth,
    NeverEnds,
    HangsOrIsSlow,
    MuchMemory,
    StackOverflow {
        runtime: Runtime,
        is_endless: bool,
    },
    /// The smallest input that was found for a crash has this board.
    NeedsRoom {
        board: Board,
        /// True if an exception has named an index, so that the stack is not the cause.
        is_bad_index: bool,
    },
    CrashOnSmallInput,
}

/// A language whose runtime has its own limit on recursion, which a larger stack does not change.
#[derive(Clone, Copy)]
pub enum Runtime {
    Java,
    Python,
}

impl Clue {
    /// The clue that needs nothing but the run itself.
    pub fn of_one_run(result: &TestResult) -> Option<Self> {
        Some(match (result.way(), &result.mismatch.fault) {
            _ if result.was_stopped_before_reading() => Self::StoppedBeforeReading,
            (_, Some(OutputFault::Text(fault))) => Self::Text(fault.clone()),
            (_, &Some(OutputFault::ExtraAnswer(printed))) => {
                Self::ExtraAnswer { printed, on_any_input: false }
            }
            (Way::TimeLimit | Way::Flood, _) if result.has_all_answers() => Self::DoesNotStop,
            (Way::Flood, _) => Self::Flood,
            (Way::Crash { exception, .. }, _) if result.has_all_answers() => {
                match result.run.ending {
                    Ending::Exited(_) if exception.is_none() => Self::OnlyExitCode,
                    _ => Self::CrashAfterAnswers,
                }
            }
            _ => return None,
        })
    }

    /// `board` is the largest board in the input of the `shown` failure.
    pub(super) fn of<P: Problem>(
        shown: &TestResult,
        board: Board,
        findings: Findings<P>,
        log: &Log,
    ) -> Option<Self> {
        let (sameness, is_unsteady) = (log.sameness(), log.tally(shown).passes > 0);
        let ignores_input = sameness.filter(|it| it.in_common != InCommon::Way);
        match Self::of_one_run(shown) {
            clue @ Some(Self::StoppedBeforeReading)
                if is_unsteady || findings.longer_run.is_none() =>
            {
                clue
            }
            _ if is_unsteady => Some(Self::Unsteady),
            _ if findings.cause.is_some() => findings.cause.map(Self::Cause),
            _ if findings.longer_run.is_some() => findings.longer_run.map(Self::Slow),
            _ if findings.rules.is_some() => findings.rules.map(Self::WrongRules),
            clue @ Some(Self::Text(_)) => clue,
            _ if ignores_input.is_some() => ignores_input.map(Self::AnyInput),
            Some(Self::ExtraAnswer { printed, .. }) => {
                Some(Self::ExtraAnswer { printed, on_any_input: sameness.is_some() })
            }
            clue @ Some(_) => clue,
            None if log.wrong_case_varies(shown) => Some(Self::WrongCaseVaries),
            None if shown.way() == Way::WrongValue && shown.mismatch.values.is_empty() => {
                Some(Self::NoLineForEachCase)
            }
            None if shown.way() == Way::WrongValue => {
                findings.evidence.describe(shown).map(Self::WrongAnswers)
            }
            None if shown.kept_growing() => Some(Self::Growth),
            None => sameness.map(Self::AnyInput).or_else(|| Self::by_size(shown, board, log)),
        }
    }

    /// The size of the smallest failing input suggests what the solution has run out of.
    fn by_size(shown: &TestResult, board: Board, log: &Log) -> Option<Self> {
        let is_small = board.area() <= SMALL_AREA && shown.test.cases == 1;
        let has_grown =
            is_small && log.least_memory().is_some_and(|least| shown.run.peak().0 > 2.0 * least.0);
        let has_grown_much = has_grown && shown.run.peak() > MUCH_MEMORY;
        let overflow =
            |runtime| Self::StackOverflow { runtime, is_endless: board.area() < ROOMY_AREA };
        Some(match shown.way() {
            Way::MissingAnswer => Self::MissingAnswer,
            Way::MemoryLimit if has_grown => Self::Growth,
            Way::MemoryLimit => Self::MuchMemory,
            Way::TimeLimit if has_grown_much => Self::Growth,
            Way::TimeLimit if is_small => Self::NeverEnds,
            Way::TimeLimit => Self::HangsOrIsSlow,
            Way::Crash { exception, .. } => match exception.as_deref() {
                Some("StackOverflowError") => overflow(Runtime::Java),
                Some("RecursionError") => overflow(Runtime::Python),
                Some("OutOfMemoryError" | "MemoryError" | "std::bad_alloc") if is_small => {
                    Self::Growth
                }
                Some("OutOfMemoryError" | "MemoryError" | "std::bad_alloc") => Self::MuchMemory,
                _ if has_grown_much => Self::Growth,
                name if board.area() >= ROOMY_AREA => Self::NeedsRoom {
                    board,
                    is_bad_index: name.is_some_and(|name| name.contains("Index")),
                },
                _ => Self::CrashOnSmallInput,
            },
            _ => return None,
        })
    }
}
