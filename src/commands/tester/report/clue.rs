//! The lines after the verdict. The first says what the runs have shown, and the next is a guess.

use super::{one_run, text};
use crate::base::system::StackLimits;
use crate::base::text::counted;
use crate::commands::tester::finding::{
    Cause, Clue, InCommon, RulesThatFit, Runtime, Said, Sameness, WrongAnswers,
};
use crate::commands::tester::running::{TestResult, Verdict};
use crate::problems::Problem;

const NOT_MARKED: &str = "the search probably does not mark what it has visited, or marks it too late; \
                          mark a state or a cell when you add it to the queue";
const NOT_READ: &str = "a case that is not read to its end";

pub fn of<P: Problem>(clue: &Clue, shown: &TestResult) -> String {
    let end =
        P::FRAME.terminator().map_or("after the last case".into(), |line| format!("at `{line}`"));
    let (verdict, cases) = (&shown.verdict, counted(shown.test.cases, "case"));
    match clue {
        Clue::StoppedBeforeReading => before_reading(verdict),
        Clue::Unsteady if *verdict == Verdict::TimeLimit => "the solution does not fail every time on the same input\n\
             the usual causes are a busy machine, a slow first start, and memory that is not initialised".into(),
        Clue::Unsteady => format!("the solution does not fail every time on the same input\n{CHANCE}"),
        Clue::WrongCaseVaries => format!("the solution gives different answers in different runs of the same input\n{CHANCE}"),
        Clue::Cause(it) => cause::<P>(*it, shown),
        Clue::WrongRules(it) => wrong_rules(it),
        Clue::WrongAnswers(it) => wrong_answers(it),
        Clue::AnyInput(it) => any_input(*it, verdict, &end),
        Clue::Text(fault) => text::fault(fault, &shown.run.stdout),
        Clue::NoLineForEachCase => "the output does not have one answer line for each case; compare it with the right answer below".into(),
        Clue::MissingAnswer => format!(
            "the solution printed {} for {cases}\n\
             the usual causes are a path through the code that prints nothing, and a loop over the cases that ends too early",
            counted(shown.answered(), "answer")
        ),
        &Clue::ExtraAnswer { printed, on_any_input } => format!(
            "the solution printed {} for {cases}\n{}",
            counted(printed, "answer"),
            match on_any_input {
                true => format!("this happened on every input, so it probably does not stop {end}, but answers once more"),
                false => format!("the usual causes are {NOT_READ}, a case that is answered twice, and not stopping {end}"),
            }
        ),
        Clue::DoesNotStop => format!(
            "the solution answered every case, and then kept {}\nit probably does not stop {end} or at the end of the input",
            if *verdict == Verdict::TimeLimit { "running" } else { "printing" }
        ),
        Clue::CrashAfterAnswers => format!(
            "the solution printed all the right answers before it crashed\n\
             the usual causes are not stopping {end}, {NOT_READ}, and writing past the end of an array"
        ),
        Clue::OnlyExitCode => "the answers are right, and only the exit code is wrong; it must be 0\n\
             the usual cause is returning another value from main".into(),
        Clue::Flood => format!(
            "the solution printed far more than its answers\n\
             the usual causes are lines of debugging, an endless loop that prints, and not stopping {end}"
        ),
        Clue::Slow(longer_run) => slow::<P>(longer_run, shown),
        Clue::Growth if shown.kept_growing() => format!("the solution's memory kept growing\n{NOT_MARKED}"),
        Clue::Growth => format!("the solution's memory grew to {} on a small input\n{NOT_MARKED}", shown.run.peak()),
        Clue::NeverEnds => "the solution did not finish on a small input, so it probably never ends\n\
             the usual causes are states or cells that are not marked as visited, and an endless loop".into(),
        Clue::HangsOrIsSlow => format!(
            "the solution may hang, or it may only be slow; a higher --time-limit will tell you which\n{}",
            slowness::<P>()
        ),
        Clue::MuchMemory => "the solution needs too much memory on this input\n\
             the usual causes are a queue that holds the same state or cell many times, large items in it, and deep recursion".into(),
        &Clue::StackOverflow { runtime, is_endless } => stack_overflow(runtime, is_endless),
        &Clue::NeedsRoom { board, is_bad_index } => format!(
            "the smallest input that gridjudge found for this crash has a board of {board}\n\
             the usual causes are an array or a queue that is too small, and {}",
            if is_bad_index { "an index that is off by one" } else { "deep recursion" }
        ),
        Clue::CrashOnSmallInput => "the solution crashes even on a small input\n\
             the usual causes are an index that is off the board, and a special case that is not handled".into(),
    }
}

const CHANCE: &str = "the usual causes are memory that is not initialised, an index out of range, threads, and a run that is close to a limit";

fn before_reading(verdict: &Verdict) -> String {
    let start = if *verdict == Verdict::TimeLimit { "a slow start" } else { "a large runtime" };
    format!(
        "the limit was reached before gridjudge saw the solution read any input\n\
         the usual causes are very large arrays, {start}, and a command that compiles the solution\n\
         if the command compiles, as `go run` and `cargo run` do, build the solution first and give the built program to --test"
    )
}

