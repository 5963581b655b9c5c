//! Which cause a report names.

use std::cell::{Cell, RefCell};

use super::simulated::{
    Call, Files, LAYOUT, STACK, STATE, Simulated, THREE_FIELDS, on_three_fields, test,
};
use crate::base::rng::Rng;
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::Clue;
use crate::commands::tester::running::Ending;
use crate::problems::Algorithm;
use crate::problems::holedox::Holedox;

#[test]
fn a_solution_that_prints_nothing_gets_no_input_and_the_advice_to_save_it() {
    let outcome = on_three_fields(|call| call.run.stdout.clear());
    let expected = "\
wrong answer on a.in
  the solution printed nothing to stdout on any of 6 different inputs, so this probably happens on every input
  the usual causes are reading a file in place of stdin, writing to a file or to stderr, and output that is never flushed

0 files passed first; the search for the mistake took 0.03 s; add --save FILE to write the input to a file
";
    assert_eq!(outcome.before_repeat(), expected);

    on_three_fields(|call| {
        call.crashes_if(true);
        call.run.stdout.clear();
        call.run.stderr.add(b"no such module\n");
    })
    .says("printed nothing")
    .says("a.in\nits stderr:\n  no such module\n")
    .omits(&["stdin", "input ("]);
}

#[test]
fn the_same_output_for_different_inputs_is_said_first_and_gets_no_board() {
    // The solution reads a copy of the first file, in place of stdin.
    let reads_a_file = |call: &mut Call| call.run.stdout = b"Case #1: Xiemao\n".into();
    Simulated::new(reads_a_file)
        .test(&["1\n1 1 0\n", THREE_FIELDS])
        .starts("wrong answer on b.in\n  the solution printed the same output for ")
        .says("reading a file in place of stdin")
        .omits(&["explained", "alone"]);

    let first_case_only = |text: &str| text.lines().take(1).collect();
    let one_winner = |text: &str| text.replace("Xiemao", "Fanglaoshi");
    for outcome in [
        on_three_fields(|call| call.change_output(first_case_only)),
        on_three_fields(|call| call.change_output(one_winner)),
    ] {
        outcome.starts("wrong answer").omits(&["different inputs", "stdin"]);
    }
}

#[test]
fn a_program_that_does_not_get_to_its_input_gets_no_board() {
    const BUILD_FIRST: &str = "build the solution first";
    let unread = |fault: fn(&mut Call)| {
        on_three_fields(|call| {
            call.run.has_read_input = false;
            fault(call);
        })
    };
    unread(|call| (call.run.ending, call.run.stdout) = (Ending::Exited(1), b"No heap\n".into()))
        .says("printed the same output")
        .says("a program that cannot start")
        .says("the solution's answer:\n  No heap\n")
        .omits(&["explained", BUILD_FIRST]);
    for outcome in [
        unread(|call| call.hangs_if(true)),
        unread(|call| call.takes(7.0)),
        unread(|call| call.run.usage.peak_bytes = 1 << 30),
    ] {
        outcome
            .says("before gridjudge saw the solution read")
            .says(BUILD_FIRST)
            .omits(&["explained"]);
    }
    // A compiler's cache makes the later runs quick.
    unread(|call| call.hangs_if(call.earlier_runs < 2))
        .says(BUILD_FIRST)
        .omits(&["explained", "different inputs"]);
    on_three_fields(|call| call.hangs_if(true)).omits(&[BUILD_FIRST]);
}

#[test]
fn blank_lines_are_blamed_even_if_the_crash_leaves_no_output() {
    let solution = Simulated::new(|call: &mut Call<Holedox>| {
        if call.input.windows(2).any(|bytes| bytes == b"\n\n") {
            call.crashes_if(true);
            call.run.stdout.clear();
        }
    });
    solution
        .test(&["3 3 2\n2 2\n2 3\n0\n\n0 0 0\n"])
        .says("passes when the blank lines are removed from the input")
        .says("shrunk from")
        .omits(&["printed nothing", "explained"]);
}

