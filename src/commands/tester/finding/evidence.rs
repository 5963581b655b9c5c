//! The solution's answer to each case so far, and what its wrong answers have in common.
//!
//! These are "the cases that gridjudge tried" in a report: the cases of the user's files or of the
//! suite, and the small cases of the probes.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::slice;

use super::log::{Fingerprint, fingerprint};
use crate::commands::compare::{same_meaning, value_text};
use crate::commands::tester::running::{Passes, Test, TestResult, Verdict};
use crate::problems::mistakes::{Feature, Trend};
use crate::problems::{Algorithm, Case, Problem, judge_file, legality};

/// A feature of all the wrong cases is reported if chance would give that less often than this.
const MOST_CHANCE: f64 = 0.005;
/// The share of cases that have a feature is estimated from about this many cases.
const SAMPLE_SIZE: usize = 100;

/// With fewer cases, all the answers may be the same by chance.
const LEAST_SAME_ANSWERS: usize = 20;

pub struct Answered<C> {
    pub case: C,
    pub right: String,
    pub given: String,
    /// This is the same for all the cases of one input.
    pub input: Fingerprint,
}

impl<C> Answered<C> {
    pub fn is_wrong(&self) -> bool {
        !self.agrees_with(&self.right)
    }

    pub fn agrees_with(&self, value: &str) -> bool {
        same_meaning(self.given.as_bytes(), value.as_bytes())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WrongAnswers {
    pub wrong: u64,
    pub cases: u64,
}

pub struct Evidence<P: Problem> {
    /// The wrong answers come first, with the smallest board first. No answer is here twice.
    pub answers: Vec<Answered<P::Case>>,
    seen: HashSet<(Fingerprint, String)>,
}

impl<P: Problem> Default for Evidence<P> {
    fn default() -> Self {
        Self { answers: Vec::new(), seen: HashSet::new() }
    }
}

impl<P: Problem> Evidence<P> {
    /// This is empty unless the `first` failure has a wrong value.
    pub fn of(passes: &Passes, first: &TestResult) -> Self {
        let mut evidence = Self::default();
        if let Some(answers) = answers_of::<P>(first) {
            evidence.add(answers);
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

    /// Gives `None` if no answer is wrong.
    pub fn counts(&self) -> Option<WrongAnswers> {
        let (wrong, cases) = (self.wrong().len() as u64, self.answers.len() as u64);
        (wrong > 0).then_some(WrongAnswers { wrong, cases })
    }

    /// The answer that the solution gave to every case, if there is one.
    pub fn only_answer(&self) -> Option<&str> {
        let given = &self.answers.get(LEAST_SAME_ANSWERS - 1)?.given;
        self.answers.iter().all(|answer| answer.agrees_with(given)).then_some(given)
    }

    /// The first trend that all the wrong answers follow.
    pub fn trend(&self) -> Option<&'static Trend> {
        let holds =
            |trend: &&Trend| self.wrong().iter().all(|it| (trend.holds)(&it.right, &it.given));
        P::MISTAKES.trends.iter().find(holds)
    }

    /// Of the features that all the wrong cases have, the one that chance explains least.
    pub fn feature(&self) -> Option<&'static Feature<P::Case>> {
        let features = P::MISTAKES.features.iter();
        let chances = features.filter_map(|feature| Some((self.chance_of(feature)?, feature)));
        let (chance, feature) = chances.min_by(|one, other| one.0.total_cmp(&other.0))?;
        (chance < MOST_CHANCE).then_some(feature)
    }

    /// If every wrong case has the `feature`, gives the chance that this is an accident.
    ///
    /// The cases of one input are often alike. So only one of its wrong cases counts as a random
    /// case, and the others are compared with the right cases beside them.
    fn chance_of(&self, feature: &Feature<P::Case>) -> Option<f64> {
        let (wrong, right) = self.answers.split_at(self.wrong().len());
        if !wrong.iter().all(|answer| (feature.is_in)(&answer.case)) {
            return None;
        }
        let overall = share_with(feature, self.answers.iter())?;
        let chance_in = |input| {
            let others = wrong.iter().filter(|it| it.input == input).count() as i32 - 1;
            match share_with(feature, right.iter().filter(|it| it.input == input)) {
                // With no right case to compare with, the whole input counts as one case.
                None => overall,
                // All the right cases have the feature too, so it explains nothing.
                Some(1.0) => 1.0,
                Some(beside) => overall * beside.max(overall).powi(others),
            }
        };
        let inputs = BTreeSet::from_iter(wrong.iter().map(|it| it.input));
        Some(inputs.into_iter().map(chance_in).product())
    }
}

/// The share of the `answers` whose case has the `feature`. Gives `None` if there are no answers.
fn share_with<'a, C: 'a>(
    feature: &Feature<C>,
    answers: impl Iterator<Item = &'a Answered<C>>,
) -> Option<f64> {
    let answers = Vec::from_iter(answers);
    let sample = answers.iter().step_by(answers.len().div_ceil(SAMPLE_SIZE).max(1));
    let with_it = sample.clone().filter(|answer| (feature.is_in)(&answer.case)).count();
    (!answers.is_empty()).then(|| with_it as f64 / sample.len() as f64)
}

/// Gives `None` unless the run has passed, or has a wrong answer and one value for each case.
pub fn answers_of<P: Problem>(result: &TestResult) -> Option<Vec<Answered<P::Case>>> {
    match &result.verdict {
        Verdict::Passed => Some(answered::<P>(&result.test, None)),
        Verdict::WrongAnswer(wrong) if result.answers_to_cases() == Some(Ordering::Equal) => {
            Some(answered::<P>(&result.test, Some(&wrong.values)))
        }
        _ => None,
    }
}

/// Without `given` values, every answer was right. An illegal case is left out.
fn answered<P: Problem>(test: &Test, given: Option<&[String]>) -> Vec<Answered<P::Case>> {
    let is_legal = |input: &[u8]| legality::first_fault::<P>(input, Algorithm::Original).is_none();
    let all_are_legal = is_legal(&test.input);
    let input = fingerprint(&test.input);
    let rights = Vec::from_iter(test.answer_lines().map(value_text));
    let cases = judge_file::read::<P>(&test.input).unwrap_or_default().into_iter();
    (cases.zip(&rights).zip(given.unwrap_or(&rights)))
        .map(|((case, right), given)| Answered {
            case,
            right: right.clone(),
            given: given.clone(),
            input,
        })
        .filter(|it| all_are_legal || is_legal(&judge_file::write::<P>(slice::from_ref(&it.case))))
        .collect()
}
