//! `--check` with `--test` passes a file only if plain `--check` passes it too.

use crate::rng::Rng;
use crate::support::{Folder, PROBLEMS, run, utf16};
use crate::tester::{PRINT_A_OUT, test};

const STRAY_LINES: [&str; 7] = ["# new case", "=======", "", "0 0 0", "1 1", "2", "Case 1: 4"];

/// Makes one slip in the `text`, or none.
fn with_slip(text: &str, rng: &mut Rng) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    if lines.is_empty() {
        return rng.pick(&STRAY_LINES).unwrap().into();
    }
    let index = rng.below(lines.len() as u32) as usize;
    match rng.below(12) {
        0 => lines.truncate(index),
        1 => _ = lines.pop(),
        2 => _ = lines.remove(index),
        3 => lines.insert(index, rng.pick(&STRAY_LINES).unwrap().into()),
        4 => lines[index] = lines[index].replacen('1', "2", 1).replace("Xiemao", "Fanglaoshi"),
        5 => lines[index] += rng.pick(&[" ", "\r", "0", "0000", " 3"]).unwrap(),
        _ => {}
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

#[test]
fn a_solution_that_prints_the_golden_file_passes_exactly_when_plain_check_passes() {
    let (folder, rng) = (Folder::new("one-rule"), &mut Rng::new(1));
    let mut exit_codes = [0; 3];
    for seed in 0..400 {
        let (problem, cases) = (PROBLEMS[seed % 2], rng.within(1..=3));
        let clean = run(&format!("{problem} --generate small --seed {seed} --cases {cases}"), "");
        let input = with_slip(&clean.stdout, rng);
        // The golden file was written before the slip in the input, or after it.
        let answers = run(problem, if rng.percent(50) { &clean.stdout } else { &input }).stdout;
        let golden = with_slip(&answers, rng);
        folder.write("a.out", &golden);
        match rng.below(10) {
            0 => folder.write("a.in", format!("\u{feff}{input}")),
            1 => folder.write("a.in", utf16(&input, u16::to_le_bytes)),
            _ => folder.write("a.in", &input),
        };
        let args = format!("{} --check .", PROBLEMS[(seed + usize::from(rng.percent(5))) % 2]);
        let (plain, tested) = (folder.run(&args), test(&folder, &args, PRINT_A_OUT));
        assert_eq!(plain.code, tested.code, "{args}\n{input}\n{golden}\n{plain:?}\n{tested:?}");
        exit_codes[plain.code as usize] += 1;
    }
    assert!(exit_codes.iter().all(|&count| count >= 50), "{exit_codes:?}");
}
