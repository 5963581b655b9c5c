//! Which input a report shows.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::simulated::{Call, STACK, STATE, THREE_FIELDS, on_three_fields, test};
use crate::base::rng::Rng;
use crate::commands::tester::running::Ending;

#[test]
fn an_interrupt_gives_the_smallest_input_so_far() {
    let outcome = on_three_fields(|call| {
        call.last_answer_is_wrong_if(call.cases.last().unwrap().board.cols == 3);
        call.is_interrupted = call.earlier_runs > 4;
    });
    outcome.shows("1\n1 3 0\n").says("  interrupted: ");
    assert_eq!((outcome.code, &*outcome.messages), (1, ""));
}

#[test]
fn a_failure_that_does_not_repeat_is_not_shrunk_and_gets_its_count() {
    let was_unlucky = Cell::new(false);
    on_three_fields(|call| {
        let is_unlucky = call.cases.len() == 1 && !was_unlucky.replace(true);
        call.last_answer_is_wrong_if(call.input == THREE_FIELDS.as_bytes() || is_unlucky);
    })
    .shows(THREE_FIELDS);
    for input in [THREE_FIELDS, "1\n1 1001 0\n"] {
        test(input, |call| call.crashes_if(call.earlier_runs == 0))
            .says("does not fail every time")
            .says("; it failed in 1 of 2 runs\n")
            .omits(&[STATE, "stack"]);
    }
}

#[test]
fn shrinking_stops_after_30_s_with_the_smallest_input_so_far() {
    let mines = String::from_iter((0..110).map(|cell| format!("{} {}\n", cell / 11, cell % 11)));
    let outcome = test(&format!("1\n10 11 110\n{mines}"), |call| {
        call.takes(1.0);
        call.last_answer_is_wrong_if(call.cases[0].mines.len() >= 100);
    });
    outcome.says("shrinking ran out of time");
    assert!((102..112).contains(&outcome.shown_input().unwrap().lines().count()));
    assert!((30..40).contains(&outcome.elapsed.as_secs()));
}

#[test]
fn the_smallest_input_that_fails_every_time_is_shown() {
    test("1\n1 32 0\n", |call| {
        let is_lucky = call.earlier_runs.is_multiple_of(7);
        call.crashes_if(call.cells() > 7 || call.cells() == 7 && !is_lucky);
    })
    .shows("1\n1 8 0\n")
    .says("a smaller input failed too, but not every time");
}

#[test]
fn a_stack_that_runs_out_at_a_different_depth_in_each_run_gets_a_short_input() {
    let mines = String::from_iter((0..200).map(|col| format!("0 {col}\n")));
    for seed in 0..20 {
        let rng = RefCell::new(Rng::new(seed));
        let outcome = test(&format!("1\n1000 1000 200\n{mines}"), |call| {
            let room = rng.borrow_mut().within(60_000..=62_000);
            call.crashes_if(call.cells() > room && call.stack_kib == STACK.present_kib);
        });
        assert!(outcome.says("the stack ran out").shown_input().unwrap().len() < 20);
    }
}

#[test]
fn a_step_that_cannot_be_run_again_does_not_replace_an_input_that_has_passed() {
    let runs_of_smallest = Cell::new(0);
    test("1\n1 32 0\n", |call| {
        call.is_interrupted = runs_of_smallest.get() == 2;
        runs_of_smallest.update(|runs| runs + u32::from(call.cells() == 7));
        call.crashes_if(call.cells() > 7 || call.cells() == 7 && runs_of_smallest.get() == 1);
    })
    .shows("1\n1 32 0\n");
}

#[test]
fn two_cases_shrink_together() {
    test("2\n9 9 1\n8 8\n9 9 1\n8 8\n", |call| {
        let share_a_mine = matches!(&call.cases[..], [one, other]
            if one.mines.iter().any(|mine| other.mines.contains(mine)));
        call.last_answer_is_wrong_if(share_a_mine);
    })
    .shows("2\n1 1 1\n0 0\n1 1 1\n0 0\n")
    .says("case 2 passes alone");
}

#[test]
fn a_large_board_shrinks_to_the_edge_of_the_failure() {
    test("1\n1000 1000 0\n", |call| call.crashes_if(call.cells() > 999))
        .shows("1\n16 63 0\n")
        .says("shrunk from a larger input");
}

