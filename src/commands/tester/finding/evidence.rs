//! The solution's answer to each case so far, and what its wrong answers have in common.

use std::collections::HashSet;
use std::slice;

use super::log::fingerprint;
use crate::commands::compare::{same_meaning, value_text};
use crate::commands::tester::running::{Passes, Test, TestResult, Way};
use crate::problems::mistakes::Feature;
use crate::problems::{Algorithm, Case, Problem, judge_file};

/// A feature of all the wrong cases is reported if chance would give that less often than this.
const MOST_CHANCE: f64 = 0.005;
/// The share of cases that have a feature is estimated from about this many cases.
const SAMPLE_SIZE: usize = 100;

pub struct Answered<C> {
    pub case: C,
    pub right: String,
    pub given: String,
}

impl<C> Answered<C> {
    pub fn is_wrong(&self) -> bool {
        !self.agrees_with(&self.right)
    }

    pub fn agrees_with(&self, value: &str) -> bool {
        same_meaning(self.given.as_bytes(), value.as_bytes())
    }
}

/// A fact, and a guess at its reason. Both come from the problem.
#[derive(Clone, Copy, Debug)]
pub struct Said {
    pub fact: &'static str,
    pub guess: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct WrongAnswers {
    pub wrong: u64,
    pub cases: u64,
    /// Only one of these two is set, because two guesses would point in different directions.
    pub trend: Option<Said>,
    pub feature_of_all: Option<Said>,
    /// A rare feature of the case that the report shows.
    pub feature_of_shown: Option<Said>,
}

pub struct Evidence<P: Problem> {
    /// The wrong answers come first, with the smallest board first. No answer is here twice.
    pub answers: Vec<Answered<P::Case>>,
    seen: HashSet<(u64, String)>,
}

impl<P: Problem> Evidence<P> {
    /// This is empty unless the `first` failure has a wrong value.
    pub fn of(passes: &Passes, first: &TestResult) -> Self {
        let mut evidence = Self { answers: Vec::new(), seen: HashSet::new() };
        if first.way() == Way::WrongValue {
            evidence.add(answers_of::<P>(first));
            passes.first_tests.iter().for_each(|test| evidence.add(answered::<P>(test, None)));
        }
        evidence
    }

    pub fn add(&mut self, answers: Vec<Answered<P::Case>>) {
        for answer in answers {
            let input = judge_file::write::<P>(slice::from_ref(&answer.case));
            if self.seen.insert((fingerprint(&input), answer.given.clone())) {
                self.answers.push(answer);
            }
        }
        self.answers.sort_by_cached_key(|it| (!it.is_wrong(), it.case.board().area()));
    }

    pub fn wrong(&self) -> &[Answered<P::Case>] {
        &self.answers[..self.answers.partition_point(Answered::is_wrong)]
    }

    /// What is true of all the wrong answers, including those of the `shown` failure.
    pub fn describe(mut self, shown: &TestResult) -> Option<WrongAnswers> {
        let shown = answers_of::<P>(shown);
        let shown_case = &shown.iter().find(|it| it.is_wrong())?.case;
        let said = |feature: &Feature<_>| Said { fact: feature.fact, guess: feature.guess };
        let features = P::MISTAKES.features.iter();
        let feature_of_shown =
            features.clone().find(|it| it.is_rare && (it.is_in)(shown_case)).map(said);
        self.add(shown);

        let wrong = self.wrong();
        let follows =
            |holds: fn(&str, &str) -> bool| wrong.iter().all(|it| holds(&it.right, &it.given));
        let trend = P::MISTAKES.trends.iter().find(|trend| follows(trend.holds));
        let chances = features.filter_map(|feature| Some((self.chance_of(feature)?, feature)));
        let least_likely = chances.min_by(|one, other| one.0.total_cmp(&other.0));
        let feature_of_all =
            least_likely.filter(|(chance, _)| *chance < MOST_CHANCE).map(|(_, it)| said(it));
        let feature_of_all = feature_of_all.filter(|_| !trend.is_some_and(|it| it.is_specific));
        let trend = trend.filter(|_| feature_of_all.is_none());
        Some(WrongAnswers {
            wrong: wrong.len() as u64,
            cases: self.answers.len() as u64,
            trend: trend.map(|trend| Said { fact: trend.fact, guess: trend.guess }),
            feature_of_all,
            feature_of_shown: feature_of_shown.filter(|_| feature_of_all.is_none()),
        })
    }

    /// If every wrong case has the `feature`, gives the chance that as many random cases all have it.
    fn chance_of(&self, feature: &Feature<P::Case>) -> Option<f64> {
        let has_it = |answer: &&Answered<_>| (feature.is_in)(&answer.case);
        self.wrong().iter().all(|answer| has_it(&answer)).then(|| {
            let sample = self.answers.iter().step_by(self.answers.len().div_ceil(SAMPLE_SIZE));
            let share = sample.clone().filter(has_it).count() as f64 / sample.len() as f64;
            share.powi(self.wrong().len() as i32)
        })
    }
}

/// This is empty if the output does not show one value for each case.
pub fn answers_of<P: Problem>(result: &TestResult) -> Vec<Answered<P::Case>> {
    match result.way() {
        Way::Passed | Way::Text(_) => answered::<P>(&result.test, None),
        _ => answered::<P>(&result.test, Some(&result.mismatch.values)),
    }
}

/// Without `given` values, every answer was right. An illegal case is left out.
fn answered<P: Problem>(test: &Test, given: Option<&[String]>) -> Vec<Answered<P::Case>> {
    let is_legal =
        |input: &[u8]| judge_file::first_fault::<P>(input, Algorithm::Original).is_none();
    let all_are_legal = is_legal(&test.input);
    let rights = Vec::from_iter(test.answer_lines().map(value_text));
    let cases = judge_file::read::<P>(&test.input).unwrap_or_default().into_iter();
    (cases.zip(&rights).zip(given.unwrap_or(&rights)))
        .map(|((case, right), given)| Answered { case, right: right.clone(), given: given.clone() })
        .filter(|it| all_are_legal || is_legal(&judge_file::write::<P>(slice::from_ref(&it.case))))
        .collect()
}
