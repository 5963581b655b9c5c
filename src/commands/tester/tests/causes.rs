//! Which cause a report names.

use std::cell::Cell;

use super::simulated::{Call, Files, STATE, Simulated, THREE_FIELDS, on_three_fields, test};
use crate::commands::tester::TestPlan;
use crate::commands::tester::run::Ending;
use crate::problems::holedox::Holedox;

const LAYOUT: &str = "pass in the usual layout";

#[test]
fn a_solution_that_prints_nothing_gets_no_board_and_few_runs() {
    let outcome = on_three_fields(|call| {
        (call.run.has_read_input, call.run.stdout) = (false, Vec::new());
    });
    let expected = "\
wrong answer on a.in
  the solution printed nothing to stdout on any of 2 different inputs
  the input comes on stdin, and the answers must go to stdout
  0 files passed before this one

";
    assert_eq!((outcome.before_repeat(), outcome.runs.len()), (expected, 3));

    on_three_fields(|call| {
        call.crashes_if(true);
        call.run.stdout.clear();
        call.run.stderr.add(b"no such module\n");
    })
    .says("printed nothing")
    .says("its stderr:\n  no such module\n\n0 files passed before this one\n")
    .omits(&["stdin", "input ("]);
}

#[test]
fn the_same_output_for_different_inputs_is_said_first_and_the_rest_stays() {
    on_three_fields(|call| call.run.stdout = b"Case #1: Fanglaoshi\n".into())
        .starts("wrong answer on a.in\n  the solution printed the same output for 10 different")
        .says("the input comes on stdin")
        .says("explained");

    let first_case_only = |text: &str| text.lines().take(1).collect();
    let one_winner = |text: &str| text.replace("Xiemao", "Fanglaoshi");
    for outcome in [
        on_three_fields(|call| call.change_output(first_case_only)),
        on_three_fields(|call| call.change_output(one_winner)),
    ] {
        outcome.starts("wrong answer").omits(&["same output", "stdin"]);
    }
}

#[test]
fn the_stack_is_blamed_only_if_a_larger_one_passes() {
    on_three_fields(|call| call.crashes_if(u64::from(call.cells()) << 10 > call.stack_kib))
        .says("larger stack (`ulimit -s 524288`)")
        .says("your stack limit is 8192 KiB (8 MiB)")
        .omits(&[STATE]);
    on_three_fields(|call| call.crashes_if(call.cells() > 8)).starts("crash").omits(&["stack"]);
}

#[test]
fn state_is_blamed_for_a_later_wrong_answer_crash_or_hang() {
    let wrong = on_three_fields(|call| call.last_answer_is_wrong_if(call.cases.len() > 1));
    let crash = on_three_fields(|call| call.crashes_if(call.cases.len() > 2));
    let hang = on_three_fields(|call| {
        // Running two cases separately takes longer in total than the time limit.
        call.takes(3.0);
        call.hangs_if(call.cases.len() > 1);
    });
    for outcome in [wrong, crash, hang] {
        outcome.says(STATE);
    }
}

#[test]
fn state_is_not_blamed_for_time_memory_format_or_a_missing_answer() {
    on_three_fields(|call| call.takes(3.0 * call.cases.len() as f64))
        .says("finished in 9.00 s")
        .omits(&[STATE, "explained"]);
    on_three_fields(|call| call.run.usage.peak_bytes = (call.cases.len() as u64 * 40) << 20)
        .starts("memory limit")
        .omits(&[STATE, "explained"]);
    on_three_fields(|call| call.change_output(|text| text.replace('\n', "\n\n")))
        .starts("wrong format")
        .omits(&[STATE, "explained"]);
    on_three_fields(|call| call.change_output(|text| text.lines().take(1).collect()))
        .says("no answer for case 2")
        .omits(&[STATE]);
}

