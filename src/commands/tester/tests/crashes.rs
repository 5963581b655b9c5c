//! What a report makes of the size of the input on which a solution crashes or grows.

use super::simulated::{Call, Outcome, Simulated, test};
use crate::commands::tester::running::Ending;
use crate::problems::holedox::Holedox;

fn throws_above(cells: u32, exception: &str) -> Outcome {
    test("1\n100 100 0\n", |call| {
        if call.cells() > cells {
            (call.run.ending, call.run.stdout) = (Ending::Exited(1), Vec::new());
            call.run.stderr.add(exception.as_bytes());
        }
    })
}

#[test]
fn a_runtimes_own_stack_gets_advice_for_that_runtime() {
    const JAVA: &str = "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Main.fill";
    throws_above(5000, JAVA)
        .says("recursion went too deep")
        .says("-Xss")
        .omits(&["ulimit", "explained"]);
    throws_above(999, "RecursionError: maximum recursion depth").says("setrecursionlimit");
    throws_above(1, JAVA).says("probably never ends").omits(&["-Xss"]);
}

#[test]
fn only_a_crash_that_needs_room_is_blamed_on_an_array_or_on_recursion() {
    throws_above(999, "Segmentation fault").says("a queue that is too small, and deep recursion");
    throws_above(999, "IndexError").says("a queue that is too small").omits(&["recursion"]);
    throws_above(1, "IndexError")
        .says("even on a small input")
        .says("case 1 explained")
        .omits(&["too small", "recursion"]);
}

#[test]
fn a_route_of_no_moves_gets_no_empty_line() {
    let solution = Simulated::new(|call: &mut Call<Holedox>| {
        let is_on_exit = |cave: &<Holedox as crate::problems::Problem>::Case| {
            cave.body[0].row + cave.body[0].col == 2
        };
        if call.cases.iter().any(is_on_exit) {
            call.run.stdout.clear();
            call.crashes_if(true);
        }
    });
    solution
        .test(&["1 2 2\n1 1\n1 2\n0\n\n0 0 0\n"])
        .says("the head starts on the exit")
        .omits(&["moves:"]);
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
