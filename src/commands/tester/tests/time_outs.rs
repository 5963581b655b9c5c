//! What a report says about a hang or a slow solution.

use std::time::Duration;

use super::simulated::{
    Call, Files, STATE, Simulated, THREE_FIELDS, TIME_LIMIT, on_three_fields, test, within,
};
use crate::base::memory::Mebibytes;
use crate::commands::tester::TestPlan;
use crate::commands::tester::running::Ending;

/// Takes the given `seconds` on a field of 1000 cells, and less on a smaller one.
fn slow(call: &mut Call, seconds: f64) {
    call.takes(seconds * f64::from(call.cells()) / 1000.0);
}

#[test]
fn a_time_out_counts_only_if_it_happens_twice() {
    let slow_for =
        |runs| on_three_fields(|call| call.takes(if call.earlier_runs < runs { 9.0 } else { 0.5 }));
    slow_for(2).starts("time limit (5 s) on a.in\n");
    slow_for(1)
        .starts("passed: 1 file, 3 cases; the slowest, a.in, took 0.500 s\n")
        .says("\nnote: on a.in, one run was slow: it timed out, but a second run did not\n");
}

#[test]
fn a_slow_run_hides_no_wrong_answer() {
    on_three_fields(|call| {
        call.takes(if call.earlier_runs == 0 { 9.0 } else { 0.1 });
        call.last_answer_is_wrong_if(true);
    })
    .starts("wrong answer")
    .says("one run was slow");
}

#[test]
fn a_hang_is_shrunk_under_a_short_limit_and_the_report_says_how_long_it_was_given() {
    let outcome = test("2\n1 1 0\n1 1000 0\n", |call| {
        call.hangs_if(call.cells() > 2);
        call.run.usage.peak_bytes = 60 << 20;
    });
    outcome
        .shows("1\n1 3 0\n")
        .says("a run that was given 5 s did not finish")
        .says("and 60.0 MiB of memory")
        .says("probably never ends")
        .omits(&["--time-limit"])
        .says("case 1 explained");
    assert!(outcome.elapsed < Duration::from_secs(22), "{}", outcome.report);
}

#[test]
fn a_slow_run_on_an_earlier_file_is_reported_with_the_failure() {
    let solution = Simulated::new(|call: &mut Call| {
        call.hangs_if(call.earlier_runs == 0);
        call.last_answer_is_wrong_if(call.cells() > 5);
    });
    solution.test(&["1\n1 1 0\n", THREE_FIELDS]).says("note: on a.in, one run was slow");
}

#[test]
fn the_short_limit_leaves_room_for_the_slowest_pass_or_a_slow_start() {
    for (inputs, start_up) in [(&["1\n7 7 0\n", "1\n1 64 0\n"][..], 0.01), (&["1\n1 64 0\n"], 0.5)]
    {
        let solution = Simulated::new(|call: &mut Call| {
            call.takes(if call.cells() < 49 { start_up } else { 0.5 });
            call.hangs_if(call.cells() > 60);
        });
        solution.test(inputs).shows("1\n1 61 0\n");
    }
}

#[test]
fn a_slow_solution_gets_one_longer_run_and_no_shrinking() {
    let outcome = test("1\n1 1000 0\n", |call| {
        slow(call, 6.0);
        call.flushes = true;
    });
    let expected = "\
time limit (5 s) on a.in
  with a limit of 8 s, the solution finished in 6.00 s, and its answers were right
  the usual causes of slowness are work on the whole board for each region or each mine, cells that are marked too late, deep recursion, and slow reading
  run again with a higher --time-limit to check the answers on every file

input (1 case, 11 bytes):
1
1 1000 0

0 files passed first; the search for the mistake took 0.00 s
";
    assert_eq!(outcome.before_repeat(), expected);
    assert_eq!(outcome.runs.len(), 2);
}

