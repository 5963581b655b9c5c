//! Finds the wrong rules that give exactly the solution's answers, on the cases that passed as well
//! as on those that failed. This must come before shrinking, because one small case shows little.
//!
//! # How chance is ruled out
//!
//! A rule must give every answer so far, and among them as many different wrong answers as the
//! problem asks for. That is not enough if all the cases are of one kind, as those of one suite file
//! are, because two different mistakes can agree on all of them. So the solution gets one more
//! input, the *probe*. It has small cases of every kind, and many on which the fitting rules are
//! wrong. Without its answers, as after a crash, no rule is named. Last, a rule must also give the
//! answers to the shrunk input.

use std::time::Duration;

use super::evidence::{Answered, Evidence, answers_of};
use super::trials::Trials;
use crate::base::rng::Rng;
use crate::commands::compare::value;
use crate::commands::tester::running::{Passes, TestResult};
use crate::problems::mistakes::WrongRule;
use crate::problems::{Algorithm, Problem, Scale, judge_file};

/// If more rules fit, naming them all would not help.
const MOST_RULES: usize = 3;
/// A further probe is run if there are still too few wrong answers.
const MOST_PROBES: usize = 3;
/// After this time, a further probe is run only if a rule fits.
const TIME_TO_PROBE: Duration = Duration::from_millis(500);
const PROBE_CASES: usize = 50;
/// The number of random cases that the probe is chosen from.
const POOL_CASES: u64 = 300;

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub as_if: &'static str,
    pub truth: &'static str,
    /// The index among the problem's wrong rules.
    rule: usize,
    variant: u32,
    /// The number of cases that were not too heavy for the rule, and how many of them are wrong.
    pub cases: usize,
    wrong: usize,
}

/// Gives the solution's answers, including those to the probes, and the rules that fit them all.
pub fn find<P: Problem>(trials: &mut Trials, passes: &Passes) -> (Evidence<P>, Vec<Fit>) {
    let mut evidence = Evidence::of(passes, &trials.first);
    if evidence.wrong().is_empty() {
        return (evidence, Vec::new());
    }
    trials.show_progress("comparing the answers with common mistakes");
    let (rng, enough) = (&mut Rng::new(1), P::MISTAKES.least_wrong_answers);
    let mut fits = fits_among(0..P::MISTAKES.wrong_rules.len(), &evidence);
    for round in 0..MOST_PROBES {
        let mut pool =
            if round > 0 && !fits.is_empty() { (P::MISTAKES.rare_cases)(rng) } else { Vec::new() };
        pool.extend((0..POOL_CASES).map(|turn| P::GENERATE(Scale::Small, turn, rng)));
        let probe = trials.first.test.with_input::<P>(&probe::<P>(&pool, &fits));
        let result = probe.and_then(|probe| trials.run(trials.impatient(trials.solution), &probe));
        let Some(answers) = result.as_ref().and_then(answers_of::<P>) else {
            return (evidence, Vec::new());
        };
        evidence.add(answers);
        fits = fits_among(fits.iter().map(|fit| fit.rule), &evidence);
        // More wrong answers also show better what they have in common.
        if evidence.wrong().len() >= enough || fits.is_empty() && trials.elapsed() > TIME_TO_PROBE {
            break;
        }
    }
    (evidence, if_sure::<P>(fits))
}

/// Gives no rule if there are too many, or if one of them rests on too few wrong answers.
fn if_sure<P: Problem>(fits: Vec<Fit>) -> Vec<Fit> {
    let is_sure = fits.len() <= MOST_RULES
        && fits.iter().all(|fit| fit.wrong >= P::MISTAKES.least_wrong_answers);
    if is_sure { fits } else { Vec::new() }
}

/// The `rules` that also give the answers to the `shrunk` input.
pub fn still_fit<P: Problem>(rules: Vec<Fit>, shrunk: &TestResult) -> Vec<Fit> {
    let answers = answers_of::<P>(shrunk).unwrap_or_default();
    // Several variants may have fitted so far, and only the first of them was kept.
    rules.into_iter().filter(|kept| first_fit::<P>(kept.rule, &answers).is_some()).collect()
}

fn fits_among<P: Problem>(rules: impl Iterator<Item = usize>, evidence: &Evidence<P>) -> Vec<Fit> {
    rules.filter_map(|rule| first_fit::<P>(rule, &evidence.answers)).collect()
}

fn first_fit<P: Problem>(rule: usize, answers: &[Answered<P::Case>]) -> Option<Fit> {
    let &WrongRule { as_if, truth, variants, .. } = &P::MISTAKES.wrong_rules[rule];
    (0..variants).find_map(|variant| {
        let mut fit = Fit { as_if, truth, rule, variant, cases: 0, wrong: 0 };
        for answer in answers {
            match fit.answer::<P>(&answer.case) {
                Some(value) if answer.agrees_with(&value) => {
                    fit.cases += 1;
                    fit.wrong += usize::from(answer.is_wrong());
                }
                // If even the first case is too heavy, the others are not worth the time.
                None if fit.cases > 0 => {}
                _ => return None,
            }
        }
        Some(fit)
    })
}

impl Fit {
    fn answer<P: Problem>(&self, case: &P::Case) -> Option<String> {
        (P::MISTAKES.wrong_rules[self.rule].answer)(case, self.variant)
    }
}

fn probe<P: Problem>(pool: &[P::Case], suspects: &[Fit]) -> Vec<u8> {
    let rights = judge_file::answers::<P>(&judge_file::write::<P>(pool), Algorithm::Original)
        .unwrap_or_default();
    let rights = rights.split(|&byte| byte == b'\n').flat_map(value);
    let is_telling = |(case, right): &(&P::Case, &[u8])| {
        suspects
            .iter()
            .flat_map(|fit| fit.answer::<P>(case))
            .any(|value| value.as_bytes() != *right)
    };
    let telling =
        pool.iter().zip(rights).filter(is_telling).map(|(case, _)| case).take(PROBE_CASES * 3 / 5);
    judge_file::write::<P>(&Vec::from_iter(
        telling.chain(pool.iter().rev()).take(PROBE_CASES).cloned(),
    ))
}

#[test]
fn a_rule_is_named_only_with_many_wrong_answers_and_few_rivals() {
    use crate::problems::holedox::Holedox;

    let fit = |wrong| Fit { as_if: "", truth: "", rule: 0, variant: 0, cases: 100, wrong };
    let named = |fits: &[Fit]| if_sure::<Holedox>(fits.into()).len();
    assert_eq!([named(&[fit(30); 3]), named(&[fit(30); 4]), named(&[fit(1)])], [3, 0, 0]);
}

#[test]
fn a_rule_is_tried_on_the_smallest_wrong_case_first_and_is_given_up_if_that_is_too_heavy() {
    use crate::problems::mine::Mine;

    let answers = || {
        let wrong =
            |case| Answered { case, right: "Xiemao".into(), given: "Fanglaoshi".into(), input: 0 };
        Vec::from_iter(judge_file::read::<Mine>(b"2 99 99 0 1 1 0").unwrap().into_iter().map(wrong))
    };
    let rules = || 0..Mine::MISTAKES.wrong_rules.len();
    assert!(rules().all(|rule| first_fit::<Mine>(rule, &answers()[..1]).is_none()));
    let mut evidence = Evidence::<Mine>::default();
    evidence.add(answers());
    assert!(fits_among(rules(), &evidence).iter().any(|fit| fit.cases == 1));
}