#[test]
fn the_stack_is_blamed_only_if_a_larger_one_passes() {
    on_three_fields(|call| call.crashes_if(u64::from(call.cells()) << 10 > call.stack_kib))
        .says("larger stack (`ulimit -s 524288`; your stack limit is 8192 KiB)")
        .omits(&[STATE]);
    on_three_fields(|call| call.crashes_if(call.cells() > 8)).starts("crash").omits(&["stack"]);
}

#[test]
fn a_case_that_passes_alone_gets_the_usual_causes_but_no_buffer_for_a_few_bytes() {
    for outcome in [
        on_three_fields(|call| call.last_answer_is_wrong_if(call.cases.len() > 1)),
        on_three_fields(|call| call.crashes_if(call.cases.len() > 2)),
        on_three_fields(|call| call.hangs_if(call.cases.len() > 1)),
    ] {
        outcome
            .says("passes alone")
            .says(STATE)
            .says("not read to its end")
            .omits(&["buffer", "explained"]);
    }
}

#[test]
fn missing_answers_are_said_first_and_are_not_blamed_on_left_over_state() {
    for outcome in [
        on_three_fields(|call| call.change_output(|text| text.lines().take(1).collect())),
        on_three_fields(|call| call.change_output(|text| text.lines().rev().take(1).collect())),
    ] {
        outcome
            .starts("wrong answer on a.in\n  the solution printed 1 answer for 2 cases\n")
            .says("a loop over the cases that is missing")
            .omits(&[STATE, "clears"]);
    }
}

#[test]
fn memory_that_adds_up_over_the_cases_is_probably_never_freed() {
    test(&format!("50\n{}", "1 1 0\n".repeat(50)), |call| {
        call.run.usage.peak_bytes = (call.cases.len() as u64 * 2) << 20;
    })
    .says("passes alone")
    .says("never freed")
    .omits(&[STATE, "buffer", "not read to its end"]);
}

#[test]
fn a_slow_solution_with_a_small_buffer_gets_its_cause_though_it_needs_many_cases() {
    test(&format!("50\n{}", "1 1 0\n".repeat(50)), |call| {
        call.takes(2.0);
        call.crashes_if(call.input.len() > 280);
    })
    .says("each half of the cases passes alone")
    .says("an input buffer");
}

#[test]
fn other_cases_are_not_blamed_for_a_format() {
    on_three_fields(|call| call.change_output(|text| text.replace('\n', "\n\n")))
        .starts("wrong format")
        .omits(&["alone", "explained"]);
}

#[test]
fn something_after_the_right_answers_gets_its_usual_causes() {
    let with_a_mine = |fault: fn(&mut Call)| {
        test("1\n3 3 1\n1 1\n", |call| {
            if call.cases.iter().any(|field| !field.mines.is_empty()) {
                fault(call);
            }
        })
    };
    for (outcome, fact) in [
        (with_a_mine(|call| call.run.stdout.extend(b"Case #9: Xiemao\n")), "2 answers for 1 case"),
        (with_a_mine(|call| call.crashes_if(true)), "all the right answers before it crashed"),
    ] {
        outcome.says(fact).says("a case that is not read to its end");
    }
    with_a_mine(|call| call.last_answer_is_wrong_if(true)).omits(&["usual causes"]);
    with_a_mine(|call| {
        call.last_answer_is_wrong_if(true);
        call.crashes_if(true);
    })
    .omits(&["right answers before"]);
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
        .starts("crash (signal 11) on the suite's file 15-statement-sample\n")
        .says(LAYOUT)
        .says("\n14 files passed first; ")
        .shows(include_str!("../../../../samples/holedox/statement-sample.in"));
}

#[test]
fn a_cause_needs_five_pairs_of_runs_that_take_turns() {
    let with_lucky_runs = |lucky| {
        let left = Cell::new(lucky);
        test("1\n1 1 0\n", |call| {
            call.crashes_if(
                call.stack_kib == STACK.present_kib || left.replace(left.get() - 1) <= 0,
            );
        })
    };
    with_lucky_runs(4).omits(&["stack"]);
    let outcome = with_lucky_runs(5);
    outcome.says("larger stack");
    let last_ten = outcome.runs.iter().rev().take(10).map(|run| run.has_larger_stack);
    assert_eq!(Vec::from_iter(last_ten), [false, true].repeat(5));
}

