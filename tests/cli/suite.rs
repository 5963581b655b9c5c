//! `--suite`.

use std::collections::BTreeMap;
use std::fs;

use crate::naive::{cave, field};
use crate::support::{Folder, PROBLEMS, Run, command, fingerprint, sample};

/// The input and the output of each file, by its name less the number.
type Suite = BTreeMap<String, [String; 2]>;

const LATER_FILES: [&str; 3] = ["statement-sample", "hash-collisions", "hash-collisions-mirrored"];

/// Also checks what must hold for every suite.
fn suite(test: &str, problem: &str, seed: u32) -> Suite {
    let folder = Folder::new(test);
    folder.run(&format!("{problem} --suite new/tests --seed {seed}")).clean();
    folder.run(&format!("{problem} --validate new/tests")).clean();
    let mut sizes = Vec::new();
    let file = |(number, pair): (u32, &[String])| {
        let name = pair[0].strip_prefix(&format!("{number:02}-")).unwrap().strip_suffix(".in");
        assert_eq!(pair[1], pair[0].replace(".in", ".out"));
        let texts = [0, 1].map(|index| folder.read(&format!("new/tests/{}", pair[index])));
        sizes.push(texts[0].len());
        (name.unwrap().to_owned(), texts)
    };
    let suite = (1..).zip(folder.names("new/tests").chunks(2)).map(file).collect();
    assert!(
        sizes[..sizes.len().min(14)].is_sorted() && sizes.iter().sum::<usize>() < 39_000_000,
        "{sizes:?}"
    );
    fs::remove_dir_all(&folder.0).unwrap();
    suite
}

#[test]
#[ignore = "slow"]
fn each_wrong_holedox_rule_fails_the_file_named_for_it() {
    (1..=20).for_each(assert_wrong_holedox_rules_fail);
}

#[test]
#[ignore = "slow"]
fn each_wrong_mine_rule_fails_the_file_named_for_it() {
    (1..=20).for_each(assert_wrong_mine_rules_fail);
}

fn assert_wrong_holedox_rules_fail(seed: u32) {
    use cave::Hash::*;
    use cave::Rule::*;
    let mistakes = [
        ("one-row-or-column", NoBody),
        ("tail-cell-is-blocked", EntersTail),
        ("body-on-exit", FixedBody),
        ("short-memory-of-short-snakes", Remembers(1)),
        ("short-memory-of-short-snakes", Remembers(2)),
        ("short-memory-of-short-snakes", Remembers(3)),
        ("short-memory-of-short-snakes", Remembers(4)),
        ("short-memory-of-long-snakes", Remembers(5)),
        ("short-memory-of-long-snakes", Remembers(6)),
        ("short-memory-of-long-snakes", Remembers(7)),
        ("far-to-turn-round", VisitsEachCell(20)),
        ("many-snakes-on-one-cell", QueuesForEachCell(25)),
        ("many-snakes-on-one-cell", QueuesForEachCell(40)),
        ("many-snakes-on-one-cell", QueuesForEachCell(64)),
        ("inexact-a-star", TrustsHastyAStar),
        ("inexact-a-star-in-large-caves", TrustsHastyAStar),
        ("trapped-with-much-room", NoBody),
        ("routes-past-127-and-255", CountsMovesModulo(128)),
        ("routes-past-127-and-255", CountsMovesModulo(400)),
        ("leftovers-of-earlier-cases", KeepsOldStones),
        ("most-states", RoomForStates(600_000)),
    ];
    let suite = suite(&format!("suite-holedox-{seed}"), "holedox", seed);
    for (name, rule) in mistakes {
        let [input, output] = &suite[name];
        assert_ne!(&cave::output(&cave::parse(input), rule), output, "seed {seed}: {rule:?}");
    }
    for hash in [Remainder(2_000_003), Remainder(1 << 21), Product(21), Polynomial(2_000_003)] {
        let fails = |name: &str| {
            let [input, output] = &suite[name];
            cave::output(&cave::parse(input), HashesStates(hash)) != *output
        };
        assert!(
            fails("hash-collisions") || fails("hash-collisions-mirrored"),
            "seed {seed}: {hash:?}"
        );
    }
}

fn assert_wrong_mine_rules_fail(seed: u32) {
    use field::Rule::*;
    let mistakes = [
        ("border-parity", ParityOfClicks),
        ("border-parity", SwapsValues),
        ("regions-join-at-a-corner", FourConnected),
        ("isolated-numbers", ForgetsIsolated),
        ("thin-boards", RoomForSides(999)),
        ("leftovers-of-earlier-cases", KeepsOldMinesFrom(0)),
        ("leftovers-of-earlier-cases", KeepsOldMinesFrom(999)),
        ("full-size-last-row-and-column", KeepsOldMinesFrom(999)),
        ("most-regions", RoomForRegions(20_000)),
        ("most-regions", RoomForRegions(62_499)),
    ];
    let suite = suite(&format!("suite-mine-{seed}"), "mine", seed);
    for (name, rule) in mistakes {
        let [input, output] = &suite[name];
        assert_ne!(&field::output_by(&field::parse(input), rule), output, "seed {seed}: {rule:?}");
    }
    for (name, [_, output]) in &suite {
        let share = 100 * output.matches("Xiemao").count() / output.lines().count();
        assert!((35..=65).contains(&share), "seed {seed}: {name}");
    }
}