#[test]
fn the_longer_run_may_be_wrong_or_not_finish() {
    type Fault = fn(&mut Call);
    let faults: [(Fault, &str); 3] = [
        (
            |call| call.last_answer_is_wrong_if(true),
            "ran for 6.00 s, and got the verdict `wrong answer`",
        ),
        (|call| call.crashes_if(true), "`crash (signal 11)`"),
        (|call| slow(call, 60.0), "a second run, with a longer limit of 8 s, did not finish"),
    ];
    for (fault, fact) in faults {
        test("1\n1 1000 0\n", |call| {
            slow(call, 6.0);
            fault(call);
        })
        .says(fact)
        .says("a higher --time-limit")
        .omits(&["were right", "explained", "shrunk from"]);
    }
}

#[test]
fn a_longer_run_that_ends_at_the_memory_limit_is_about_memory() {
    test("1\n1 1000 0\n", |call| {
        call.hangs_if(true);
        call.mib_per_second = Some(10.0);
    })
    .says("grew to 65.0 MiB in 6.50 s, and got the verdict `memory limit (64 MiB)`")
    .says("too late or not at all")
    .omits(&["slowness", "a higher --time-limit"]);
}

#[test]
fn every_limit_in_a_report_is_exact() {
    let files = Files::of(&[THREE_FIELDS]);
    let plan = TestPlan { time_limit: Some(Duration::from_millis(1140)), ..files.plan() };
    Simulated::new(|call: &mut Call| call.hangs_if(call.cells() > 8))
        .test_with(&files, &plan)
        .starts("time limit (1.14 s)")
        .says("given 1.14 s")
        .says(" --time-limit 1.14 ");
}

#[test]
fn a_run_that_gridjudge_adds_cannot_fill_the_machine() {
    let files = Files::of(&["1\n1 1000 0\n"]);
    let plan =
        TestPlan { time_limit: Some(Duration::from_secs(1)), memory_limit: None, ..files.plan() };
    let with = |behave: fn(&mut Call)| Simulated::new(behave).test_with(&files, &plan);
    let outcome = with(|call| {
        call.hangs_if(call.cells() > 20);
        call.mib_per_second = Some(300.0);
    });
    outcome.starts("time limit").says("memory grew").omits(&["a higher --time-limit"]);
    assert!(outcome.runs.iter().all(|run| run.peak.0 < 1100.0));

    // This solution needs much memory from the start, and is only slow.
    let needs_2_gib = |call: &mut Call| {
        call.mib_per_second = Some(2048.0 / call.run.usage.wall.as_secs_f64().min(1.0))
    };
    Simulated::new(needs_2_gib).test_with(&files, &plan).starts("passed");
    let slowly = |call: &mut Call| {
        slow(call, 1.2);
        needs_2_gib(call);
    };
    Simulated::new(slowly)
        .test_with(&files, &plan)
        .says("were right")
        .omits(&["grew", "gridjudge stopped"]);
}

#[test]
fn a_very_slow_solution_is_not_shrunk_for_long() {
    let outcome = test("4\n1 1 0\n1000 1000 0\n999 999 0\n998 998 0\n", |call| {
        call.takes(0.4 + f64::from(call.cells()) / 1e5)
    });
    outcome.says("may only be slow").says("a longer limit of 8 s").omits(&["shrunk"]);
    assert!(outcome.elapsed < Duration::from_secs(25), "{}", outcome.report);
}

#[test]
fn garbage_on_a_large_input_is_only_said_to_be_stopped_and_the_users_limit_replaces_the_ceiling() {
    let with = |memory_limit| {
        let files = Files::of(&["1\n1000 1000 0\n"]);
        let plan =
            TestPlan { time_limit: Some(Duration::from_secs(1)), memory_limit, ..files.plan() };
        let makes_garbage = |call: &mut Call| {
            call.takes(3.5 * f64::from(call.cells()) / 1e6);
            call.mib_per_second = Some(500.0);
        };
        Simulated::new(makes_garbage).test_with(&files, &plan)
    };
    with(None)
        .says("s) on a.in\n  gridjudge stopped the solution after ")
        .omits(&["mark", "usual"]);
    with(Some(Mebibytes(4096.0))).says("finished in 3.50 s, and its answers were right");
}