#[test]
fn a_time_limit_explains_the_slow_case_or_none() {
    // Shrinking runs out of time.
    let slow = |call: &mut Call| {
        call.takes(4.9);
        let is_slow = call.cases.iter().any(|field| field.board.cols == 9);
        call.hangs_if(is_slow && call.cases.len() != 2);
    };
    on_three_fields(slow)
        .says("case 2 also fails when it is run alone")
        .says("case 2 explained")
        .omits(&[STATE]);
    test("3\n1 9 0\n1 1 0\n1 1001 0\n", slow).starts("time limit").omits(&["explained"]);
}

#[test]
fn cases_that_crash_together_and_are_only_wrong_alone_get_no_cause() {
    on_three_fields(|call| {
        call.crashes_if(call.cases.len() > 1);
        call.last_answer_is_wrong_if(true);
    })
    .starts("crash")
    .shows("2\n1 1 0\n1 1 0\n")
    .omits(&["alone", "explained"]);
}

#[test]
fn the_layout_is_blamed_only_if_the_usual_one_clearly_passes() {
    const INPUT: &str = "1\n2 2 0\n\n";
    let with = |behave: fn(&mut Call, bool)| {
        test(INPUT, |call| behave(call, call.input.ends_with(b"\n\n")))
    };
    for outcome in [with(Call::crashes_if), with(Call::hangs_if)] {
        outcome.says(LAYOUT).shows(INPUT).omits(&["explained", "shrunk"]);
    }
    with(|call, has_blank_line| call.takes(if has_blank_line { 5.1 } else { 4.9 }))
        .starts("time limit")
        .omits(&[LAYOUT]);
    with(|call, has_blank_line| {
        call.crashes_if(has_blank_line);
        call.last_answer_is_wrong_if(true);
    })
    .says("fail in a different way")
    .omits(&[LAYOUT]);
}

#[test]
fn a_solution_that_cannot_read_the_statements_sample_is_told_so() {
    let files = Files::of(&[""; 0]);
    let suite = TestPlan { seed: Some(1), inputs: Default::default(), ..files.plan() };
    let solution = Simulated::new(|call: &mut Call<Holedox>| {
        call.crashes_if(call.input.windows(4).any(|bytes| bytes == b"\n4\n\n"));
    });
    solution
        .test_with(&files, &suite)
        .starts("crash (signal 11) on 15-statement-sample\n")
        .says(LAYOUT)
        .says("  14 files passed before this one\n")
        .shows(include_str!("../../../../samples/holedox/statement-sample.in"));
}

#[test]
fn a_lucky_run_names_no_cause() {
    let lucky_once = |is_experiment: fn(&Call) -> bool, input| {
        let has_been_lucky = Cell::new(false);
        test(input, |call| call.crashes_if(!is_experiment(call) || has_been_lucky.replace(true)))
    };
    lucky_once(|call| call.stack_kib > 8 << 10, "1\n1 1 0\n").omits(&["stack"]);
    lucky_once(|call| call.input == b"1\n2 2 0\n", "1\n2 2 0\n\n").omits(&[LAYOUT]);
}

#[test]
fn a_cause_must_also_hold_for_the_input_before_shrinking() {
    // Like Java, which has a stack of its own: only the shrunk input passes the experiment.
    on_three_fields(|call| {
        call.crashes_if(call.cells() > 8 || call.cells() == 8 && call.stack_kib <= 8 << 10);
    })
    .omits(&["stack"]);
    on_three_fields(|call| {
        call.crashes_if(call.cases.len() > 1);
        call.last_answer_is_wrong_if(call.cases.len() == 1 && call.cells() == 9);
    })
    .omits(&[STATE]);
    on_three_fields(|call| {
        call.crashes_if(true);
        call.last_answer_is_wrong_if(call.cases.len() == 3);
    })
    .omits(&["answers are right"]);
}

#[test]
fn right_answers_with_a_wrong_exit_code_get_no_board() {
    test(THREE_FIELDS, |call| call.run.ending = Ending::Exited(1))
        .starts("crash (exit code 1)")
        .says("only the exit code is wrong")
        .omits(&["explained"]);
    on_three_fields(|call| call.crashes_if(true)).starts("crash").omits(&["exit code"]);
}
