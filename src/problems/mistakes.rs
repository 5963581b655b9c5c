//! What a problem knows about the mistakes that people make in it. The tester compares a
//! solution's answers with these, and needs to know nothing else about the problem.

use crate::base::rng::Rng;

pub struct Mistakes<C: 'static> {
    pub wrong_rules: &'static [WrongRule<C>],
    /// A rule is named only if it gives this many different wrong answers of the solution. The
    /// fewer values an answer can have, the more often two mistakes agree by chance.
    pub least_wrong_answers: usize,
    /// Makes small cases for the rules that random cases rarely show.
    pub rare_cases: fn(&mut Rng) -> Vec<C>,
    /// The first trend that all the wrong answers follow is reported.
    pub trends: &'static [Trend],
    pub features: &'static [Feature<C>],
    /// What solutions often forget to clear between two cases.
    pub left_over_state: &'static str,
    /// The usual causes of a slow solution.
    pub slowness: &'static str,
    /// The most rows or columns that the judge allows.
    pub largest_side: u32,
}

/// One thing in the statement that a reader can get wrong.
pub struct WrongRule<C> {
    /// This completes the sentence "the solution answers as if".
    pub as_if: &'static str,
    /// What the statement really says.
    pub truth: &'static str,
    /// The number of ways to make this mistake that give different answers.
    pub variants: u32,
    /// Gives the value of the answer to a legal case, or `None` if the case is too heavy.
    pub answer: fn(&C, variant: u32) -> Option<String>,
}

/// A way in which a wrong value can differ from the right one.
pub struct Trend {
    pub holds: fn(right: &str, wrong: &str) -> bool,
    /// This completes a sentence that starts with "each wrong answer".
    pub fact: &'static str,
    pub guess: &'static str,
    /// True if this points to one mistake, so that it is a better clue than any [`Feature`].
    pub is_specific: bool,
}

/// Something that only some cases have, and that a mistake may need.
pub struct Feature<C> {
    pub is_in: fn(&C) -> bool,
    /// This completes a sentence that starts with "in each of those cases,".
    pub fact: &'static str,
    /// This must say "probably" or "the usual cause".
    pub guess: &'static str,
}

#[test]
fn every_guess_from_a_feature_is_worded_as_a_guess() {
    use super::{Problem, holedox::Holedox, mine::Mine};

    let caves = Holedox::MISTAKES.features.iter().map(|feature| feature.guess);
    for guess in caves.chain(Mine::MISTAKES.features.iter().map(|feature| feature.guess)) {
        assert!(guess.contains("probably") || guess.starts_with("the usual cause"), "{guess}");
    }
}

/// A wrong rule must differ from the statement in nothing but its one change.
#[cfg(test)]
pub fn assert_plain_solver_is_right<P: super::Problem>(answer: fn(&P::Case) -> Option<String>) {
    use super::{Algorithm, Scale, judge_file};

    let rng = &mut Rng::new(1);
    let mut solved = 0;
    for case in (0..1000).map(|turn| P::GENERATE(Scale::Small, turn, rng)) {
        let Some(value) = answer(&case) else { continue };
        let line = judge_file::answers::<P>(&judge_file::write::<P>(&[case]), Algorithm::Original);
        assert!(line.unwrap().ends_with(format!(": {value}\n").as_bytes()));
        solved += 1;
    }
    assert!(solved > 900, "{solved}");
}

/// Each example has some words of one rule, a legal case, and the wrong answer that follows from
/// those words. Work out that answer without the rule's code. `file_of` makes a case a whole input.
#[cfg(test)]
pub fn assert_rules_give<P: super::Problem>(
    examples: &[(&str, &str, &str)],
    file_of: fn(&str) -> String,
) {
    use super::{Algorithm::Original, judge_file};

    let rules = P::MISTAKES.wrong_rules;
    let first_with = |words| rules.iter().map(|rule| rule.as_if).find(|it| it.contains(words));
    let own_examples = |rule: &WrongRule<P::Case>| {
        Vec::from_iter(examples.iter().filter(|(words, ..)| first_with(words) == Some(rule.as_if)))
    };
    let follows = |code: &WrongRule<P::Case>, words: &WrongRule<P::Case>| {
        own_examples(words).iter().all(|&&(_, case, wrong)| {
            let file = file_of(case).into_bytes();
            assert!(super::legality::first_fault::<P>(&file, Original).is_none(), "{case}");
            let right = judge_file::answers::<P>(&file, Original).unwrap();
            assert!(!right.ends_with(format!(": {wrong}\n").as_bytes()), "{case}");
            (code.answer)(&judge_file::read::<P>(&file).unwrap()[0], 0).unwrap() == wrong
        })
    };
    for (index, rule) in rules.iter().enumerate() {
        assert!(!own_examples(rule).is_empty() && follows(rule, rule), "{}", rule.as_if);
        for other in &rules[..index] {
            let can_be_swapped = follows(rule, other) && follows(other, rule);
            assert!(!can_be_swapped, "{}, and {}", rule.as_if, other.as_if);
        }
    }
}
