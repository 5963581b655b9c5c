//! Under limits on memory and time, set by `ulimit`.

use crate::naive::cave::{self, Cave};
use crate::naive::field::{self, Field};
use crate::naive::warren::halls;
use crate::support::{Folder, Run};

fn after_an_easy_cave(hard: Cave) -> String {
    let easy = Cave { body: vec![(1, 1), (1, 2)], ..Cave::empty(1, 2) };
    cave::input(&[easy, hard])
}

#[test]
fn running_out_of_memory_names_the_case_after_the_earlier_answers() {
    let folder = Folder::new("out-of-memory");
    folder
        .write("mine", "2\n1 1 0\n20000 20000 0\n")
        .write("holedox", after_an_easy_cave(halls(4)));
    for (problem, line, answer) in [("mine", 3, "Case #1: Xiemao\n"), ("holedox", 5, "Case 1: 0\n")]
    {
        let message = format!(
            "gridjudge: {problem}:{line}: case 2: there is not enough memory for this case\n"
        );
        for kilobytes in [30_000, 60_000, 110_000, 150_000] {
            let run = folder.shell(&format!("ulimit -v {kilobytes}; \"$0\" {problem} {problem}"));
            assert_eq!(run, Run::new(2, answer, &message), "{kilobytes}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn earlier_answers_are_out_before_a_long_case() {
    let folder = Folder::new("killed");
    folder.write("holedox", after_an_easy_cave(halls(4)));
    folder.write("mine", format!("801\n1 1 0\n{}", "20000 20000 0\n".repeat(800)));
    for (problem, answer) in [("holedox", "Case 1: 0\n"), ("mine", "Case #1: Xiemao\n")] {
        let Run { stdout, .. } =
            folder.shell(&format!("ulimit -t 1; \"$0\" {problem} {problem}; true"));
        assert!(stdout.starts_with(answer), "{problem}: {stdout}");
    }
}

#[test]
fn validating_does_not_search() {
    let folder = Folder::new("no-search");
    let run = folder
        .write("a.in", cave::input(&[halls(4)]))
        .shell("ulimit -v 30000; \"$0\" holedox a.in --validate");
    assert_eq!((run.code, &*run.stderr), (1, ""));
}

#[test]
fn the_most_regions_and_shared_numbers_are_surveyed_in_little_memory() {
    let folder = Folder::new("lattice");
    folder.write("a.in", field::input(&[Field::lattice(1000, 1000)]));
    for (mode, code, part) in
        [("--validate", 1, "(and 249000 more)"), ("--explain", 0, "regions: 125000")]
    {
        let run = folder.shell(&format!("ulimit -d 4000; \"$0\" mine a.in {mode}"));
        assert!(run.code == code && run.stdout.contains(part), "{run:?}");
    }
}

#[test]
fn a_file_on_one_line_is_recorded_in_little_memory() {
    let folder = Folder::new("record-one-line");
    folder.write("a.in", format!("1 1 1 2000000 {}", "0 0 ".repeat(2_000_000)));
    folder.shell("ulimit -d 4000; \"$0\" mine --record .").clean();
    assert_eq!(folder.read("a.out"), "Case #1: Fanglaoshi\n");
}

#[test]
fn making_test_data_without_the_memory_is_a_clean_error() {
    let folder = Folder::new("out-of-memory-for-test-data");
    for mode in ["--generate max", "--suite a", "--test true"] {
        let run = folder.shell(&format!("ulimit -v 20000; \"$0\" mine {mode} --seed 1"));
        assert_eq!(
            run,
            Run::new(2, "", "gridjudge: there is not enough memory for the test data\n")
        );
    }
}