#[test]
fn the_ceiling_does_not_fail_a_solution_that_was_slow_once() {
    let files = Files::of(&[THREE_FIELDS]);
    let solution = Simulated::new(|call: &mut Call| {
        call.takes(if call.earlier_runs == 0 { 9.0 } else { 2.0 });
        call.mib_per_second = (call.earlier_runs > 0).then_some(1000.0);
    });
    solution.test_with(&files, &TestPlan { memory_limit: None, ..files.plan() }).starts("passed");
}

#[test]
fn times_that_add_up_get_no_cause_at_any_ratio_of_time_to_limit() {
    for limit in [0.1, 0.5, 1.0, 5.0, 20.0] {
        for share in [0.03, 0.1, 0.2, 0.26, 0.4, 0.51, 0.6, 0.8, 0.99] {
            for cases in [2, 4, 50].into_iter().filter(|&cases| cases as f64 * share > 1.0) {
                let input = format!("{cases}\n{}", "1 1 0\n".repeat(cases));
                within(limit, &[&input], |call| {
                    call.takes(limit * share * call.cases.len() as f64)
                })
                .starts("time limit")
                .omits(&["alone", "never ends", "every input", "explained"]);
            }
        }
    }
}

#[test]
fn a_hang_after_an_earlier_case_is_named_unless_a_pass_is_nearly_as_slow() {
    let with = |limit, seconds| {
        within(limit, &[THREE_FIELDS], |call| {
            call.takes(seconds);
            call.hangs_if(call.cases.len() > 1);
        })
    };
    with(0.2, 0.001).says(STATE);
    with(0.5, 0.3).says(STATE).says("a longer limit of 2 s");
    with(5.0, 1.0).says(STATE);
    assert_eq!(with(5.0, 1.1).omits(&[STATE]).runs.len(), 3);
}

#[test]
fn only_an_input_that_has_failed_under_the_users_limits_is_shown() {
    const INPUT: &str = "1\n1 64 0\n";
    let hangs = |call: &mut Call| call.hangs_if(call.cells() > 20);
    let whole = within(5.0, &[INPUT], hangs);
    let last_run = whole.runs.iter().rposition(|run| run.time == TIME_LIMIT).unwrap();
    whole.shows("1\n1 21 0\n");
    for runs in 3..=last_run {
        within(5.0, &[INPUT], |call| {
            hangs(call);
            call.is_interrupted = call.earlier_runs >= runs;
        })
        .shows(INPUT);
    }
    // The user has set no memory limit, so the smaller input might finish in time.
    let outcome = within(5.0, &[INPUT], |call| {
        hangs(call);
        call.mib_per_second = (call.cells() == 21).then_some(1000.0);
    });
    assert!(outcome.shows(INPUT).runs.iter().any(|run| run.ending == Ending::UsedTooMuchMemory));
}

#[test]
fn a_stop_at_the_ceiling_is_reported_after_the_shrinking_too() {
    let with = |speed| {
        within(5.0, &["1\n1 64 0\n"], |call| {
            call.hangs_if(call.cells() > 20);
            call.mib_per_second = (call.cells() == 64).then_some(speed);
        })
    };
    with(300.0).shows("1\n1 21 0\n").says("before the shrinking, gridjudge stopped the solution");
    with(1.0).shows("1\n1 21 0\n").omits(&["before the shrinking"]);
}

#[test]
fn memory_that_grows_on_boards_of_a_medium_size_is_not_called_slowness() {
    let with = |speed| {
        within(5.0, &["1\n1 1 0\n", "2\n30 30 0\n30 30 0\n"], |call| {
            // The passing run is so slow that there is no search.
            call.takes(2.0);
            call.hangs_if(call.cases.len() > 1);
            call.mib_per_second = Some(if call.cases.len() > 1 { speed } else { 1.0 });
        })
    };
    with(100.0).says("memory grew to 800.0 MiB, which").says("too late").omits(&["only be slow"]);
    with(50.0).says("only be slow").omits(&["grew"]);
}
