//! `--generate`: writes a random input, which depends only on the seed.

use super::Status;
use super::message::{Message, say};
use super::streams::Output;
use crate::base::memory;
use crate::base::rng::{Rng, new_seed};
use crate::problems::{Case, Problem, Scale};

const DEFAULT_CASES: u64 = 50;

pub fn run<P: Problem>(
    scale: Scale,
    seed: Option<u64>,
    cases: Option<u64>,
    output: &Output,
) -> Result<Status, Message> {
    let cases = cases.unwrap_or(DEFAULT_CASES);
    let (name, most) = (P::ABOUT.name, P::FRAME.judge_most());
    if cases > most {
        return Err(Message(format!(
            "--cases {cases} is too many: the judge allows up to {most} in a {name} file"
        )));
    }
    if !matches!(scale, Scale::Small) {
        memory::probe(P::ABOUT.test_data_bytes)?;
    }
    output.append(|out| P::FRAME.write_start(cases, out));
    let mut rng = Rng::new(seed_or_pick(seed));
    // The kinds of case take turns, so a long file has every kind. The seed picks the first kind,
    // so a file with one case can have any kind.
    let first_turn = u64::from(rng.below(u32::MAX));
    for turn in (0..cases).take_while(|_| !output.has_failed()) {
        output.append(|out| P::GENERATE(scale, first_turn + turn, &mut rng).write(out));
    }
    output.append(|out| P::FRAME.write_end(out));
    Ok(Status::Success)
}

/// Gives the user's seed. If there is none, this picks a seed and prints it.
pub fn seed_or_pick(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = new_seed();
        say(format!("generating with --seed {seed}"));
        seed
    })
}
