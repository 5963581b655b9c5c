//! Time and memory: when they fail a solution, and what a pass says of them.

use std::time::Duration;

use super::made_up::{Call, MadeUp, input_of};
use crate::commands::test::judge::Verdict;
use crate::commands::test::note::Note;
use crate::commands::test::passes::Passes;
use crate::problems::Problem;
use crate::problems::holedox::Holedox;
use crate::problems::mine::Mine;

const INPUT: &str = "1\n3 3 0\n";

#[test]
fn one_slow_run_is_noted_and_two_are_a_time_limit() {
    let slow_for = |runs| {
        MadeUp::new(move |call: &mut Call| {
            call.takes(if call.earlier_runs < runs { 9.0 } else { 0.5 })
        })
    };
    assert_eq!(slow_for(2).judged(INPUT).verdict, Verdict::TimeLimit);

    let (judged, mut passes) = (slow_for(1).judged(INPUT), Passes::default());
    assert_eq!(judged.verdict, Verdict::Passed);
    passes.add("a.in", &judged);
    let summary = passes.summary(&Mine::ABOUT);
    assert_eq!(summary[0], "passed: 1 file, 1 case; the slowest, a.in, took 0.500 s");
    assert_eq!(
        summary[2],
        "note: on a.in, one run was slow: it timed out, but a second run did not"
    );
}

#[test]
fn a_slow_run_hides_no_wrong_answer() {
    let solution = MadeUp::new(|call: &mut Call| {
        call.takes(if call.earlier_runs == 0 { 9.0 } else { 0.1 });
        call.last_answer_is_wrong_if(true);
    });
    let found = solution.fails(INPUT);
    assert_eq!(found.judged.verdict, Verdict::WrongAnswer);
    assert!(found.notes.contains(&Note::SlowOnce));
}

#[test]
fn a_peak_above_the_limit_fails_and_shrinks() {
    let solution =
        MadeUp::new(|call: &mut Call| call.run.usage.peak_bytes = u64::from(call.cells()) << 20);
    assert_eq!(solution.judged("1\n1 64 0\n").verdict, Verdict::Passed);
    let found = solution.fails("2\n1 1 0\n1 900 0\n");
    assert_eq!((input_of(&found), &found.judged.verdict), ("1\n1 65 0\n", &Verdict::MemoryLimit));
}

#[test]
fn a_pass_gives_each_highest_figure_with_its_file_and_minds_only_a_known_limit() {
    let mut passes = Passes::default();
    for (name, cpu, peak) in [("a", 30, 1 << 20), ("b", 10, (64 << 20) + 1), ("c", 20, 0)] {
        let mut judged = MadeUp::new(|_: &mut Call| {}).judged(INPUT);
        (judged.run.usage.cpu, judged.run.usage.peak_bytes) =
            (Some(Duration::from_millis(cpu)), peak);
        passes.add(name, &judged);
    }
    let figures = "most CPU time: 0.030 s on a; most memory: 64.1 MiB on b";
    let note = "note: 64.1 MiB is more than the judge's limit of 64 MiB";
    assert_eq!(passes.summary(&Holedox::ABOUT)[1..], [figures, note]);
    assert_eq!(passes.summary(&Mine::ABOUT)[1..], [figures]);
}
