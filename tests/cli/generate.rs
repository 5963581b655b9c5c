//! `--generate`.

use crate::naive::{cave, field};
use crate::support::{PROBLEMS, Run, fingerprint, run, sample};

fn generate(problem: &str, scale: &str, seed: u32, cases: u32) -> String {
    run(&format!("{problem} --generate {scale} --seed {seed} --cases {cases}"), "").clean()
}

#[test]
fn every_scale_gives_valid_judge_data() {
    for problem in PROBLEMS {
        for (scale, seeds, cases) in [("small", 30, 50), ("random", 3, 20), ("max", 1, 10)] {
            for seed in 0..seeds {
                let summary =
                    run(&format!("{problem} --validate"), generate(problem, scale, seed, cases))
                        .clean();
                assert_eq!(summary, format!("<stdin>: valid {problem} input, {cases} cases\n"));
            }
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    for (problem, scale, name) in [
        ("holedox", "small", "generated-small"),
        ("holedox", "max", "full-size"),
        ("mine", "small", "generated-small"),
    ] {
        let [stored, _] = sample(&format!("{problem}/{name}"));
        assert_eq!(generate(problem, scale, 1, 50), stored);
        assert_ne!(generate(problem, scale, 2, 50), stored);
    }
}

/// Scripts rely on these bytes, so a new hash here is a breaking change.
#[test]
fn all_six_kinds_keep_their_released_bytes() {
    for (problem, scale, released) in [
        ("holedox", "small", 0xeed53fc1c309536c),
        ("holedox", "random", 0x3f409dda759fe394),
        ("holedox", "max", 0x8c1901f274dd40e5),
        ("mine", "small", 0x380410a33b0dfbeb),
        ("mine", "random", 0xdafedac30f2e3a55),
        ("mine", "max", 0x4066df9b14b5b892),
    ] {
        assert_eq!(fingerprint(generate(problem, scale, 3, 10)), released, "{problem} {scale}");
    }
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_file() {
    let Run { code, stdout, stderr } = run("mine --generate small", "");
    let seed = stderr
        .strip_prefix("gridjudge: generating with --seed ")
        .unwrap()
        .trim_end()
        .parse()
        .unwrap();
    assert_eq!((code, stdout), (0, generate("mine", "small", seed, 50)));
}

#[test]
fn mine_refuses_more_cases_than_the_judge_allows() {
    let message = "gridjudge: --cases 51 is too many: the judge allows up to 50 in a mine file\n";
    assert_eq!(run("mine --generate small --cases 51", ""), Run::new(2, "", message));
}

#[test]
fn max_is_at_the_limits_and_random_spans_them() {
    let shapes = |scale, cases| -> Vec<_> {
        let caves = cave::parse(&generate("holedox", scale, 1, cases));
        caves.iter().map(|cave| (cave.rows, cave.cols, cave.body.len())).collect()
    };
    assert_eq!(shapes("max", 20), [(20, 20, 8); 20]);
    let random = shapes("random", 1000);
    assert!((1..=20).all(|side| random.iter().any(|shape| shape.0 == side)));
    assert!((2..=8).all(|length| random.iter().any(|shape| shape.2 == length)));

    let rows = |scale, cases| {
        Vec::from_iter(
            field::parse(&generate("mine", scale, 1, cases)).iter().map(|field| field.rows),
        )
    };
    assert_eq!(rows("max", 3), [1000; 3]);
    let random = rows("random", 50);
    assert!(random.iter().any(|&rows| rows < 10) && random.iter().any(|&rows| rows > 900));
}

#[test]
fn fifty_small_cases_expose_the_five_crudest_mistakes() {
    for seed in 0..100 {
        let caves = cave::parse(&generate("holedox", "small", seed, 50));
        for rule in [cave::Rule::EntersTail, cave::Rule::FixedBody, cave::Rule::NoBody] {
            let exposes = |cave: &cave::Cave| cave.moves(rule) != cave.moves(cave::Rule::Right);
            assert!(caves.iter().any(exposes), "seed {seed} lets {rule:?} pass");
        }
        let fields = field::parse(&generate("mine", "small", seed, 50));
        for rule in [field::Rule::FourConnected, field::Rule::ParityOfClicks] {
            let exposes = |field: &field::Field| {
                field.first_player_wins(rule) != field.first_player_wins(field::Rule::Right)
            };
            assert!(fields.iter().any(exposes), "seed {seed} lets {rule:?} pass");
        }
    }
}
