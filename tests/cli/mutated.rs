//! Damaged samples never cause a panic, a hang or an unexplained exit.

use std::fs;

use crate::rng::Rng;
use crate::support::{PROBLEMS, Run, run, sample_inputs, without_hanging};

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.below(bytes.len() as u32 + 1) as usize;
    match rng.below(6) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, rng.below(256) as u8),
        2 => _ = bytes.drain(at..bytes.len().min(at + 3)),
        _ => bytes.insert(at, rng.pick(b"0123456789 \n\r+\x1a").unwrap()),
    }
}

#[test]
fn damaged_samples_end_in_an_answer_or_a_message() {
    damage_each_sample(3, 1);
}

#[test]
#[ignore = "slow"]
fn many_damaged_samples_end_in_an_answer_or_a_message() {
    damage_each_sample(30, 2);
}

fn damage_each_sample(times_per_mode: usize, seed: u64) {
    without_hanging(move || {
        let rng = &mut Rng::new(seed);
        for problem in PROBLEMS {
            let samples = sample_inputs(problem).into_iter().map(|path| fs::read(path).unwrap());
            for sample in samples.filter(|sample| sample.len() < 4000) {
                let last = if problem == "mine" { "--exact --explain" } else { "" };
                for mode in ["", "--explain", "--validate", "--validate --strict", last]
                    .repeat(times_per_mode)
                {
                    let mut input = sample.clone();
                    (0..rng.within(1..=3)).for_each(|_| damage(&mut input, rng));
                    let Run { code, stderr, .. } = run(&format!("{problem} {mode}"), &input);
                    let context = format!("{problem} {mode} on {}: {stderr}", input.escape_ascii());
                    let has_error = stderr
                        .lines()
                        .any(|line| !line.contains("warning: ") && !line.contains("hint: "));
                    assert!(
                        code == 0 || code == 2 || (code == 1 && mode.contains("--validate")),
                        "{context}"
                    );
                    assert_eq!(has_error, code == 2, "{context}");
                    assert!(
                        stderr.lines().all(|line| line.starts_with("gridjudge: ")),
                        "{context}"
                    );
                    assert!(!stderr.replace('\n', "").contains(char::is_control), "{context}");
                }
            }
        }
    });
}
