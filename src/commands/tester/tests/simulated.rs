//! A simulated solution. A function decides how each run goes, and a simulated clock moves forward
//! by the time of each run.

use std::cell::{Cell, RefCell};
use std::io::{self, Seek};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::Duration;
use std::{env, fs, process};

use crate::base::memory::Mebibytes;
use crate::base::rng::new_seed;
use crate::base::system::{self, StackLimits, Stderr, Usage};
use crate::commands::message::{Message, SAID, refuse};
use crate::commands::streams::Output;
use crate::commands::tester::finding::{Clue, Diagnosis};
use crate::commands::tester::running::{Ending, Limits, Run, Runner};
use crate::commands::tester::{self, TestPlan};
use crate::commands::{Goldens, Inputs, Status};
use crate::problems::Algorithm::Original;
use crate::problems::mine::Mine;
use crate::problems::{Case, Problem, judge_file};

pub const THREE_FIELDS: &str = "3\n1 2 0\n1 9 0\n1 3 0\n";
pub const STATE: &str = "state left over";
pub const LAYOUT: &str = "pass in the usual layout";
/// More seconds than any time limit.
pub const FOREVER: f64 = 1e6;
pub const TIME_LIMIT: Duration = Duration::from_secs(5);
const MEMORY_LIMIT: Mebibytes = Mebibytes(64.0);
pub const STACK: StackLimits = StackLimits { present_kib: 8 << 10, larger_kib: 512 << 10 };

/// The number of cells of each board.
pub fn sizes<P: Problem>(cases: &[P::Case]) -> Vec<u32> {
    cases.iter().map(Case::board).map(|board| board.area()).collect()
}

/// One run. It is right and quick until the test's function changes it.
pub struct Call<P: Problem = Mine> {
    pub input: Vec<u8>,
    pub cases: Vec<P::Case>,
    pub earlier_runs: usize,
    pub stack_kib: u64,
    pub is_interrupted: bool,
    /// If true, the output is kept when the run times out.
    pub flushes: bool,
    /// If set, the memory grows at this speed for as long as the run lasts.
    pub mib_per_second: Option<f64>,
    pub run: Run,
}

impl<P: Problem> Call<P> {
    pub fn takes(&mut self, seconds: f64) {
        self.run.usage.wall = Duration::from_secs_f64(seconds);
    }

    pub fn hangs_if(&mut self, condition: bool) {
        if condition {
            self.takes(FOREVER);
        }
    }

    pub fn crashes_if(&mut self, condition: bool) {
        if condition {
            self.run.ending = Ending::Signalled("signal 11".into());
        }
    }

    pub fn exits_with(&mut self, code: i32, stderr: &str) {
        self.run.ending = Ending::Exited(code);
        self.run.stderr.add(stderr.as_bytes());
    }

    pub fn last_answer_is_wrong_if(&mut self, condition: bool) {
        if condition && let Some(line_end) = self.run.stdout.pop() {
            self.run.stdout.extend([b'7', line_end]);
        }
    }

    pub fn change_output(&mut self, change: impl Fn(&str) -> String) {
        self.run.stdout = change(str::from_utf8(&self.run.stdout).unwrap()).into();
    }

    pub fn cells(&self) -> u32 {
        sizes::<P>(&self.cases).iter().sum()
    }
}

/// A run that the tester has made.
pub struct PastRun {
    pub input: Vec<u8>,
    pub stdout: Vec<u8>,
    pub time: Duration,
    pub ending: Ending,
    pub has_larger_stack: bool,
    pub peak: Mebibytes,
    pub is_over_memory: bool,
    /// True if the run was right, and stayed within the limits of [`Files::plan`].
    pub has_passed: bool,
}

type Behaviour<'a, P> = Box<dyn Fn(&mut Call<P>) + 'a>;

pub struct Simulated<'a, P: Problem = Mine> {
    behave: Behaviour<'a, P>,
    elapsed: Cell<Duration>,
    runs: RefCell<Vec<PastRun>>,
}

