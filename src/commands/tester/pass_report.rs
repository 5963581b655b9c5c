//! The report of a pass: the totals and the highest figures of the files that passed.

use std::time::Duration;

use super::caveat::Caveat;
use super::solution::TestResult;
use super::stderr::Stderr;
use crate::base::memory::Mebibytes;
use crate::base::text::{counted, first_few};
use crate::problems::About;

/// The highest value so far, with the name of its file.
#[derive(Default)]
pub struct Highest<T>(pub T, String);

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
    cpu: Highest<Duration>,
    peak: Highest<Mebibytes>,
    slow_once: Vec<String>,
    first_forgiven: Option<String>,
    first_stderr: Option<(String, Stderr)>,
}

impl Passes {
    pub fn add(&mut self, name: &str, result: &TestResult) {
        let TestResult { test, run, was_slow_once, .. } = result;
        self.files += 1;
        self.cases += test.cases();
        self.wall.raise(run.usage.wall, name);
        self.cpu.raise(run.usage.cpu.unwrap_or_default(), name);
        self.peak.raise(run.peak(), name);
        self.slow_once.extend(was_slow_once.then(|| name.into()));
        self.first_forgiven = self.first_forgiven.take().or_else(|| forgiven(name, result));
        if !run.stderr.is_empty() {
            self.first_stderr.get_or_insert_with(|| (name.into(), run.stderr.clone()));
        }
    }

    pub fn summary(&self, about: &About) -> Vec<String> {
        let Self {
            wall: Highest(wall, slowest),
            cpu: Highest(cpu, busiest),
            peak: Highest(peak, largest),
            ..
        } = self;
        let (files, cases) = (counted(self.files, "file"), counted(self.cases, "case"));
        let [wall, cpu] = [wall, cpu].map(Duration::as_secs_f64);
        let mut lines = vec![
            format!("passed: {files}, {cases}; the slowest, {slowest}, took {wall:.3} s"),
            format!("most CPU time: {cpu:.3} s on {busiest}; most memory: {peak} on {largest}"),
        ];
        lines.extend(over_the_judges_memory(*peak, about));
        lines.extend(self.first_forgiven.clone());
        if !self.slow_once.is_empty() {
            let names = first_few(self.slow_once.iter().cloned(), self.slow_once.len() as u64);
            lines.push(format!("note: on {names}, {}", Caveat::SlowOnce));
        }
        if let Some((name, stderr)) = &self.first_stderr {
            lines.push(format!("note: the solution wrote to stderr, first on {name}:{stderr}"));
        }
        lines
    }
}

/// A note on the first thing that was forgiven in the output of a pass.
pub fn forgiven(name: &str, result: &TestResult) -> Option<String> {
    let quirk = result.mismatch.comparison.quirks.iter().find_map(|quirk| quirk.in_output())?;
    Some(format!(
        "note: the output for {name} has {quirk}; gridjudge accepts this, but a judge may not"
    ))
}

pub fn over_the_judges_memory(peak: Mebibytes, about: &About) -> Option<String> {
    let limit = about.judge_memory.filter(|&limit| peak > limit)?;
    Some(format!(
        "note: the solution used {peak} here, and the judge's limit is {} MiB; \
         a judge may count memory differently",
        limit.0
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::tester::made_up::{Call, MadeUp, THREE_FIELDS};
    use crate::commands::tester::verdict::Verdict;
    use crate::problems::Problem;
    use crate::problems::holedox::Holedox;
    use crate::problems::mine::Mine;

    const INPUT: &str = "1\n3 3 0\n";

    #[test]
    fn a_pass_shows_the_first_stderr() {
        let mut passes = Passes::default();
        for (name, text) in [("a", ""), ("b", "overflow\n"), ("c", "later\n")] {
            let solution = MadeUp::new(|call: &mut Call| call.run.stderr.add(text.as_bytes()));
            passes.add(name, &solution.result(THREE_FIELDS));
        }
        assert_eq!(
            passes.summary(&Mine::ABOUT)[2..],
            ["note: the solution wrote to stderr, first on b:\n  overflow"]
        );
    }

    #[test]
    fn one_slow_run_is_noted_and_two_are_a_time_limit() {
        let slow_for = |runs| {
            MadeUp::new(move |call: &mut Call| {
                call.takes(if call.earlier_runs < runs { 9.0 } else { 0.5 })
            })
        };
        assert_eq!(slow_for(2).result(INPUT).verdict, Verdict::TimeLimit);

        let (result, mut passes) = (slow_for(1).result(INPUT), Passes::default());
        assert_eq!(result.verdict, Verdict::Passed);
        passes.add("a.in", &result);
        let summary = passes.summary(&Mine::ABOUT);
        assert_eq!(summary[0], "passed: 1 file, 1 case; the slowest, a.in, took 0.500 s");
        assert_eq!(
            summary[2],
            "note: on a.in, one run was slow: it timed out, but a second run did not"
        );
    }

    #[test]
    fn a_pass_gives_each_highest_figure_with_its_file_and_minds_only_a_known_limit() {
        let mut passes = Passes::default();
        for (name, cpu, peak) in [("a", 30, 1 << 20), ("b", 10, (64 << 20) + 1), ("c", 20, 0)] {
            let mut result = MadeUp::new(|_: &mut Call| {}).result(INPUT);
            (result.run.usage.cpu, result.run.usage.peak_bytes) =
                (Some(Duration::from_millis(cpu)), peak);
            passes.add(name, &result);
        }
        let figures = "most CPU time: 0.030 s on a; most memory: 64.1 MiB on b";
        let note = "note: the solution used 64.1 MiB here, and the judge's limit is 64 MiB; \
                    a judge may count memory differently";
        assert_eq!(passes.summary(&Holedox::ABOUT)[1..], [figures, note]);
        assert_eq!(passes.summary(&Mine::ABOUT)[1..], [figures]);
    }

    #[test]
    fn a_pass_names_the_first_thing_that_it_forgave() {
        let notes_after = |change: fn(&str) -> Vec<u8>| {
            let mut passes = Passes::default();
            passes.add("a", &MadeUp::new(|_: &mut Call| {}).result(INPUT));
            for name in ["b", "c"] {
                let solution =
                    MadeUp::new(|call: &mut Call| call.run.stdout = change("Case #1: Xiemao"));
                let result = solution.result(INPUT);
                assert_eq!(result.verdict, Verdict::Passed);
                passes.add(name, &result);
            }
            passes.summary(&Mine::ABOUT).split_off(2)
        };
        let note = |quirk| {
            [format!(
                "note: the output for b has {quirk}; gridjudge accepts this, but a judge may not"
            )]
        };
        let leading = note("a blank line before the first answer");
        assert_eq!(notes_after(|line| format!("\n{line} \r\n").into()), leading);
        assert_eq!(
            notes_after(|line| format!("{line} \n").into()),
            note("spaces at the end of a line")
        );
        assert_eq!(
            notes_after(|line| format!("{line}\n\n").into()),
            note("a blank line after the last answer")
        );
        assert_eq!(
            notes_after(|line| format!("\u{feff}\n{line}").into()),
            note("a byte-order mark")
        );
        let utf16 = |line: &str| {
            format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        };
        assert_eq!(notes_after(utf16), note("UTF-16 encoding"));
        assert_eq!(notes_after(|line| format!("{line}\r\n").into()), [""; 0]);
        assert_eq!(notes_after(|line| line.into()), [""; 0]);
    }
}
