//! The report of a pass.

use std::time::Duration;

use super::simulated::{Call, Files, Outcome, Simulated};
use crate::commands::tester::TestPlan;
use crate::problems::holedox::Holedox;

const THREE_FILES: [&str; 3] = ["1\n3 3 0\n"; 3];

/// The lines after the two lines of figures.
fn notes(outcome: &Outcome) -> Vec<&str> {
    assert_eq!(outcome.starts("passed: ").code, 0);
    outcome.before_repeat().lines().skip(2).collect()
}

#[test]
fn a_pass_shows_the_longest_stderr() {
    let with = |texts: [&str; 3]| {
        Simulated::new(|call: &mut Call| call.run.stderr.add(texts[call.earlier_runs].as_bytes()))
            .test(&THREE_FILES)
    };
    let several = "note: the solution wrote to stderr on 3 files; it wrote the most on b.in:";
    assert_eq!(notes(&with(["1 ms\n", "1 ms\nbad\n", "2 ms\n"])), [several, "  1 ms", "  bad"]);
    let one = "note: the solution wrote to stderr on 1 file, c.in:";
    assert_eq!(notes(&with(["", "", "bad"])), [one, "  bad"]);
}

#[test]
fn a_pass_gives_each_highest_figure_with_its_file() {
    let solution = Simulated::new(|call: &mut Call| {
        let (wall, cpu, peak) = [(0.1, 30, 1), (0.2, 10, 9), (0.3, 20, 0)][call.earlier_runs];
        call.takes(wall);
        call.run.usage.cpu = Some(Duration::from_millis(cpu));
        call.run.usage.peak_bytes = peak << 20;
    });
    let expected = "\
passed: 3 files, 3 cases; the slowest, c.in, took 0.300 s
most CPU time: 0.030 s on a.in; most memory: 9.0 MiB on b.in
";
    assert_eq!(solution.test(&THREE_FILES).before_repeat(), expected);
}

#[test]
fn a_pass_minds_only_a_known_memory_limit_of_the_judge() {
    const PEAK: u64 = (64 << 20) + 1;
    let unlimited = |files: &Files| TestPlan { memory_limit: None, ..files.plan() };
    let (cave, field) = (Files::of(&["1 2 2 1 1 1 2 0 0 0 0"]), Files::of(&THREE_FILES));
    let holedox = Simulated::new(|call: &mut Call<Holedox>| call.run.usage.peak_bytes = PEAK);
    let note = "note: the solution used 64.1 MiB here, and the judge's limit is 64 MiB; \
                a judge may count memory differently; \
                the usual causes are very large arrays, and memory that is never freed";
    assert_eq!(notes(&holedox.test_with(&cave, &unlimited(&cave))), [note]);
    let mine = Simulated::new(|call: &mut Call| call.run.usage.peak_bytes = PEAK);
    assert_eq!(notes(&mine.test_with(&field, &unlimited(&field))), [""; 0]);
}

#[test]
fn a_pass_names_the_first_thing_that_it_forgave() {
    const LINE: &str = "Case #1: Xiemao";
    let outputs: [(Vec<u8>, _); 5] = [
        (format!("\n{LINE} \r\n").into(), Some("a blank line before the first answer")),
        (format!("{LINE} \n").into(), Some("spaces at the end of a line")),
        (format!("{LINE}\n\n").into(), Some("a blank line after the last answer")),
        (format!("{LINE}\r\n").into(), None),
        (LINE.into(), None),
    ];
    for (output, quirk) in outputs {
        let solution = Simulated::new(|call: &mut Call| {
            if call.earlier_runs > 0 {
                call.run.stdout = output.clone();
            }
        });
        let note = quirk.map(|quirk| {
            format!(
                "note: the output for b.in has {quirk}; gridjudge accepts this, but a judge may not"
            )
        });
        assert_eq!(notes(&solution.test(&THREE_FILES)), Vec::from_iter(note));
    }
}

#[test]
fn the_room_for_output_grows_with_the_answers() {
    let input = format!("40000\n{}", "1 1 0\n".repeat(40_000));
    let outcome = Simulated::new(|_: &mut Call| {}).test(&[&input]);
    assert!(outcome.starts("passed: ").runs[0].stdout.len() > 512 << 10);
}

#[test]
fn only_ascii_white_space_is_forgiven() {
    let utf16 = "\u{feff}Case #1: Xiemao".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outputs: [(Vec<u8>, _); 9] = [
        ("Case #1: Xiemao\u{200b}\n".into(), "a zero-width space (U+200B)"),
        ("Case #1: Xiemao\u{a0}\n".into(), "a no-break space (U+00A0)"),
        ("Case #1:\u{a0}Xiemao\n".into(), "a no-break space (U+00A0)"),
        ("Case #1\u{ff1a} Xiemao\n".into(), "looks like `:` (U+FF1A)"),
        ("\u{feff}Case #1: Xiemao\n".into(), "a byte-order mark (U+FEFF)"),
        ("Case #1: Xiemao\n\x1a".into(), "(U+001A)"),
        ("Case #1: Xiemao\0\n".into(), "(U+0000)"),
        (b"Case #1: Xiemao\xa0\n".into(), "the byte 0xA0"),
        (utf16, "UTF-16"),
    ];
    for (output, name) in outputs {
        let solution = || Simulated::new(|call: &mut Call| call.run.stdout = output.clone());
        let pair = ["1\n1 1 0\n", "\u{feff}Case #1: Xiemao\u{a0}\n"];
        solution().test(&pair[..1]).starts("wrong format").says(name);
        solution().check(&[pair]).starts("FAIL  a.in: wrong format").says(name);
    }
}

#[test]
fn a_pass_that_took_longer_than_the_judge_allows_gets_a_note() {
    let files = Files::of(&["1 2 2 1 1 1 2 0 0 0 0"]);
    let plan = TestPlan { time_limit: Some(Duration::from_secs(9)), ..files.plan() };
    let taking = |seconds| {
        Simulated::new(move |call: &mut Call<Holedox>| call.takes(seconds)).test_with(&files, &plan)
    };
    taking(5.5).says("\nnote: the solution took 5.50 s here, and the judge's limit is 5 s");
    taking(4.5).omits(&["note:"]);
}
