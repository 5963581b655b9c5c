//! A simulated solution of Mine, for unit tests. A function decides how each run goes, and a
//! simulated clock moves forward by the time of each run.

use std::cell::Cell;
use std::io;
use std::time::{Duration, Instant};

use super::counterexample::{self, Context, Counterexample};
use super::run::{Ending, Limits, Run, Runner};
use super::solution::{Solution, TestResult};
use super::stderr::Stderr;
use super::verdict::{Test, Verdict};
use super::{TestPlan, failure_report};
use crate::base::memory::Mebibytes;
use crate::base::system::{StackLimits, Usage};
use crate::problems::Algorithm::Original;
use crate::problems::mine::Mine;
use crate::problems::{Problem, judge_file};

pub type Field = <Mine as Problem>::Case;

pub const THREE_FIELDS: &str = "3\n1 2 0\n1 9 0\n1 3 0\n";
pub const STATE: &str = "state left over";
const TIME_LIMIT: Duration = Duration::from_secs(5);
const STACK: StackLimits = StackLimits { present_kib: 8 << 10, larger_kib: 512 << 10 };

/// One run. It is right and quick until the test's function changes it.
pub struct Call {
    pub input: Vec<u8>,
    pub fields: Vec<Field>,
    /// How many runs came before.
    pub earlier_runs: u32,
    pub stack_kib: u64,
    pub is_interrupted: bool,
    pub run: Run,
}

impl Call {
    pub fn takes(&mut self, seconds: f64) {
        self.run.usage.wall = Duration::from_secs_f64(seconds);
    }

    pub fn crashes_if(&mut self, condition: bool) {
        if condition {
            self.run.ending = Ending::Signalled("signal 11".into());
        }
    }

    pub fn last_answer_is_wrong_if(&mut self, condition: bool) {
        if condition {
            self.run.stdout.insert(self.run.stdout.len() - 1, b'x');
        }
    }

    pub fn change_output(&mut self, change: impl Fn(&str) -> String) {
        self.run.stdout = change(str::from_utf8(&self.run.stdout).unwrap()).into();
    }

    pub fn cells(&self) -> u32 {
        self.fields.iter().map(|field| field.board.rows * field.board.cols).sum()
    }
}

pub struct MadeUp<F> {
    behave: F,
    start: Instant,
    pub slowest_pass: Option<Duration>,
    pub elapsed: Cell<Duration>,
    pub runs: Cell<u32>,
}

impl<F: Fn(&mut Call)> MadeUp<F> {
    pub fn new(behave: F) -> Self {
        Self {
            behave,
            start: Instant::now(),
            slowest_pass: None,
            elapsed: Cell::default(),
            runs: Cell::default(),
        }
    }

    pub fn solution(&self) -> Solution<'_> {
        let memory_limit = Some(Mebibytes(64.0));
        Solution { runner: self, time_limit: TIME_LIMIT, memory_limit, stack_kib: None }
    }

    pub fn result(&self, input: &str) -> TestResult {
        self.solution().run(&Test::of::<Mine>(input.as_bytes(), Original).unwrap()).unwrap()
    }

    /// Finds the counterexample for an `input`, which the solution must fail.
    #[track_caller]
    pub fn fails(&self, input: &str) -> Counterexample {
        let first = self.result(input);
        assert_ne!(first.verdict, Verdict::Passed);
        let (slowest_pass, on_progress) = (self.slowest_pass, &|_: &str| {});
        let context =
            Context { solution: self.solution(), slowest_pass, stack: Some(STACK), on_progress };
        counterexample::find::<Mine>(&context, first).0
    }

    #[track_caller]
    pub fn report(&self, input: &str) -> String {
        failure_report::of::<Mine>(&self.fails(input), "a.in", 12, &TestPlan::default())
    }
}

impl<F: Fn(&mut Call)> Runner for MadeUp<F> {
    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        let run = Run {
            ending: Ending::Exited(0),
            usage: Usage {
                wall: Duration::from_millis(1),
                cpu: Some(Duration::ZERO),
                peak_bytes: 0,
            },
            has_read_input: true,
            found_no_program: false,
            stdout: judge_file::answers::<Mine>(input, Original).unwrap(),
            stderr: Stderr::default(),
        };
        let earlier_runs = self.runs.replace(self.runs.get() + 1);
        let fields = judge_file::read::<Mine>(input).unwrap();
        let stack_kib = limits.stack_kib.unwrap_or(STACK.present_kib);
        let mut call = Call {
            input: input.into(),
            fields,
            earlier_runs,
            stack_kib,
            is_interrupted: false,
            run,
        };
        (self.behave)(&mut call);
        if call.is_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut run = call.run;
        if run.usage.wall > limits.time {
            (run.ending, run.usage.wall, run.stdout) = (Ending::TimedOut, limits.time, Vec::new());
        }
        self.elapsed.set(self.elapsed.get() + run.usage.wall);
        Ok(run)
    }

    fn now(&self) -> Instant {
        self.start + self.elapsed.get()
    }
}

pub fn input_of(found: &Counterexample) -> &str {
    str::from_utf8(&found.result.test.input).unwrap()
}

pub fn report_of(behave: impl Fn(&mut Call)) -> String {
    MadeUp::new(behave).report(THREE_FIELDS)
}

/// The cause must be in the first three lines, and no `untrue` text may appear anywhere.
#[track_caller]
pub fn assert_names(report: &str, cause: &str, untrue: &[&str]) {
    assert!(report.lines().take(3).any(|line| line.contains(cause)), "{report}");
    assert!(!untrue.iter().any(|text| report.contains(text)), "{report}");
}
