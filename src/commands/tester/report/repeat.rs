//! The command that runs a test again.

use std::path::PathBuf;

use crate::base::text::exact_seconds;
use crate::commands::paths::is_stream;
use crate::commands::quoting::{file_word, word};
use crate::commands::tester::TestPlan;
use crate::problems::Algorithm;

/// The line with the command that tests the `paths`. If there are none, it tests the suite with
/// this `seed`.
pub fn line(label: &str, problem: &str, plan: &TestPlan, paths: &[PathBuf], seed: u64) -> String {
    let (streams, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_stream(path));
    let mut words = Vec::from_iter(files.into_iter().map(|path| file_word(path)));
    words.extend(streams.first().map(|_| "-".into()));
    words.extend(words.is_empty().then(|| format!("--seed {seed}")));
    words.extend(
        (plan.inputs.recursive && paths == plan.inputs.paths).then(|| "--recursive".into()),
    );
    words.extend(["--test".into(), word(&plan.command)]);
    words.extend(plan.time_limit.map(|limit| format!("--time-limit {}", exact_seconds(limit))));
    words.extend(plan.memory_limit.map(|limit| format!("--memory-limit {}", limit.0)));
    words.extend((plan.algorithm == Algorithm::Exact).then(|| "--exact".into()));
    let note = match streams.is_empty() {
        true => "",
        false => "note: to repeat this test, send the same input to stdin again\n",
    };
    format!("{note}{label}: gridjudge {problem} {}", words.join(" "))
}
