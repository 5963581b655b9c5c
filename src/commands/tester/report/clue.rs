//! The lines after the verdict: a fact that the runs have shown, and then a guess at its reason.

use std::cmp::Ordering;

use super::{one_run, text};
use crate::base::system::StackLimits;
use crate::base::text::{counted, excerpt};
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::{Cause, Clue, Fit, InCommon, Sameness, Tally, WrongAnswers};
use crate::commands::tester::running::{Ending, TestResult, Verdict};
use crate::problems::{Algorithm, Problem, legality};

const NOT_READ: &str = "a case that is not read to its end";
const MARK_EARLY: &str = "mark a state or a cell when you add it to the queue";
const STACK_CAUSES: &str = "the usual causes are deep recursion and large local arrays";
const STACK_ADVICE: &str = "if the solution uses recursion, use a queue in its place; if it has a large local array, make that array global";
const BEFORE_READING: &str =
    "the limit was reached before gridjudge saw the solution read any input";
const BUILD_FIRST: &str = "the usual causes are very large arrays, a slow or large runtime, and a command that compiles the solution\n\
    if the command compiles, as `go run` and `cargo run` do, build the solution first and give the built program to --test";

/// Either part may be empty.
struct Said {
    fact: String,
    guess: String,
}

fn said(fact: impl Into<String>, guess: impl Into<String>) -> Said {
    Said { fact: fact.into(), guess: guess.into() }
}

/// What a solution prints as it crashes is a better clue than any guess, and a guess could
/// contradict it. So the guess then stays only if runs or the error itself have confirmed the clue.
pub fn lines<P: Problem>(clue: &Clue, shown: &TestResult, plan: &TestPlan) -> Vec<String> {
    let Said { fact, guess } = words::<P>(clue, shown, plan);
    let is_confirmed = matches!(
        clue,
        Clue::Cause(_) | Clue::WrongRules(_) | Clue::StackOverflow { .. } | Clue::Slow
    );
    // If only one thread of a program crashes, the exit code may still be 0.
    let has_crashed = matches!(shown.verdict, Verdict::Crash(_)) || shown.error().is_some();
    let guess = Some(guess).filter(|_| is_confirmed || !(has_crashed && shown.is_stderr_a_clue()));
    // The words for a cause do not say that answers are missing, so we add that fact here.
    let shows_count = match shown.answers_to_cases() {
        Some(Ordering::Less) => matches!(clue, Clue::Cause(_)),
        order => order == Some(Ordering::Greater),
    };
    let lines = [shows_count.then(|| one_run::answers_for_cases(shown)), Some(fact), guess];
    lines.into_iter().flatten().filter(|line| !line.is_empty()).collect()
}

