//! What is kept of the runs that passed.

use std::rc::Rc;
use std::time::Duration;

use super::{Test, TestResult};
use crate::base::memory::Mebibytes;
use crate::base::system::Stderr;
use crate::commands::compare::Quirk;

/// The inputs that passed are kept until they hold this many bytes.
const BYTES_KEPT: usize = 256 << 10;

/// The highest value so far, with the name of its file.
#[derive(Default)]
pub struct Highest<T>(pub T, pub String);

impl<T: PartialOrd> Highest<T> {
    fn raise(&mut self, value: T, name: &str) {
        if value >= self.0 {
            *self = Self(value, name.into());
        }
    }
}

#[derive(Default)]
pub struct Passes {
    pub files: u64,
    pub cases: u64,
    pub wall: Highest<Duration>,
    pub cpu: Highest<Duration>,
    pub peak: Highest<Mebibytes>,
    /// The files on which the first run timed out.
    pub slow_once: Vec<String>,
    /// The first file whose output had something that a judge may not accept.
    pub first_forgiven: Option<(String, Quirk)>,
    pub stderr: LongestStderr,
    /// Their answers are evidence about a later wrong answer.
    pub first_tests: Vec<Rc<Test>>,
}

impl Passes {
    pub fn add(&mut self, name: &str, result: &TestResult) {
        let TestResult { test, run, .. } = result;
        self.files += 1;
        self.cases += test.cases;
        self.wall.raise(run.usage.wall, name);
        self.cpu.raise(run.usage.cpu.unwrap_or_default(), name);
        self.peak.raise(run.peak(), name);
        self.slow_once.extend(result.was_slow_once().then(|| name.into()));
        self.first_forgiven =
            self.first_forgiven.take().or(result.forgiven().map(|it| (name.into(), it)));
        self.stderr.add(name, &run.stderr);
        let bytes: usize = self.first_tests.iter().chain([test]).map(|it| it.input.len()).sum();
        self.first_tests.extend((bytes <= BYTES_KEPT).then(|| Rc::clone(test)));
    }

    /// The longest time that a passing input took, if any case has passed.
    pub fn slowest(&self) -> Option<Duration> {
        (self.cases > 0).then_some(self.wall.0)
    }
}

/// The stderr of the run that wrote the most. A line that every run writes, such as a timer's, then
/// cannot hide a sanitizer's error on a later file.
#[derive(Default)]
pub struct LongestStderr {
    pub files: u64,
    pub name: String,
    pub stderr: Stderr,
}

impl LongestStderr {
    pub fn add(&mut self, name: &str, stderr: &Stderr) {
        self.files += u64::from(!stderr.is_empty());
        if stderr.bytes > self.stderr.bytes {
            (self.name, self.stderr) = (name.into(), stderr.clone());
        }
    }
}