#[test]
#[ignore = "slow"]
fn the_holedox_suite_has_right_answers_and_reaches_the_limits() {
    let (mut shapes, mut answers) = (Vec::new(), String::new());
    for [input, output] in suite("suite-right-holedox", "holedox", 1).into_values() {
        let caves = cave::parse(&input);
        assert_eq!(cave::output(&caves, cave::Rule::Right), output);
        assert!(caves.len() <= 60);
        shapes.extend(caves.iter().map(|cave| (cave.rows, cave.cols, cave.body.len())));
        answers += &output;
    }
    assert!(
        [(1, 20, 8), (20, 1, 8), (20, 20, 8), (1, 2, 2)].iter().all(|shape| shapes.contains(shape))
    );
    assert!((2..=8).all(|length| shapes.contains(&(20, 20, length))));
    assert!(answers.contains(": 0\n") && answers.contains(": -1\n"));
}

#[test]
#[ignore = "slow"]
fn the_mine_suite_has_right_answers_and_reaches_the_limits() {
    let (mut most_regions, mut most_blanks, mut most_mines) = (0, 0, 0);
    for [input, output] in suite("suite-right-mine", "mine", 1).into_values() {
        let fields = field::parse(&input);
        assert_eq!(field::output_by(&fields, field::Rule::Right), output);
        for field in fields {
            let census = field.census(field::Rule::Right);
            most_regions = most_regions.max(census.borders.len());
            most_blanks = most_blanks.max(census.most_blanks);
            most_mines = most_mines.max(field.mines.len());
        }
    }
    assert_eq!((most_regions, most_blanks, most_mines), (62_500, 1_000_000, 1_000_000));
}

#[test]
fn a_seed_gives_the_same_bytes_on_every_platform() {
    let hash = |suite: Suite| fingerprint(String::from_iter(suite.into_values().flatten()));
    let [mut holedox, mine] = PROBLEMS.map(|problem| suite("suite-bytes", problem, 7));
    let later = LATER_FILES.map(|name| holedox.remove_entry(name).unwrap());
    let [last, _] = holedox.remove("many-snakes-on-one-cell").unwrap();
    assert_eq!(fingerprint(last), 0xf6475a63e0ec2099);
    assert_eq!(
        [holedox, mine, later.into()].map(hash),
        [0xf8984553c780794c, 0x289037213e46b5c3, 0xc950f9bfc31b9d48]
    );
}

#[test]
fn the_later_holedox_files_come_last_and_cost_less_than_most_states() {
    let folder = Folder::new("suite-later");
    folder.run("holedox --suite . --seed 1").clean();
    let names = [15, 16, 17].map(|number| format!("{number}-{}.in", LATER_FILES[number - 15]));
    let [first, others @ ..] = names.map(|name| folder.read(&name));
    assert_eq!(first, sample("holedox/statement-sample")[0]);
    for input in others {
        let [cave] = &cave::parse(&input)[..] else { panic!("{input}") };
        // `most-states` needs over 600,000.
        assert!((100..i32::MAX).contains(&cave.moves(cave::Rule::RoomForStates(300_000))));
    }
    let caves = cave::parse(&folder.read("18-many-snakes-on-one-cell.in"));
    let moves = caves.iter().map(|cave| cave.moves(cave::Rule::RoomForStates(100_000)));
    assert_eq!(Vec::from_iter(moves), [65, 65, 63, 63]);
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_suite() {
    let folder = Folder::new("suite-seed");
    let Run { code, stdout, stderr } = folder.run("holedox --suite a");
    assert_eq!((code, &*stdout), (0, "a: wrote 18 pairs of .in and .out files\n"));
    let seed = stderr.strip_prefix("gridjudge: generating with --seed ").unwrap();
    folder.run(&format!("holedox --suite b --seed {seed}")).clean();
    for name in folder.names("a") {
        assert_eq!(folder.read(&format!("a/{name}")), folder.read(&format!("b/{name}")));
    }
}

#[test]
fn a_folder_that_holds_anything_is_left_as_it_is() {
    let folder = Folder::new("suite-occupied");
    let message = "gridjudge: a: the folder already holds files; give a new or empty folder\n";
    assert_eq!(folder.write("a/notes", "mine").run("mine --suite a"), Run::new(2, "", message));
    assert_eq!(folder.run("mine --suite a/notes").code, 2);
    assert_eq!((folder.names("a"), folder.read("a/notes")), (vec!["notes".into()], "mine".into()));
}

#[test]
fn a_folder_of_dot_files_counts_as_empty() {
    let folder = Folder::new("suite-dot-files");
    folder.write("a/.gitkeep", "kept").run("holedox --suite a --seed 1").clean();
    assert_eq!((folder.names("a").len(), &*folder.read("a/.gitkeep")), (37, "kept"));
}

#[test]
#[ignore = "slow"]
fn a_killed_run_leaves_a_whole_suite_or_one_that_fails_the_check() {
    for (files_seen, counts_drafts) in [(1, true), (9, true), (2, false), (9, false)] {
        let folder = Folder::new("suite-killed");
        let mut writer = command("holedox --suite . --seed 1".split(' '));
        let mut writer = writer.current_dir(&folder.0).spawn().unwrap();
        let count =
            |all| folder.names(".").iter().filter(|name| all || !name.starts_with('.')).count();
        while count(counts_drafts) < files_seen && writer.try_wait().unwrap().is_none() {}
        writer.kill().and_then(|()| writer.wait()).unwrap();
        assert_eq!(
            folder.run("holedox --check .").code == 0,
            count(false) == 36 && !folder.0.join("00-unfinished.in").exists()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing() {
    let folder = Folder::new("suite-too-large");
    let Run { code, stderr, .. } = folder.shell("ulimit -f 20; \"$0\" holedox --suite a --seed 1");
    assert!(stderr.contains(".in: cannot write: "), "{stderr}");
    assert_eq!((code, folder.names("a")), (2, Vec::new()));
}