fn words<P: Problem>(clue: &Clue, shown: &TestResult, plan: &TestPlan) -> Said {
    match clue {
        Clue::Slow => slow::<P>(shown, plan),
        Clue::Unsteady(tally) => unsteady(*tally, &shown.verdict),
        Clue::Cause(it) => cause::<P>(*it, shown),
        Clue::StoppedBeforeReading => said(BEFORE_READING, BUILD_FIRST),
        Clue::MayNotHaveStarted => said(
            "the command wrote to stderr and ended before gridjudge saw it read any input, so the solution may not have started",
            "",
        ),
        Clue::StackOverflow { is_input_tiny } => said(
            "the solution's stack ran out",
            match is_input_tiny {
                true => format!(
                    "{STACK_CAUSES}\nthe input is tiny, so if the solution uses recursion, that recursion probably never ends; \
                     mark a cell as visited before you go on from it"
                ),
                false => format!("{STACK_CAUSES}\n{STACK_ADVICE}"),
            },
        ),
        Clue::FailsAfterAnswers => after_the_answers::<P>(shown),
        Clue::AnyInput(it) => any_input::<P>(*it, shown),
        Clue::OnlyAnswer(WrongAnswers { cases, .. }, answer) => said(
            format!(
                "the solution gave the same answer, `{}`, to all {cases} cases that gridjudge tried",
                excerpt(answer.as_bytes())
            ),
            "",
        ),
        Clue::WrongRules(fits) => said(wrong_rules(fits), ""),
        Clue::Trend(counts, trend) => {
            let each = if counts.wrong == 1 { "the" } else { "each" };
            said(
                format!("{}, and {each} wrong answer {}", wrong_on(*counts), trend.fact),
                trend.guess,
            )
        }
        Clue::Feature { counts, fact, guess } => {
            said(format!("{}, and in each of those cases, {fact}", wrong_on(*counts)), *guess)
        }
        Clue::WrongAnswers(counts) => said(wrong_on(*counts), ""),
        Clue::NeedsRoom(board) => said(
            format!("gridjudge could not shrink this failure below a board of {board}"),
            match shown.verdict {
                Verdict::Crash(_) => {
                    "the usual causes are an array or a queue that is too small, and deep recursion"
                        .into()
                }
                _ => format!(
                    "{} is the largest legal side, so an array is probably too small",
                    P::MISTAKES.largest_side
                ),
            },
        ),
        Clue::Growth { is_input_small: true } => said(
            format!("the solution's memory grew to {} on a small input", shown.run.peak()),
            format!(
                "the search probably does not mark what it has visited, or marks it too late; {MARK_EARLY}"
            ),
        ),
        Clue::Growth { is_input_small: false } => said(
            format!(
                "the solution's memory grew to {}, which is far more than these boards need",
                shown.run.peak()
            ),
            growth(),
        ),
        Clue::NeverEnds => said(
            "the solution did not finish on a small input, so it probably never ends",
            "the usual causes are states or cells that are not marked as visited, and an endless loop",
        ),
        Clue::CrashOnSmallInput => said(
            "the solution crashes even on a small input",
            "the usual causes are an index that is off the board, and a special case that is not handled",
        ),
        Clue::OnlyTheVerdict => of_verdict::<P>(shown),
    }
}

fn of_verdict<P: Problem>(shown: &TestResult) -> Said {
    let end = end::<P>();
    match (&shown.verdict, shown.answers_to_cases()) {
        (Verdict::WrongFormat(fault), _) => said(text::fault(fault, &shown.run.stdout), ""),
        (_, Some(Ordering::Greater)) => said(
            "",
            format!(
                "the usual causes are {NOT_READ}, a case that is answered twice, and not stopping {end}"
            ),
        ),
        (_, Some(Ordering::Less)) if shown.has_only_other_text() => said(
            "the output does not have one answer line for each case; compare it with the right answer below",
            "",
        ),
        (_, Some(Ordering::Less)) => said(
            one_run::answers_for_cases(shown),
            "the usual causes are a path through the code that prints nothing, and a loop over the cases that ends too early",
        ),
        (Verdict::Flood, _) => said(
            "the solution printed far more than its answers",
            format!(
                "the usual causes are lines of debugging, an endless loop that prints, and not stopping {end}"
            ),
        ),
        (Verdict::TimeLimit, _) if !shown.has_reached_ceiling() => said(
            "the solution may hang, or it may only be slow; a higher --time-limit will tell you which",
            slowness::<P>(),
        ),
        (Verdict::MemoryLimit, _) => said("the solution needs too much memory on this input", ""),
        (Verdict::Crash(_), _) => said(
            "",
            "the usual causes of a crash are an index out of range, an array or a queue that is too small, and deep recursion",
        ),
        (Verdict::WrongAnswer(_), _) => said(wrong_case::<P>(shown), ""),
        _ => said("", ""),
    }
}

