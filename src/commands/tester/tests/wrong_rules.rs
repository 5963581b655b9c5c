//! A solution with one wrong rule is told that rule, and a solution with another mistake is not.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::slice;

use super::simulated::{Call, Files, Outcome, Simulated};
use crate::base::rng::Rng;
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::Clue;
use crate::problems::holedox::Holedox;
use crate::problems::mine::Mine;
use crate::problems::mistakes::WrongRule;
use crate::problems::{Problem, Scale, judge_file, suite};

/// The suite's files that have only small boards.
fn small_files<P: Problem>(count: usize) -> Files {
    Files::of(&Vec::from_iter(
        suite::build::<P>(1).unwrap().into_iter().take(count).map(|file| file.input),
    ))
}

/// The output stays right wherever `answer` gives nothing.
fn answer_with<P: Problem>(answer: impl Fn(&P::Case) -> Option<String>, call: &mut Call<P>) {
    let text = String::from_utf8(call.run.stdout.clone()).unwrap();
    let line = |(line, case): (&str, _)| {
        let (label, right) = line.split_once(": ").unwrap();
        format!("{label}: {}\n", answer(case).unwrap_or(right.into()))
    };
    call.run.stdout = String::from_iter(text.lines().zip(&call.cases).map(line)).into();
}

fn test<P: Problem>(files: &Files, answer: impl Fn(&P::Case) -> Option<String>) -> Outcome {
    Simulated::new(|call: &mut Call<P>| answer_with(&answer, call)).test_with(files, &files.plan())
}

fn named_rules(outcome: &Outcome) -> Vec<&str> {
    let Some(Clue::WrongRules(rules)) = outcome.clue() else { return Vec::new() };
    rules.iter().map(|fit| fit.as_if).collect()
}

fn assert_each_rule_is_named<P: Problem>(files: Files) {
    for rule in P::MISTAKES.wrong_rules {
        // A slow solution gets further probes only because a rule fits.
        let solution = Simulated::new(|call: &mut Call<P>| {
            answer_with(|case| (rule.answer)(case, 0), call);
            call.takes(0.6);
        });
        let outcome = solution.test_with(&files, &files.plan());
        assert!(named_rules(&outcome).contains(&rule.as_if), "{}:\n{}", rule.as_if, outcome.report);
        outcome.says(rule.truth).says("explained");
    }
}

#[test]
fn each_wrong_rule_is_named() {
    assert_each_rule_is_named::<Holedox>(small_files::<Holedox>(7));
    assert_each_rule_is_named::<Mine>(small_files::<Mine>(5));
}

/// Gives the number of reports, and how many of them name a rule. Each solution follows a wrong
/// rule on only some of the cases. On the others it is right, or it follows a second wrong rule.
/// No other kind of mistake is as close to a rule as these are.
fn count_wrong_names<P: Problem>(files: Files, solutions: u64) -> [usize; 2] {
    let report = |seed| {
        let (rng, rules) = (&mut Rng::new(seed), P::MISTAKES.wrong_rules);
        let mut pick = || &rules[rng.below(rules.len() as u32) as usize];
        let (first, second) = (pick(), Some(pick()).filter(|_| seed % 2 == 0));
        let percent = rng.within(10..=80);
        let rule_for = |case: &P::Case| -> Option<&WrongRule<_>> {
            let mut hasher = DefaultHasher::new();
            (seed, judge_file::write::<P>(slice::from_ref(case))).hash(&mut hasher);
            if hasher.finish() % 100 < percent.into() { Some(first) } else { second }
        };
        let outcome = test::<P>(&files, |case| (rule_for(case)?.answer)(case, 0));
        let is_one_rule = second.is_some_and(|second| second.as_if == first.as_if);
        (outcome.code == 1 && !is_one_rule).then(|| !named_rules(&outcome).is_empty())
    };
    let reports = Vec::from_iter((0..solutions).filter_map(report));
    [reports.len(), reports.iter().filter(|&&names_a_rule| names_a_rule).count()]
}

fn assert_few_wrong_names(solutions: u64) {
    let caves = count_wrong_names::<Holedox>(small_files::<Holedox>(5), solutions);
    for [reports, wrong] in [caves, count_wrong_names::<Mine>(small_files::<Mine>(4), solutions)] {
        println!("{wrong} of {reports} reports name a wrong rule");
        assert!(reports as u64 > solutions / 2 && 100 * wrong < reports, "{wrong} of {reports}");
    }
}

#[test]
fn another_mistake_is_not_given_a_rule() {
    assert_few_wrong_names(30);
}

#[test]
#[ignore = "slow"]
fn another_mistake_is_given_a_rule_in_under_1_percent_of_reports() {
    assert_few_wrong_names(500);
}

