//! What a report makes of an error on stderr, and of the size of the failing input.

use super::simulated::{Call, Outcome, test};

fn fails_above(cells: u32, code: i32, stderr: &str) -> Outcome {
    test("1\n100 100 0\n", |call| {
        if call.cells() > cells {
            call.run.stdout.clear();
            call.exits_with(code, stderr);
        }
    })
}

#[test]
fn a_stack_overflow_is_quoted_first_with_any_exit_code_and_amid_any_lines() {
    const JAVA: &str = "Exception in thread \"Thread-0\" java.lang.StackOverflowError\n";
    let stderr = ["debug\n".repeat(50), JAVA.into(), "\tat Main.fill\n".repeat(1024)].concat();
    for code in [0, 1] {
        fails_above(5000, code, &stderr)
            .says("a.in\nits stderr:\n  debug\n")
            .says(&format!("  (42 more lines)\n  {JAVA}  \tat Main.fill\n  (1019 more lines)\n"))
            .says("\n\nwhat gridjudge found:\n  the solution's stack ran out\n")
            .says("deep recursion and large local arrays")
            .says("use a queue");
    }
    fails_above(1, 1, JAVA)
        .says("large local arrays")
        .says("probably never ends")
        .omits(&["use a queue"]);
}

#[test]
fn the_stderr_of_a_run_that_answers_every_case_is_no_clue() {
    test("1\n100 100 0\n", |call| {
        call.last_answer_is_wrong_if(call.cells() > 3);
        call.exits_with(0, if call.cells() > 20 { "error: stack overflow\n" } else { "debug\n" });
    })
    .starts("wrong answer on a.in\n  the solution is wrong on ")
    .shows("1\n2 2 0\n")
    .says("Xiemao7\nits stderr:\n  debug\n");
}

#[test]
fn only_a_crash_that_needs_room_is_blamed_on_an_array_and_its_own_stderr_gets_no_guess() {
    fails_above(999, 1, "").says("a queue that is too small, and deep recursion");
    fails_above(1, 1, "").says("even on a small input").says("explained").omits(&["too small"]);
    for cells in [0, 1, 999] {
        for (code, line) in [(1, "StopIteration\n"), (0, "java.util.NoSuchElementException\n")] {
            fails_above(cells, code, line)
                .says(&format!("a.in\nits stderr:\n  {line}"))
                .omits(&["usual cause"]);
        }
    }
}

#[test]
fn a_wrong_answer_that_needs_the_largest_side_is_blamed_on_an_array() {
    let needs = |cols| {
        test("1\n9 1000 0\n", |call| {
            if call.cases[0].board.cols >= cols {
                call.change_output(|text| text.replace("Xiemao", "Fanglaoshi"));
            }
        })
    };
    needs(1000).says("below a board of 1x1000\n  1000 is the largest legal side, so an array");
    needs(999).omits(&["largest legal side"]);
}

#[test]
fn a_run_that_is_cut_off_says_how_far_it_came() {
    // The last case is too large for the judge, so the input is not shrunk.
    const FOUR_FIELDS: &str = "4\n1 1 0\n1 1 0\n1 1 0\n1 1001 0\n";
    for fault in [Call::crashes_if, Call::hangs_if] {
        let outcome = test(FOUR_FIELDS, |call| {
            call.flushes = true;
            if call.cases.len() == 4 {
                call.change_output(|text| text.split_inclusive('\n').take(3).collect());
                fault(call, true);
            }
        });
        outcome.says("\n  it answered 3 of 4 cases\n");
    }
}

#[test]
fn much_memory_on_a_small_input_points_at_the_marks() {
    test("1\n9 9 0\n", |call| {
        call.run.usage.peak_bytes = if call.cells() > 3 { 300 << 20 } else { 2 << 20 }
    })
    .says("grew to 300.0 MiB on a small input\n  the search probably does not mark");
}
