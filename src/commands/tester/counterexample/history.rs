//! The failures that shrinking has found.

use crate::commands::tester::solution::TestResult;

/// How many of the latest failures are kept, in case the smallest fails only sometimes.
const FAILURES_KEPT: usize = 4;

/// The first failure, followed by the latest few failures of the same kind. Each is on a smaller
/// input than the one before it.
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

    pub fn at(&mut self, step: usize) -> &mut TestResult {
        &mut self.0[step]
    }

    pub fn push(&mut self, smaller: TestResult) {
        if self.steps() >= FAILURES_KEPT {
            self.0.remove(1);
        }
        self.0.push(smaller);
    }

    /// Forgets the failures after this `step`.
    pub fn go_back_to(&mut self, step: usize) {
        self.0.truncate(step + 1);
    }

    pub fn into_smallest(mut self) -> TestResult {
        self.0.swap_remove(self.steps())
    }
}
