//! The settings of `--test`, as given on the command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::running::{Runner, Solution, StartCheck};
use crate::base::memory::Mebibytes;
use crate::commands::Inputs;
use crate::problems::Algorithm;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct TestPlan {
    pub command: OsString,
    /// If there are no inputs, the suite is run.
    pub inputs: Inputs,
    pub algorithm: Algorithm,
    pub seed: Option<u64>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Mebibytes>,
    pub save: Option<PathBuf>,
    /// This is set if the COMMAND may lack its quotes.
    pub quotes_hint: Option<&'static str>,
}

impl TestPlan {
    pub fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }

    pub fn solution<'a>(
        &self,
        runner: &'a dyn Runner,
        check_start: &'a StartCheck,
    ) -> Solution<'a> {
        let (time_limit, memory_limit) = (self.time_limit(), self.memory_limit);
        Solution { runner, check_start, time_limit, memory_limit, ceiling: None, stack_kib: None }
    }
}
