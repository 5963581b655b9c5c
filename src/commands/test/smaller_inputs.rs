//! Makes a list of cases smaller for as long as it still fails. It knows no problem and no process.
//!
//! Whole cases go first. Then each part of each case loses runs of all, a half, a quarter, ... of
//! its items, down to single ones, and all this repeats until nothing more can go. So a large input
//! melts in a few runs, and the result is one that no single step can make smaller.

use std::ops::Range;

use crate::problems::Case;

/// How many of the cases before the first wrong one are each tried in a pair with it.
const PAIRS_TRIED: usize = 60;

/// Shrinks `cases` until `fails` has refused every step, or gives an error.
///
/// `suspect` is the index of the first case with a wrong answer. Candidates may be illegal.
pub fn shrink<C: Case, E>(
    cases: Vec<C>,
    suspect: Option<usize>,
    fails: impl FnMut(&[C]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut shrinker = Shrinker { cases, fails, steps: 0 };
    if let Some(suspect) = suspect {
        shrinker.isolate(suspect)?;
    }
    loop {
        let steps = shrinker.steps;
        shrinker.in_ever_finer_runs(Shrinker::drop_cases)?;
        shrinker.in_ever_finer_runs(Shrinker::drop_parts)?;
        if shrinker.steps == steps {
            return Ok(());
        }
    }
}

struct Shrinker<C, F> {
    cases: Vec<C>,
    fails: F,
    steps: u64,
}

/// Whether a round could have cut into shorter runs than it did.
type CanGoFiner = bool;

impl<C: Case, E, F: FnMut(&[C]) -> Result<bool, E>> Shrinker<C, F> {
    fn take_if_failing(&mut self, candidate: Vec<C>) -> Result<bool, E> {
        let is_failing = !candidate.is_empty() && (self.fails)(&candidate)?;
        if is_failing {
            self.cases = candidate;
            self.steps += 1;
        }
        Ok(is_failing)
    }

    /// Tries the suspect alone, and then after one earlier case, as stale state needs.
    fn isolate(&mut self, suspect: usize) -> Result<(), E> {
        for earlier in [None].into_iter().chain((0..suspect).rev().take(PAIRS_TRIED).map(Some)) {
            let picked = earlier.into_iter().chain([suspect]);
            if self.take_if_failing(picked.map(|index| self.cases[index].clone()).collect())? {
                break;
            }
        }
        Ok(())
    }

    fn in_ever_finer_runs(
        &mut self,
        round: fn(&mut Self, u32) -> Result<CanGoFiner, E>,
    ) -> Result<(), E> {
        let mut pieces = 1;
        while round(self, pieces)? {
            pieces *= 2;
        }
        Ok(())
    }

    fn drop_cases(&mut self, pieces: u32) -> Result<CanGoFiner, E> {
        self.try_cuts(self.cases.len() as u32, pieces, |cases, cut| {
            [&cases[..cut.start as usize], &cases[cut.end as usize..]].concat()
        })
    }

    fn drop_parts(&mut self, pieces: u32) -> Result<CanGoFiner, E> {
        let all = 0..self.cases.len();
        // Stale state ties the cells of one case to those of another, so they must move together.
        let together = Some(all.clone()).filter(|all| all.len() > 1);
        let mut can_go_finer = false;
        for group in together.into_iter().chain(all.map(|index| index..index + 1)) {
            for &part in C::PARTS {
                let counts = self.cases[group.clone()].iter().map(|case| case.count(part));
                can_go_finer |=
                    self.try_cuts(counts.min().unwrap_or(0), pieces, |cases, cut| {
                        let mut cases = cases.to_vec();
                        for case in &mut cases[group.clone()] {
                            *case = case.without(part, cut.clone());
                        }
                        cases
                    })?;
            }
        }
        Ok(can_go_finer)
    }

    /// Tries to do without each of so many `pieces` of `count` items. It goes backwards, so that a
    /// cut does not move the items still to be tried.
    fn try_cuts(
        &mut self,
        count: u32,
        pieces: u32,
        without: impl Fn(&[C], Range<u32>) -> Vec<C>,
    ) -> Result<CanGoFiner, E> {
        let size = count.div_ceil(pieces).max(1);
        for start in (0..count).step_by(size as usize).rev() {
            self.take_if_failing(without(&self.cases, start..count.min(start + size)))?;
        }
        Ok(size > 1)
    }
}