#[test]
fn only_an_input_that_is_smaller_is_called_shrunk() {
    let wrong = |call: &mut Call| call.last_answer_is_wrong_if(true);
    for input in ["1\n1 1 0\n", "1 1 1 0"] {
        test(input, wrong).says("input (1 case, ").omits(&["shrunk"]);
    }
    test("1\n9 9 0\n", wrong).shows("1\n1 1 0\n").says("shrunk from a larger input; ");
}

#[test]
fn silence_on_some_inputs_is_shrunk() {
    test("1\n5 5 1\n2 2\n", |call| {
        if call.cases.iter().any(|field| !field.mines.is_empty()) {
            call.run.stdout.clear();
        }
    })
    .shows("1\n1 1 1\n0 0\n");
}

#[test]
fn a_peak_above_the_memory_limit_fails_and_shrinks() {
    let grows = |call: &mut Call| call.run.usage.peak_bytes = u64::from(call.cells()) << 20;
    test("1\n1 64 0\n", grows).starts("passed");
    test("2\n1 1 0\n1 900 0\n", grows)
        .starts("memory limit (64 MiB) on a.in\n")
        .says("\n  the solution's peak was 65.0 MiB\n")
        .shows("1\n1 65 0\n");
}

#[test]
fn an_illegal_input_is_not_shrunk() {
    let outcome = test("2\n1 1 0\n1 1001 0\n", |call| call.crashes_if(call.cases.len() == 2));
    outcome
        .shows("2\n1 1 0\n1 1001 0\n")
        .says("not shrunk: a judge would probably never give this input");
    outcome.says("input:3: case 2: the number of columns").omits(&[STATE]);
    assert!(
        outcome
            .messages
            .starts_with("gridjudge: a.in:3: case 2: warning: a judge would probably never")
    );
}

/// A smaller input shows a second fault. That fault must not take the place of the first.
#[test]
fn the_kind_of_failure_stays_the_same() {
    type Fault = fn(&mut Call);
    fn throws(call: &mut Call, exception: &str) {
        call.exits_with(1, &format!("Traceback\n{exception}: at {}\n", call.cells()));
    }
    let faults: [(Fault, &str); 12] = [
        (|call| call.last_answer_is_wrong_if(true), "wrong answer on"),
        (|call| call.run.stdout.clear(), "wrong answer on"),
        (|call| call.run.stdout.extend(b"Case #2: Xiemao\n"), "wrong answer on"),
        (|call| call.run.stdout = vec![b'7'; 1 << 20], "wrong answer (stopped for printing"),
        (|call| call.change_output(|text| text.replace('#', "")), "wrong format"),
        (|call| call.run.stdout.extend(b"debug\n"), "wrong format"),
        (|call| call.crashes_if(true), "crash (signal 11)"),
        (|call| call.run.ending = Ending::Exited(3), "crash (exit code 3)"),
        (|call| throws(call, "IndexError"), "crash (exit code 1)"),
        (|call| throws(call, "RecursionError"), "crash (exit code 1)"),
        (|call| call.hangs_if(true), "time limit"),
        (|call| call.run.usage.peak_bytes = 1 << 30, "memory limit"),
    ];
    for (index, (on_large, verdict)) in faults.iter().enumerate() {
        for (on_small, _) in [&faults[..index], &faults[index + 1..]].concat() {
            test("1\n1 64 0\n", |call| match call.cells() {
                20.. => on_large(call),
                10.. => on_small(call),
                _ => {}
            })
            .starts(verdict)
            .shows("1\n1 20 0\n");
        }
    }
}

#[test]
fn shrinking_a_wrong_answer_does_not_wait_for_a_hang_on_a_smaller_input() {
    let outcome = test("1\n1 1000 0\n", |call| {
        call.last_answer_is_wrong_if(call.cells() >= 20);
        call.hangs_if((10..20).contains(&call.cells()));
    });
    outcome.shows("1\n1 20 0\n").omits(&["ran out of time"]);
    let hangs = Vec::from_iter(outcome.runs.iter().filter(|run| run.ending == Ending::TimedOut));
    assert!(!hangs.is_empty() && hangs.iter().all(|run| run.time < Duration::from_secs(2)));
}
