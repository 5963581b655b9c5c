//! Runs a few small inputs that have nothing to do with the failing one. They show whether the
//! input matters at all, and how long the solution needs to start.

use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;
use std::{io, slice};

use super::log::InCommon;
use super::smaller_inputs;
use super::trials::Trials;
use crate::base::rng::Rng;
use crate::commands::tester::running::{Test, TestResult, Way};
use crate::problems::{Problem, Scale, judge_file};

/// Even a slow solution gets this many inputs. It gets more only until `TIME_ALLOWED` has passed.
const LEAST_INPUTS: usize = 3;
const TIME_ALLOWED: Duration = Duration::from_secs(5);

/// Goes on only for as long as every input gives the same result as the `failure`.
pub fn run<P: Problem>(
    trials: &mut Trials,
    failure: &TestResult,
    is_legal: bool,
) -> io::Result<()> {
    trials.show_progress("trying other inputs");
    let least_inputs = match failure.way() {
        // The text itself shows what is wrong.
        Way::Text(_) => return Ok(()),
        // The probe has been run, so only an output that never changes is still worth a look.
        Way::WrongValue
            if !failure.mismatch.values.is_empty()
                && !trials.log.all_runs_share(InCommon::Output) =>
        {
            return Ok(());
        }
        // Each time-out is a long wait, and shrinking will try the smallest input in any case.
        Way::TimeLimit if is_legal => 1,
        _ => LEAST_INPUTS,
    };
    for (count, test) in (1..).zip(other_than::<P>(&failure.test)) {
        trials.run(trials.solution, &test)?;
        let is_settled = trials.log.sameness().is_none() || !trials.log.has_read_any_input();
        if is_settled
            || count >= least_inputs
                && trials.elapsed() >= TIME_ALLOWED.min(trials.solution.time_limit)
        {
            break;
        }
    }
    Ok(())
}

/// The first inputs differ the most. The first is tiny and has no blank lines. The second has two
/// cases with different answers. The third is as small as an input can be. The rest grow in size.
fn other_than<P: Problem>(failing: &Test) -> impl Iterator<Item = Rc<Test>> {
    let file_of = |case: &P::Case| judge_file::write::<P>(slice::from_ref(case));
    let test_of = |case: &P::Case| failing.with_input::<P>(&file_of(case));
    let rng = &mut Rng::new(1);
    let mut cases = Vec::from_iter((0..64).map(|turn| P::GENERATE(Scale::Small, turn, rng)));
    cases.sort_by_cached_key(|case| file_of(case).len());

    let mut smallest = cases[0].clone();
    let Ok(()) = smaller_inputs::shrink(vec![smallest.clone()], None, |smaller| {
        let is_legal = test_of(&smaller[0]).is_some();
        if is_legal {
            smallest = smaller[0].clone();
        }
        Ok::<_, Infallible>(is_legal)
    });
    // The smallest case is a special one, such as a snake that cannot move.
    let answer_of = |case| test_of(case).map(|test| test.answers.clone());
    let special_answer = answer_of(&smallest);
    let tiny = cases.iter().find(|&case| answer_of(case) != special_answer);
    let tiny = tiny.unwrap_or(&smallest);
    let mut inputs = vec![
        judge_file::without_blank_lines(&file_of(tiny)),
        judge_file::write::<P>(&[smallest.clone(), tiny.clone()]),
        file_of(&smallest),
    ];
    inputs.extend(cases.iter().skip(9).step_by(10).map(file_of));
    let others = inputs.into_iter().filter(|input| *input != failing.input);
    others.filter_map(|input| failing.with_input::<P>(&input))
}

/// A solution that hangs only when there is no way out must not seem to hang on every input.
#[test]
fn the_first_small_cave_has_a_route() {
    use crate::problems::Algorithm::Original;
    use crate::problems::holedox::Holedox;

    let failing = Test::of::<Holedox>(b"0 0 0\n", Original).unwrap();
    let first = other_than::<Holedox>(&failing).next().unwrap();
    let moves = str::from_utf8(&first.answers).unwrap().trim().strip_prefix("Case 1: ").unwrap();
    assert!(moves.parse::<i32>().unwrap() > 0, "{moves}");
}