fn slowness<P: Problem>() -> String {
    format!("the usual causes of slowness are {}", P::MISTAKES.slowness)
}

fn cause<P: Problem>(cause: Cause, TestResult { test, .. }: &TestResult) -> String {
    // Left-over state needs only two cases, and nobody makes a buffer for just a few bytes.
    let (bytes, cases) = (test.input.len(), test.cases);
    let may_fill_a_buffer = bytes >= 1000 || bytes >= 100 && cases > 2;
    let buffer = match may_fill_a_buffer {
        true => format!("\nthe input has {bytes} bytes, so an input buffer may also be too small"),
        false => String::new(),
    };
    let alone = |fact: &str| {
        format!(
            "{fact}\nthe usual cause is state left over from an earlier case; check that each case clears {}\n\
             another cause is {NOT_READ}{buffer}",
            P::MISTAKES.left_over_state
        )
    };
    match cause {
        Cause::SmallStack(StackLimits { present_kib, larger_kib }) => format!(
            "the solution passes with a larger stack (`ulimit -s {larger_kib}`; your stack limit is {present_kib} KiB)\n\
             the usual causes are deep recursion and large local arrays; use a queue in place of recursion"
        ),
        Cause::Layout => format!(
            "the same cases pass in the usual layout, which is the one that --generate writes\n\
             the solution probably reads line by line, and fails on blank lines, extra spaces or CRLF line ends{buffer}"
        ),
        Cause::BlankLines => {
            "the solution passes when the blank lines are removed from the input\n\
             it probably reads line by line, but the statement's sample has blank lines too; \
             skip them, or read the whole input and split it into numbers"
                .into()
        }
        Cause::EarlierCase(number) => {
            alone(&format!("case {number} passes alone, but not together with the other cases"))
        }
        Cause::OtherHalf if cases == 2 => {
            alone("each case passes alone, but the two cases fail together")
        }
        Cause::OtherHalf => {
            alone("each half of the cases passes alone, but the two halves fail together")
        }
    }
}

fn wrong_rules(RulesThatFit(fits): &RulesThatFit) -> String {
    let cases = fits.iter().map(|fit| fit.cases).min().unwrap_or(0);
    let mut lines = Vec::new();
    for fit in fits {
        lines.push(match lines.is_empty() {
            true => format!(
                "on all {cases} cases that were compared, the solution answers as if {}",
                fit.as_if
            ),
            false => format!("it would give the same answers if {}", fit.as_if),
        });
        lines.push(fit.truth.into());
    }
    lines.join("\n")
}

fn wrong_answers(
    &WrongAnswers { wrong, cases, trend, feature_of_all, feature_of_shown }: &WrongAnswers,
) -> String {
    let (each, those) =
        if wrong == 1 { ("the", "that case") } else { ("each", "each of those cases") };
    let worded = |said: Option<Said>, start: String| {
        said.map(|said| format!("{start} {}\n{}", said.fact, said.guess))
    };
    let findings = [
        worded(feature_of_all, format!("in {those},")),
        worded(trend, format!("{each} wrong answer")),
        worded(feature_of_shown, "in the case below,".into()),
    ];
    let findings = Vec::from_iter(findings.into_iter().flatten());
    let and = if findings.is_empty() { "" } else { ", and " };
    format!(
        "the solution is wrong on {wrong} of {}{and}{}",
        counted(cases, "case"),
        findings.join("\n")
    )
}

fn any_input(Sameness { in_common, inputs }: Sameness, verdict: &Verdict, end: &str) -> String {
    let what = match in_common {
        InCommon::NoOutput => "printed nothing to stdout on any of",
        InCommon::Output => "printed the same output for",
        InCommon::Way => "failed in the same way on each of",
    };
    let causes = match (in_common, verdict) {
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
        (InCommon::Way, _) => {
            "a mistake in reading the input, and a loop over the cases that ends too early"
        }
    };
    format!(
        "the solution {what} {inputs} different inputs, so this probably happens on every input\nthe usual causes are {causes}"
    )
}

fn slow<P: Problem>(longer_run: &TestResult, shown: &TestResult) -> String {
    let causes = if shown.was_stopped_before_reading() {
        before_reading(&shown.verdict)
    } else {
        slowness::<P>()
    };
    let advice = "run again with a higher --time-limit to check the answers on every file";
    format!("{}\n{causes}\n{advice}", one_run::longer_run(longer_run))
}

fn stack_overflow(runtime: Runtime, is_endless: bool) -> String {
    let advice = match runtime {
        _ if is_endless => {
            "the input is tiny, so the recursion probably never ends; mark a cell as visited before you go on from it"
        }
        Runtime::Java => {
            "use a queue in place of recursion; `java -Xss512m` gives a larger stack, but a judge may not use that option"
        }
        Runtime::Python => {
            "use a queue in place of recursion; sys.setrecursionlimit allows more calls, but they take much time and memory"
        }
    };
    format!("the solution's recursion went too deep for its stack\n{advice}")
}
