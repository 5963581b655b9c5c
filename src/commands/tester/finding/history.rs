//! The failures that shrinking has found.

use crate::commands::tester::running::TestResult;

/// The failures after the first may hold this many bytes. Beyond that, the oldest are forgotten.
const BYTES_KEPT: usize = 8 << 20;

/// The first failure, followed by failures of the same kind. Each is on a smaller input than the
/// one before it. The larger ones are kept in case the smallest fails only sometimes.
pub struct History(Vec<TestResult>);

impl History {
    pub fn new(first: TestResult) -> Self {
        Self(vec![first])
    }

    pub fn first(&self) -> &TestResult {
        &self.0[0]
    }

    pub fn smallest(&self) -> &TestResult {
        &self.0[self.steps()]
    }

    /// The number of failures after the first. This is also the index of the smallest.
    pub fn steps(&self) -> usize {
        self.0.len() - 1
    }

    pub fn at(&self, step: usize) -> &TestResult {
        &self.0[step]
    }

    /// Keeps another run of the same input in place of the one at this `step`.
    pub fn replace(&mut self, step: usize, failure: TestResult) {
        self.0[step] = failure;
    }

    pub fn push(&mut self, smaller: TestResult) {
        self.0.push(smaller);
        let bytes = |failure: &TestResult| failure.test.input.len() + failure.run.stdout.len();
        while self.steps() > 1 && self.0[1..].iter().map(bytes).sum::<usize>() > BYTES_KEPT {
            self.0.remove(1);
        }
    }

    /// Forgets the failures after this `step`.
    pub fn go_back_to(&mut self, step: usize) {
        self.0.truncate(step + 1);
    }

    pub fn into_smallest(mut self) -> TestResult {
        self.0.swap_remove(self.steps())
    }
}