#[test]
fn without_a_rule_the_report_says_what_the_wrong_answers_have_in_common() {
    let files = small_files::<Holedox>(4);
    let right = |cave: &<Holedox as Problem>::Case| {
        let line = judge_file::answers::<Holedox>(
            &judge_file::write::<Holedox>(slice::from_ref(cave)),
            Default::default(),
        );
        str::from_utf8(&line.unwrap()).unwrap()["Case 1: ".len()..].trim().parse::<i32>().unwrap()
    };
    let with = |change: fn(i32) -> i32| {
        test::<Holedox>(&files, |cave| Some(change(right(cave)).to_string()))
    };
    with(|it| if it < 0 { it } else { it + 1 })
        .says("each wrong answer is too large by exactly 1")
        .omits(&["starting state"]);
    with(|it| if it == 3 { 5 } else { it })
        .says("each wrong answer is too large\n  the search probably misses");
    with(|it| if it == 3 { -1 } else { it })
        .says("each wrong answer is -1, although there is a route");
    with(|it| if it == 3 { 1 } else { it }).says("each wrong answer is too small");
    with(|it| it.max(0)).says("each wrong answer is for a cave where the right answer is -1");
    with(|it| if it == 0 { -1 } else { it })
        .says("in each of those cases, the head starts on the exit");
    test::<Holedox>(&files, |cave| (cave.body.len() == 8).then(|| "99".into()))
        .says("the snake has 8 segments");
    // All these snakes have a bend too, but chance explains that better.
    test::<Holedox>(&files, |cave| (cave.body.len() == 8 && is_bent(cave)).then(|| "99".into()))
        .says("the snake has 8 segments");
    test::<Holedox>(&files, |cave| (cave.body.len() == 8).then(|| "x".into()))
        .says("is not a plain whole number");
}

fn is_bent(cave: &<Holedox as Problem>::Case) -> bool {
    let head = cave.body[0];
    cave.body.iter().any(|cell| cell.row != head.row)
        && cave.body.iter().any(|cell| cell.col != head.col)
}

/// Gives the answers of the first wrong rule of Holedox, in which the head can follow the tail.
fn follows_its_tail(cave: &<Holedox as Problem>::Case) -> Option<String> {
    (Holedox::MISTAKES.wrong_rules[0].answer)(cave, 0)
}

const TAIL_ON_EXIT: &str = "2 2 2\n1 2\n1 1\n0\n\n0 0 0\n";

/// Rare cases take long to make.
#[test]
fn the_first_probe_has_only_ordinary_cases() {
    let solution = Simulated::new(|call: &mut Call<Holedox>| answer_with(follows_its_tail, call));
    let probe = judge_file::read::<Holedox>(&solution.test(&[TAIL_ON_EXIT]).runs[1].input).unwrap();
    let rng = &mut Rng::new(1);
    let ordinary = Vec::from_iter((0..300).map(|turn| Holedox::GENERATE(Scale::Small, turn, rng)));
    assert!(probe.iter().all(|cave| ordinary.iter().any(|it| it.stones == cave.stones)));
}

#[test]
fn no_rule_is_named_if_the_probe_crashes() {
    let solution = Simulated::new(|call: &mut Call<Holedox>| {
        answer_with(follows_its_tail, call);
        call.crashes_if(call.earlier_runs == 1);
    });
    let files = small_files::<Holedox>(1);
    solution.test_with(&files, &files.plan()).starts("wrong answer").omits(&["as if"]);
}

#[test]
fn no_rule_is_named_if_it_does_not_give_the_answer_to_the_shrunk_input() {
    let with = |is_odd_when_tiny: bool| {
        let solution = Simulated::new(move |call: &mut Call<Holedox>| {
            answer_with(follows_its_tail, call);
            call.last_answer_is_wrong_if(is_odd_when_tiny && call.cells() == 2);
        });
        solution.test(&[TAIL_ON_EXIT])
    };
    with(false).says("as if");
    with(true).omits(&["as if"]);
}

#[test]
fn a_feature_of_a_whole_suite_file_does_not_explain_the_wrong_answers_in_it() {
    let files = Files::of(&[""; 0]);
    let suite = TestPlan { seed: Some(1), inputs: Default::default(), ..files.plan() };
    let gives_up_after_60_moves = |line: &str| match line.split_once(": ").unwrap() {
        (case, moves) if moves.parse::<i32>().unwrap() > 60 => format!("{case}: -1\n"),
        _ => format!("{line}\n"),
    };
    Simulated::new(|call: &mut Call<Holedox>| {
        call.change_output(|text| text.lines().map(gives_up_after_60_moves).collect());
    })
    .test_with(&files, &suite)
    .says("a search that ends too early")
    .omits(&["of those cases"]);
}

#[test]
fn one_wrong_answer_shows_no_feature() {
    let files = Files::of(&[TAIL_ON_EXIT]);
    let outcome = test::<Holedox>(&files, |cave| {
        (cave.board.area() == 4 && cave.body.len() == 2).then(|| follows_its_tail(cave))?
    });
    outcome.starts("wrong answer").omits(&["as if", "of those cases"]);
}

#[test]
fn the_same_answer_every_time_is_called_that() {
    test::<Mine>(&Files::of(&["2\n3 3 0\n3 3 1\n1 1\n"]), |_| Some("Xiemao".into()))
        .says("the solution gave the same answer, `Xiemao`, to all ")
        .omits(&["as if"]);
}