#[test]
fn no_cause_is_named_if_the_budget_ends_before_the_last_pair() {
    let outcome = test("1\n1000 1000 0\n", |call| {
        call.takes(4.9);
        call.crashes_if(call.cells() > 500 && call.stack_kib == STACK.present_kib);
    });
    outcome.starts("crash").omits(&["stack"]);
    assert!(outcome.runs.iter().any(|run| run.has_larger_stack && run.has_passed));
}

#[test]
fn right_answers_with_a_wrong_exit_code_get_no_board() {
    test(THREE_FIELDS, |call| call.run.ending = Ending::Exited(1))
        .starts("crash (exit code 1)")
        .says("only the exit code is wrong")
        .omits(&["explained"]);
    on_three_fields(|call| call.crashes_if(true)).starts("crash").omits(&["exit code"]);
    for stderr in ["panic: send on closed channel\n", "I give up\n"] {
        on_three_fields(|call| call.exits_with(2, stderr)).says(stderr).omits(&["usual cause"]);
    }
}

#[test]
fn a_cause_needs_the_unchanged_input_to_fail_in_every_round() {
    for lucky_round in 1..=5 {
        let rounds = Cell::new(0);
        let outcome = test("1\n1 1 0\n", |call| {
            let has_larger_stack = call.stack_kib != STACK.present_kib;
            rounds.set(rounds.get() + u32::from(has_larger_stack));
            // A failure of another kind does not make the input unsteady, and confirms nothing.
            call.last_answer_is_wrong_if(!has_larger_stack);
            call.crashes_if(!has_larger_stack && rounds.get() != lucky_round);
        });
        outcome.starts("crash").omits(&["stack"]);
    }
}

#[test]
fn a_solution_that_is_wrong_by_chance_in_each_case_is_not_told_that_its_cases_interfere() {
    let input = format!("50\n{}", "1 1 0\n".repeat(50));
    for seed in 0..100 {
        let rng = RefCell::new(Rng::new(seed));
        let outcome = test(&input, |call| {
            let spoil = |line| {
                if rng.borrow_mut().percent(10) {
                    format!("{line}7\n")
                } else {
                    format!("{line}\n")
                }
            };
            call.change_output(|text| text.lines().map(String::from).map(spoil).collect());
        });
        assert!(matches!(outcome.clue(), None | Some(Clue::Unsteady(_))), "{}", outcome.report);
    }
}

#[test]
fn an_extra_answer_is_said_first_and_is_not_blamed_on_left_over_state() {
    on_three_fields(|call| {
        if call.cases.len() > 1 {
            call.run.stdout.extend(b"Case #9: Xiemao\n");
        }
    })
    .starts("wrong answer on a.in\n  the solution printed 3 answers for 2 cases\n")
    .says("not read to its end")
    .omits(&[STATE]);
}

#[test]
fn a_solution_that_always_fails_but_not_alike_is_unsteady_and_is_still_shrunk() {
    let other_answers = |call: &mut Call| {
        let answer = format!(": {}", call.earlier_runs);
        call.change_output(|text| text.replace(": Xiemao", &answer));
    };
    on_three_fields(other_answers).says("with different answers").shows("1\n1 1 0\n");
    on_three_fields(|call| {
        call.last_answer_is_wrong_if(true);
        call.crashes_if(call.earlier_runs % 2 == 1);
    })
    .says("or in different ways");
    on_three_fields(|call| {
        let time = format!("{} ms\n", call.earlier_runs);
        call.run.stdout.extend(time.bytes());
    })
    .says("extra line")
    .omits(&["different"]);
}

#[test]
fn a_wrong_answer_on_a_board_that_only_exact_allows_gets_a_line() {
    let files =
        Files::of(&[include_str!("../../../../samples/mine/shared-cell-misleads-the-original.in")]);
    Simulated::new(|_: &mut Call| {})
        .test_with(&files, &TestPlan { algorithm: Algorithm::Exact, ..files.plan() })
        .says("a.in\n  the answer to case 1 is wrong\n  only --exact allows this input")
        .says("touches two regions");
}
