//! A property test of the reports. It builds random solutions, runs a whole `--test` on each, and
//! checks every report against what is really wrong with the solution.
//!
//! Most rules must hold in every report. Luck can break two of them, so for those only the rate is
//! limited: a solution that fails at random may get a false cause, or an input that does not fail
//! again. To see the rates, run `cargo test random_solutions -- --include-ignored --nocapture`.

mod rules;
mod solution;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::simulated::{Call, Files, Simulated, TIME_LIMIT, sizes};
use crate::base::rng::Rng;
use crate::commands::tester::running::Ending;
use crate::problems::holedox::Holedox;
use crate::problems::mine::Mine;
use crate::problems::{Problem, Scale, judge_file};
use rules::Failure;
use solution::{BYTE_ORDER_MARK, RandomSolution, largest};

const FOLDERS_PER_PROBLEM: u64 = 9;

/// Files to test on. Each is short enough for a report to show it.
struct TestFolder {
    files: Files,
    inputs: Vec<Vec<u8>>,
    most_cells: u32,
}

impl TestFolder {
    /// `large` is a file with a large board, for shrinking to take many steps.
    fn new<P: Problem>(number: u64, large: &str) -> Self {
        let rng = &mut Rng::new(number);
        let mut file_of = |count| {
            let cases = (0..).map(|turn| P::GENERATE(Scale::Small, turn, rng));
            let is_short = |case: &_| judge_file::write::<P>(std::slice::from_ref(case)).len() < 50;
            judge_file::write::<P>(&Vec::from_iter(cases.filter(is_short).take(count)))
        };
        let mut inputs = match number % 4 {
            0 => vec![file_of(14)],
            1 => vec![file_of(1), file_of(4), file_of(12)],
            2 => vec![file_of(2), large.into()],
            _ => vec![large.into()],
        };
        let last = inputs.last_mut().unwrap();
        match number {
            5..=7 => *last = str::from_utf8(last).unwrap().replace('\n', "\r\n").into(),
            8 => *last = [BYTE_ORDER_MARK, last].concat(),
            _ => {}
        }
        let cases = inputs.iter().flat_map(|input| judge_file::read::<P>(input).unwrap());
        let most_cells = largest(&sizes::<P>(&Vec::from_iter(cases)));
        Self { files: Files::of(&inputs), inputs, most_cells }
    }
}

#[derive(Debug, Default)]
struct Counts {
    solutions: u32,
    runs: usize,
    /// The failures of solutions that fail at random, and how many of them got a false cause.
    unsteady: u32,
    false_causes: u32,
    /// The failures whose true cause must be named.
    causes_owed: u32,
    /// The unsteady solutions whose first failing input never passes, and how many of their shown
    /// inputs can be expected to pass when the user runs them.
    reliable_inputs_owed: u32,
    surprises: f64,
}

#[derive(Default)]
struct Totals {
    counts: Counts,
    /// For each rule that was broken: how often, and the first example.
    broken_rules: BTreeMap<&'static str, (u32, String)>,
    false_cause_example: String,
    /// The highest chance that a shown input passes, with its report.
    worst_surprise: (f64, String),
}

impl Totals {
    fn add<P: Problem>(&mut self, seed: u64, folder: &TestFolder) {
        let rng = RefCell::new(Rng::new(seed));
        let solution = RandomSolution::new(folder.most_cells, &mut rng.borrow_mut());
        let outcome =
            Simulated::new(|call: &mut Call<P>| solution.run(call, &mut rng.borrow_mut()))
                .test_with(&folder.files, &folder.files.plan());
        let example = || format!("seed {seed}: {solution:?}\n{}", outcome.report);
        self.counts.solutions += 1;
        self.counts.runs += outcome.runs.len();

        // A time-out gives a verdict only if the next run times out too.
        let timed_out = |index: usize| {
            let run = &outcome.runs[index];
            run.ending == Ending::TimedOut && !run.is_over_memory || run.time > TIME_LIMIT
        };
        let first_failure = (0..outcome.runs.len()).find(|&index| {
            !outcome.runs[index].has_passed && (!timed_out(index) || timed_out(index + 1))
        });
        let must_fail = folder.inputs.iter().any(|it| solution.chance_to_pass::<P>(it) == 0.0);
        assert_eq!(outcome.code, first_failure.is_some().into(), "{}", example());
        assert!(!must_fail || first_failure.is_some(), "{}", example());
        let Some(first_failure) = first_failure else { return };

        let runs = &outcome.runs[first_failure..];
        let failure = Failure {
            solution: &solution,
            outcome: &outcome,
            diagnosis: outcome.diagnosis.as_ref().unwrap(),
            runs,
        };
        for rule in failure.broken_rules() {
            self.broken_rules.entry(rule).or_insert_with(|| (0, example())).0 += 1;
        }
        self.counts.causes_owed += u32::from(failure.true_cause().is_some());
        if solution.is_steady() {
            return;
        }
        self.counts.unsteady += 1;
        if failure.names_false_cause() {
            self.counts.false_causes += 1;
            self.false_cause_example = example();
        }
        if let Some(chance) = failure.chance_of_a_surprise::<P>() {
            self.counts.reliable_inputs_owed += 1;
            self.counts.surprises += chance;
            if chance > self.worst_surprise.0 {
                self.worst_surprise = (chance, example());
            }
        }
    }

    fn assert_good(self) {
        let Self { counts, mut broken_rules, false_cause_example, worst_surprise } = self;
        println!("{counts:#?}");
        if 400 * counts.false_causes >= counts.unsteady {
            let rule = "under 1 in 400 of the unsteady solutions get a false cause";
            broken_rules.insert(rule, (counts.false_causes, false_cause_example));
        }
        if 50.0 * counts.surprises >= f64::from(counts.reliable_inputs_owed) {
            let rule = "under 2% of the shown inputs pass when the user runs them";
            broken_rules.insert(rule, (counts.surprises as u32, worst_surprise.1));
        }
        let describe =
            |(rule, (times, example))| format!("\nBROKEN {times} times: {rule}\n{example}");
        let broken = String::from_iter(broken_rules.into_iter().map(describe));
        assert!(broken.is_empty(), "{broken}");
    }
}

fn check_solutions(seeds: Range<u64>) {
    let folders = |new: fn(u64, &str) -> TestFolder, large| {
        Vec::from_iter((0..FOLDERS_PER_PROBLEM).map(|number| new(number, large)))
    };
    let caves = folders(TestFolder::new::<Holedox>, "20 20 2\n2 2\n2 3\n0\n\n0 0 0\n");
    let fields = folders(TestFolder::new::<Mine>, "2\n3 3 1\n1 1\n100 120 0\n");
    let mut totals = Totals::default();
    for seed in seeds {
        let folder = (seed / 2 % FOLDERS_PER_PROBLEM) as usize;
        match seed % 2 {
            0 => totals.add::<Holedox>(seed, &caves[folder]),
            _ => totals.add::<Mine>(seed, &fields[folder]),
        }
    }
    totals.assert_good();
}

#[test]
fn reports_on_random_solutions_follow_the_rules() {
    check_solutions(0..500);
}

#[test]
#[ignore = "slow"]
fn reports_on_many_random_solutions_follow_the_rules() {
    check_solutions(500..52_000);
}
