//! The text of a failure's report, and the loop that leads to it.

use super::simulated::{Call, Simulated, THREE_FIELDS, on_three_fields, test};
use crate::commands::tester::running::Ending;

/// The last case makes the input illegal, so that it is not shrunk.
fn many_fields(count: usize) -> String {
    format!("{count}\n{}1 1001 0\n", "1 1 0\n".repeat(count - 1))
}

#[test]
fn the_report_labels_both_answers_and_escapes_the_solutions() {
    let outcome = test("1\n3 3 0\n", |call| {
        if call.cases[0].mines.is_empty() {
            call.run.stdout = b"\x1b[31mCase #1: \x07Nobody\n".into();
        }
    });
    let expected = "\
wrong answer on a.in
  the solution is wrong on 2 of the 148 cases that gridjudge tried, and each wrong answer is not the name of a player
  the two names are `Xiemao` and `Fanglaoshi`
  the output has a character that is not plain ASCII text (U+001B)

input (1 case, 8 bytes):
1
1 1 0

right answer:
  Case #1: Xiemao
the solution's answer:
  <U+001B>[31mCase #1: <U+0007>Nobody

case 1 explained:
  board: 1x1
    a
  legend: * mine, 1-8 number, a letter for each region's blanks
  region a: from (0, 0), border 0, Grundy 1
  regions: 1
  isolated: 0
  xor: 1
  click: 0 0
  (`click` is the row and column of a first click with which Xiemao wins)

shrunk from a larger input; 0 files passed first; the search for the mistake took 0.03 s
";
    assert_eq!((outcome.code, outcome.before_repeat()), (1, expected));
}

#[test]
fn a_late_wrong_answer_is_quoted_with_the_line_before_it() {
    for number in [9, 10, 20, 30] {
        let line = format!("Case #{number}: ");
        let outcome = test(&many_fields(30), |call| {
            call.change_output(|text| text.replace(&line, &format!("{line}7")));
        });
        let before = format!("({} earlier lines)\n  Case #{}: Xiemao\n", number - 2, number - 1);
        outcome.says(&format!("right answer:\n  {before}  {line}Xiemao\n"));
        outcome.says(&format!("the solution's answer:\n  {before}  {line}7Xiemao\n"));
        // The last case is illegal, so its board says nothing about the solution.
        assert_eq!(outcome.report.contains(&format!("case {number} explained")), number < 30);
    }
}

#[test]
fn a_late_wrong_format_or_extra_answer_is_quoted_and_so_is_a_later_wrong_value() {
    let with =
        |change: fn(&str) -> String| test(&many_fields(30), |call| call.change_output(change));
    with(|text| text.replace("#10", "#0"))
        .says("right answer:\n  (8 earlier lines)\n  Case #9: Xiemao\n  Case #10: Xiemao\n")
        .says("answer:\n  (8 earlier lines)\n  Case #9: Xiemao\n  Case #0: Xiemao\n");
    with(|text| format!("{text}Case #31: Xiemao\n"))
        .says("right answer:\n  (29 earlier lines)\n  Case #30: Xiemao\nthe solution's")
        .says("answer:\n  (29 earlier lines)\n  Case #30: Xiemao\n  Case #31: Xiemao\n");
    with(|text| text.replace("#20: Xiemao", "#20: Nobody").replace('#', ""))
        .says("answer:\n  Case 1: Xiemao\n")
        .says("  Case 8: Xiemao\n  (11 more lines)\n  Case 20: Nobody\n  (10 more lines)\n");
    // What a verdict forgives is not the first difference.
    with(|text| format!("\n{}", text.replace("#20: Xiemao", "#20: Nobody").replace('\n', " \r\n")))
        .says("answer:\n  (18 earlier lines)\n  Case #19: Xiemao\n  Case #20: Nobody\n");
}

#[test]
fn right_values_in_other_text_are_a_wrong_format() {
    for (right, wrong) in [("#", ""), ("\n", ""), ("\n", "\n\n")] {
        on_three_fields(|call| call.change_output(|text| text.replace(right, wrong)))
            .starts("wrong format ");
    }
}

#[test]
fn debug_lines_are_a_wrong_format_and_hide_no_answer() {
    let debugs = |text: &str| text.replace("Case", &("depth 1\n".repeat(40) + "Case"));
    on_three_fields(|call| call.change_output(debugs))
        .starts("wrong format")
        .says("40 extra lines to stdout besides its answers; the first is: depth 1")
        .says("without the extra lines:\n  Case #1: Xiemao\n\nshrunk");
    on_three_fields(|call| {
        call.last_answer_is_wrong_if(call.cells() > 8);
        call.change_output(debugs);
    })
    .starts("wrong answer")
    .says("Case #1: Xiemao7");
    on_three_fields(|call| call.change_output(|text| format!("Case #1: Nobody\n{text}")))
        .starts("wrong answer");
}

#[test]
fn the_smallest_file_runs_first_and_the_first_failure_ends_the_test() {
    let inputs = [THREE_FIELDS, "1\n1 1 0\n", "1\n10 10 0\n", "1\n1 10 0\n"];
    let passed = Simulated::new(|_: &mut Call| {}).test(&inputs);
    let order = Vec::from_iter(passed.runs.iter().map(|run| &run.input[..]));
    assert_eq!(order, [1, 3, 2, 0].map(|index| inputs[index].as_bytes()));

    let failed = Simulated::new(|call: &mut Call| call.crashes_if(call.cells() > 10)).test(&inputs);
    failed.starts("crash (signal 11) on c.in\n").says("2 files passed first");
    assert!(failed.runs.iter().all(|run| run.input != THREE_FIELDS.as_bytes()));
}

#[test]
fn a_refused_input_gives_exit_code_2_with_a_pass_or_with_a_failure() {
    for (fails, start) in [(false, "refused: 1 input; passed: 1 file"), (true, "crash")] {
        let outcome =
            Simulated::new(|call: &mut Call| call.crashes_if(fails)).test(&["1 x", THREE_FIELDS]);
        assert_eq!(outcome.starts(start).code, 2);
        assert!(outcome.messages.starts_with("gridjudge: a.in:1: "), "{}", outcome.messages);
    }
    let outcome = Simulated::new(|_: &mut Call| {}).test(&["x", "y"]);
    assert_eq!(outcome.report, "refused: 2 inputs; the solution was not run on any input\n");
}

#[test]
fn any_run_can_show_that_the_command_does_not_start() {
    let is_missing_from = |run| {
        Simulated::new(move |call: &mut Call| {
            if call.earlier_runs >= run {
                (call.run.ending, call.run.stdout) = (Ending::Exited(127), Vec::new());
                (call.run.found_no_program, call.run.has_read_input) = (true, false);
            }
        })
    };
    let pair = ["1\n1 1 0\n", "Case #1: Xiemao\n"];
    for outcome in [is_missing_from(0).test(&[pair[0]; 2]), is_missing_from(0).check(&[pair; 2])] {
        assert_eq!((outcome.code, &*outcome.report, outcome.runs.len()), (2, "", 1));
        assert!(outcome.messages.starts_with("gridjudge: cannot start `./sol`"));
    }
    for outcome in [is_missing_from(1).test(&[pair[0]; 2]), is_missing_from(1).check(&[pair; 2])] {
        assert!(outcome.code == 2 && !outcome.report.contains("crash"), "{}", outcome.report);
        assert!(outcome.messages.contains("probably rebuilt"), "{}", outcome.messages);
    }
    let in_the_search = on_three_fields(|call| {
        call.run.stdout.clear();
        call.exits_with(126, "");
        call.run.has_read_input = call.earlier_runs < 3;
        call.run.found_no_program = true;
    });
    assert_eq!((in_the_search.code, &*in_the_search.report), (2, ""));
}

#[test]
fn a_command_that_has_printed_or_read_anything_has_started() {
    for (has_printed, has_read_input) in [(true, false), (false, true)] {
        on_three_fields(|call| {
            (call.run.ending, call.run.found_no_program) = (Ending::Exited(127), true);
            call.run.has_read_input = has_read_input;
            call.run.stdout.truncate(usize::from(has_printed));
        })
        .starts("crash (exit code 127)");
    }
}