impl<P: Problem> Runner for Simulated<'_, P> {
    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        let wall = Duration::from_millis(1);
        let answers = judge_file::answers::<P>(input, Original).unwrap();
        let run = Run {
            ending: Ending::Exited(0),
            usage: Usage { wall, cpu: Some(Duration::ZERO), peak_bytes: 0 },
            has_read_input: true,
            found_no_program: false,
            stdout: answers.clone(),
            stderr: Stderr::default(),
        };
        let mut call = Call {
            input: input.into(),
            cases: judge_file::read::<P>(input).unwrap(),
            earlier_runs: self.runs.borrow().len(),
            stack_kib: limits.stack_kib.unwrap_or(STACK.present_kib),
            is_interrupted: false,
            flushes: false,
            mib_per_second: None,
            run,
        };
        (self.behave)(&mut call);
        let Call { input, is_interrupted: false, flushes, mib_per_second, mut run, .. } = call
        else {
            return Err(io::ErrorKind::Interrupted.into());
        };
        if let Some(most) = limits.memory
            && let Some(time) =
                mib_per_second.map(|speed| Duration::from_secs_f64((most.0 + 1.0) / speed))
            && time < run.usage.wall.min(limits.time)
        {
            (run.ending, run.usage.wall, run.stdout) =
                (Ending::UsedTooMuchMemory, time, Vec::new());
        }
        if run.usage.wall > limits.time {
            (run.ending, run.usage.wall) = (Ending::TimedOut, limits.time);
            run.stdout.truncate(if flushes { usize::MAX } else { 0 });
        }
        if let Some(speed) = mib_per_second {
            run.usage.peak_bytes = ((speed * run.usage.wall.as_secs_f64()) as u64) << 20;
        }
        if run.stdout.len() > limits.stdout_bytes {
            run.ending = Ending::PrintedTooMuch;
        }
        self.elapsed.set(self.elapsed.get() + run.usage.wall);
        self.runs.borrow_mut().push(PastRun {
            input,
            stdout: run.stdout.clone(),
            time: run.usage.wall,
            ending: run.ending.clone(),
            has_larger_stack: limits.stack_kib.is_some(),
            peak: run.peak(),
            is_over_memory: run.peak() > MEMORY_LIMIT,
            has_passed: (&run.ending, &run.stdout) == (&Ending::Exited(0), &answers)
                && run.usage.wall <= TIME_LIMIT
                && run.peak() <= MEMORY_LIMIT,
        });
        Ok(run)
    }

    fn now(&self) -> Duration {
        self.elapsed.get()
    }

    fn stack_limits(&self) -> Option<StackLimits> {
        Some(STACK)
    }

    fn show_progress(&self, _: &str) {}

    fn defer_interrupts(&self) {}
}

impl<'a, P: Problem> Simulated<'a, P> {
    pub fn new(behave: impl Fn(&mut Call<P>) + 'a) -> Self {
        let (elapsed, runs) = Default::default();
        Self { behave: Box::new(behave), elapsed, runs }
    }

    /// Runs `--test` on the `inputs`, which are named `a.in`, `b.in` and so on.
    pub fn test(self, inputs: &[&str]) -> Outcome {
        let files = Files::of(inputs);
        self.test_with(&files, &files.plan())
    }

    pub fn test_with(self, files: &Files, plan: &TestPlan) -> Outcome {
        let mut diagnosis = None;
        let outcome = self.outcome(files, |runner, output| {
            let tested = tester::test::<P>(plan, runner)?;
            let status = tester::finish::<P>(&tested, plan, output);
            diagnosis = tested.failure.map(|(_, diagnosis)| diagnosis);
            Ok(status)
        });
        Outcome { diagnosis, ..outcome }
    }

    /// Runs `--check --test` on inputs with their golden files.
    pub fn check(self, pairs: &[[&str; 2]]) -> Outcome {
        let files = Files::of(&Vec::from_iter(pairs.iter().map(|[input, _]| *input)));
        for (name, [_, golden]) in ('a'..).zip(pairs) {
            fs::write(files.0.join(format!("{name}.out")), golden).unwrap();
        }
        let goldens = Goldens::Folders(Inputs { paths: vec![files.0.clone()], recursive: false });
        self.outcome(&files, |runner, output| {
            tester::check::run::<P>(&goldens, &files.plan(), runner, output)
        })
    }