/// The words for a wrong answer to an illegal case. Such a case gets no better clue, because only
/// legal cases are compared with the common mistakes.
fn wrong_case<P: Problem>(shown: &TestResult) -> String {
    let place =
        shown.first_wrong().map_or("an answer".into(), |case| format!("the answer to case {case}"));
    let only_for_exact = legality::first_fault::<P>(&shown.test.input, Algorithm::Original)
        .filter(|_| shown.test.first_fault::<P>().is_none())
        .map(|fault| {
            format!(
                "\nonly --exact allows this input, and a judge would never give it: {}",
                fault.in_file("input")
            )
        });
    format!("{place} is wrong{}", only_for_exact.unwrap_or_default())
}

/// Where a solution must stop reading.
fn end<P: Problem>() -> String {
    P::FRAME.terminator().map_or("after the last case".into(), |line| format!("at `{line}`"))
}

fn slowness<P: Problem>() -> String {
    format!("the usual causes of slowness are {}", P::MISTAKES.slowness)
}

fn growth() -> String {
    format!(
        "the usual causes are memory that is never freed, and a search that marks what it has visited too late or not at all; {MARK_EARLY}"
    )
}

fn slow<P: Problem>(shown: &TestResult, plan: &TestPlan) -> Said {
    let Some(late) = shown.late_run() else { return said("", "") };
    let is_over_memory = late.verdict == Verdict::MemoryLimit;
    let causes = match shown.was_stopped_before_reading() {
        true => format!("{BEFORE_READING}\n{BUILD_FIRST}"),
        false if is_over_memory => growth(),
        false => slowness::<P>(),
    };
    let advice = match is_over_memory {
        true => "",
        false => "\nrun again with a higher --time-limit to check the answers on every file",
    };
    said(one_run::late_run(late, plan), causes + advice)
}

fn unsteady(Tally { runs, passes }: Tally, verdict: &Verdict) -> Said {
    let fact = match passes {
        0 => format!(
            "the solution failed in all {runs} runs of the same input, but with different answers or in different ways"
        ),
        _ => format!(
            "the solution does not fail every time on the same input; it failed in {} of {runs} runs",
            runs - passes
        ),
    };
    let causes = match verdict {
        Verdict::TimeLimit => {
            "a busy machine, a slow first start, and memory that is not initialised"
        }
        _ => {
            "memory that is not initialised, an index out of range, threads, and a run that is close to a limit"
        }
    };
    said(fact, format!("the usual causes are {causes}"))
}

fn cause<P: Problem>(cause: Cause, shown @ TestResult { test, .. }: &TestResult) -> Said {
    // Left-over state needs only two cases, and nobody makes a buffer for just a few bytes.
    let (bytes, cases) = (test.input.len(), test.cases);
    let may_fill_a_buffer = bytes >= 1000 || bytes >= 100 && cases > 2;
    let buffer = match may_fill_a_buffer {
        true => format!("\nthe input has {bytes} bytes, so an input buffer may also be too small"),
        false => String::new(),
    };
    // Memory adds up over the cases, even if each case clears all that it must.
    let is_about_memory = shown.verdict == Verdict::MemoryLimit || shown.has_reached_ceiling();
    let other_cases = match shown.answers_to_cases() {
        _ if is_about_memory => {
            "the usual cause is memory that is never freed; free it or reuse it after each case"
                .into()
        }
        Some(Ordering::Less) => format!(
            "the usual causes are a loop over the cases that is missing or ends too early, \
             an answer that is printed outside that loop, and {NOT_READ}{buffer}"
        ),
        _ => format!(
            "the usual cause is state left over from an earlier case; check that each case clears {}\n\
             another cause is {NOT_READ}{buffer}",
            P::MISTAKES.left_over_state
        ),
    };
    match cause {
        Cause::SmallStack(StackLimits { present_kib, larger_kib }) => said(
            format!(
                "the stack ran out: the solution passes with a larger stack (`ulimit -s {larger_kib}`; your stack limit is {present_kib} KiB)"
            ),
            format!("{STACK_CAUSES}\n{STACK_ADVICE}"),
        ),
        Cause::Layout => said(
            "the same cases pass in the usual layout, which is the one that --generate writes",
            format!(
                "the solution probably reads line by line, and fails on blank lines, extra spaces or CRLF line ends{buffer}"
            ),
        ),
        Cause::BlankLines => said(
            "the solution passes when the blank lines are removed from the input",
            "it probably reads line by line, but the statement's sample has blank lines too; \
             skip them, or read the whole input and split it into numbers",
        ),
        Cause::EarlierCase(number) => said(
            format!("case {number} passes alone, but not together with the other cases"),
            other_cases,
        ),
        Cause::OtherHalf if cases == 2 => {
            said("each case passes alone, but the two cases fail together", other_cases)
        }
        Cause::OtherHalf => said(
            "each half of the cases passes alone, but the two halves fail together",
            other_cases,
        ),
    }
}

