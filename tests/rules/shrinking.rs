//! Which input a failure ends at, and within how much time.

use std::time::Duration;

use super::made_up::{Call, MadeUp, input_of};
use crate::commands::test::judge::Verdict;
use crate::commands::test::note::Note;

#[test]
fn a_hang_is_shrunk_under_a_short_limit() {
    let solution =
        MadeUp::new(|call: &mut Call| call.takes(if call.cells() > 2 { 1e6 } else { 0.01 }));
    let found = solution.fails("2\n1 1 0\n1 1000 0\n");
    assert_eq!((input_of(&found), &found.judged.verdict), ("1\n1 3 0\n", &Verdict::TimeLimit));
    assert!(solution.elapsed.get() < Duration::from_secs(25));
}

#[test]
fn a_merely_slow_solution_starts_over_under_the_full_limit() {
    let solution = MadeUp::new(|call: &mut Call| call.takes(0.7 * f64::from(call.cells())));
    let found = solution.fails("1\n1 16 0\n");
    assert_eq!(input_of(&found), "1\n1 8 0\n");
    assert!(!found.notes.iter().any(|note| matches!(note, Note::Unsteady { .. })));
}

#[test]
fn shrinking_stops_after_30_s_with_the_smallest_input_so_far() {
    let solution = MadeUp::new(|call: &mut Call| {
        call.takes(1.0);
        call.last_answer_is_wrong_if(call.fields[0].mines.len() >= 100);
    });
    let mines = String::from_iter((0..110).map(|cell| format!("{} {}\n", cell / 11, cell % 11)));
    let found = solution.fails(&format!("1\n10 11 110\n{mines}"));
    assert!(found.notes.contains(&Note::OutOfTime), "{:?}", found.notes);
    assert!((102..112).contains(&input_of(&found).lines().count()));
    assert!((30..35).contains(&solution.elapsed.get().as_secs()));
}

#[test]
fn a_steady_input_is_chosen_over_a_smaller_one_that_fails_at_times() {
    let solution = MadeUp::new(|call: &mut Call| {
        call.crashes_if(
            call.cells() > 7 || call.cells() == 7 && !call.earlier_runs.is_multiple_of(7),
        );
    });
    let found = solution.fails("1\n1 32 0\n");
    assert_eq!(input_of(&found), "1\n1 8 0\n");
    assert!(found.notes.contains(&Note::SmallerIsUnsteady), "{:?}", found.notes);
}

#[test]
fn two_cases_shrink_together() {
    let solution = MadeUp::new(|call: &mut Call| {
        let share_a_mine = matches!(&call.fields[..], [one, other]
            if one.mines.iter().any(|mine| other.mines.contains(mine)));
        call.last_answer_is_wrong_if(share_a_mine);
    });
    let found = solution.fails("2\n9 9 1\n8 8\n9 9 1\n8 8\n");
    assert_eq!(input_of(&found), "2\n1 1 1\n0 0\n1 1 1\n0 0\n");
    assert!(found.notes.contains(&Note::PassesAlone(2)), "{:?}", found.notes);
}