    fn outcome(
        self,
        files: &Files,
        mode: impl FnOnce(&dyn Runner, &Output) -> Result<Status, Message>,
    ) -> Outcome {
        let mut stdout = system::private_file().unwrap();
        let output = Output::to(stdout.try_clone().unwrap());
        let code = mode(&self, &output).unwrap_or_else(refuse) as u8;
        output.finish().and_then(|()| stdout.rewind()).unwrap();
        let folder = format!("{}{MAIN_SEPARATOR}", files.0.display());
        let [report, messages] =
            [io::read_to_string(stdout).unwrap(), SAID.take()].map(|it| it.replace(&folder, ""));
        Outcome {
            code,
            report,
            messages,
            diagnosis: None,
            elapsed: self.elapsed.get(),
            runs: self.runs.take(),
        }
    }
}

/// A temporary folder of inputs.
pub struct Files(pub PathBuf);

impl Files {
    pub fn of(inputs: &[impl AsRef<[u8]>]) -> Self {
        let path = env::temp_dir().join(format!("gridjudge-{}-{}", process::id(), new_seed()));
        fs::create_dir(&path).unwrap();
        for (name, input) in ('a'..).zip(inputs) {
            fs::write(path.join(format!("{name}.in")), input).unwrap();
        }
        Self(path)
    }

    /// Tests all the inputs, with a memory limit and the default time limit.
    pub fn plan(&self) -> TestPlan {
        TestPlan {
            command: "./sol".into(),
            inputs: Inputs { paths: vec![self.0.clone()], recursive: false },
            memory_limit: Some(MEMORY_LIMIT),
            ..TestPlan::default()
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

pub struct Outcome {
    pub code: u8,
    pub report: String,
    /// The warnings and errors.
    pub messages: String,
    pub diagnosis: Option<Diagnosis>,
    pub elapsed: Duration,
    pub runs: Vec<PastRun>,
}

impl Outcome {
    pub fn shown_input(&self) -> Option<&str> {
        let input = str::from_utf8(&self.diagnosis.as_ref()?.shown.test.input).ok()?;
        self.report
            .contains(&format!("):\n{}", input.replace('\r', "").replace('\u{feff}', "<U+FEFF>")))
            .then_some(input)
    }

    pub fn clue(&self) -> Option<&Clue> {
        Some(&self.diagnosis.as_ref()?.clue)
    }

    /// The report without its last line, which holds a temporary path.
    pub fn before_repeat(&self) -> &str {
        self.report.split_once("repeat: ").unwrap().0
    }

    #[track_caller]
    pub fn shows(&self, input: &str) -> &Self {
        assert_eq!(self.shown_input(), Some(input), "{}", self.report);
        self
    }

    #[track_caller]
    pub fn starts(&self, text: &str) -> &Self {
        assert!(self.report.starts_with(text), "no {text:?} at the start of:\n{}", self.report);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.report.contains(text), "no {text:?} in:\n{}", self.report);
        self
    }

    #[track_caller]
    pub fn omits(&self, texts: &[&str]) -> &Self {
        let found = texts.iter().find(|text| self.before_repeat().contains(**text));
        assert_eq!(found, None, "{}", self.report);
        self
    }
}

/// Tests a solution of Mine on one input.
pub fn test(input: &str, behave: impl Fn(&mut Call)) -> Outcome {
    Simulated::new(behave).test(&[input])
}

pub fn on_three_fields(behave: impl Fn(&mut Call)) -> Outcome {
    test(THREE_FIELDS, behave)
}

/// Tests a solution of Mine with this time limit, and without a memory limit.
pub fn within(seconds: f64, inputs: &[&str], behave: impl Fn(&mut Call)) -> Outcome {
    let (files, time_limit) = (Files::of(inputs), Some(Duration::from_secs_f64(seconds)));
    Simulated::new(behave)
        .test_with(&files, &TestPlan { time_limit, memory_limit: None, ..files.plan() })
}