fn after_the_answers<P: Problem>(TestResult { run, .. }: &TestResult) -> Said {
    let end = end::<P>();
    let goes_on = |doing| {
        said(
            format!("the solution answered every case, and then kept {doing}"),
            format!("it probably does not stop {end} or at the end of the input"),
        )
    };
    match run.ending {
        Ending::Exited(_) if run.stderr.is_empty() => said(
            "the answers are right, and only the exit code is wrong; it must be 0",
            "the usual cause is returning another value from main",
        ),
        Ending::Exited(_) => {
            said("the solution printed all the right answers before it failed", "")
        }
        Ending::Signalled(_) => said(
            "the solution printed all the right answers before it crashed",
            format!(
                "the usual causes are not stopping {end}, {NOT_READ}, and writing past the end of an array"
            ),
        ),
        Ending::PrintedTooMuch => goes_on("printing"),
        Ending::TimedOut | Ending::UsedTooMuchMemory => goes_on("running"),
    }
}

fn any_input<P: Problem>(Sameness { in_common, inputs }: Sameness, shown: &TestResult) -> Said {
    let what = match in_common {
        InCommon::NoOutput => "printed nothing to stdout on any of",
        InCommon::Output => "printed the same output for",
        _ if shown.verdict == Verdict::TimeLimit => {
            "did not finish, in the time that it was given, on any of"
        }
        InCommon::KindOfFailure => "failed in the same way on each of",
    };
    let end = end::<P>();
    let causes = match (in_common, &shown.verdict) {
        (_, Verdict::Crash(_)) => &format!(
            "a mistake in reading the input, not stopping {end}, very large arrays, and a program that cannot start"
        ),
        (_, Verdict::TimeLimit) => {
            &format!("not stopping {end} or at the end of the input, and a slow start")
        }
        (_, Verdict::MemoryLimit) => {
            "very large arrays, and a compiler or runtime that needs more memory than the limit"
        }
        (InCommon::NoOutput, _) => {
            "reading a file in place of stdin, writing to a file or to stderr, and output that is never flushed"
        }
        (InCommon::Output, _) => {
            "reading a file in place of stdin, and a program that cannot start"
        }
        _ if shown.answers_to_cases() == Some(Ordering::Greater) => {
            &format!("not stopping {end}, and {NOT_READ}")
        }
        _ => "a mistake in reading the input, and a loop over the cases that ends too early",
    };
    said(
        format!(
            "the solution {what} {inputs} different inputs, so this probably happens on every input"
        ),
        format!("the usual causes are {causes}"),
    )
}

fn wrong_rules(fits: &[Fit]) -> String {
    let cases = fits.iter().map(|fit| fit.cases).min().unwrap_or(0);
    let rules = Vec::from_iter(fits.iter().map(|fit| format!("{}\n{}", fit.as_if, fit.truth)));
    let rules = rules.join("\nit would give the same answers if ");
    format!("on all {cases} cases that gridjudge compared, the solution answers as if {rules}")
}

fn wrong_on(WrongAnswers { wrong, cases }: WrongAnswers) -> String {
    format!(
        "the solution is wrong on {wrong} of the {} that gridjudge tried",
        counted(cases, "case")
    )
}
