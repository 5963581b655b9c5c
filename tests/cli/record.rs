//! Which inputs `--record` doubts.

use crate::support::{Folder, Run, sample};
use crate::tester::assert_says;

const CAVE: &str = "3 3 3\n3 1\n2 1\n2 2\n1\n1 2\n";

#[test]
fn an_input_whose_numbers_do_not_follow_its_lines_is_skipped() {
    let large_with_wrong_count =
        format!("4002\n{}5 5 1\n1 1\n3 3\n1 2 0\n", "1 1 0\n".repeat(4000));
    for (problem, input, advice) in [
        (
            "holedox",
            "3 3 2\n3 2\n2 2\n2 2\n1\n1 2\n0 0 0\n",
            "a.in:4: case 1: not recorded, because a stone was read from line 4 to line 5, and line 4 also",
        ),
        (
            "mine",
            "2\n5 7 3\n0 1 0 2\n4 4 1\n1 0\n",
            "the start of a case was read from line 4 to line 5, and line 4 also",
        ),
        ("mine", "1\n5 5 2\n1 1 2\n2\n", "a mine was read from line 3 to line 4"),
        ("mine", &large_with_wrong_count, "from line 4004 to line 4005, and line 4005 also"),
    ] {
        let folder = Folder::new("record-doubted");
        let Run { code, stdout, stderr } =
            folder.write("a.in", input).run(&format!("{problem} --record ."));
        assert_eq!((code, &*stdout), (2, "total: 0 written, 0 already there, 1 skipped\n"));
        assert_says(&stderr, &[advice]);
        assert_eq!(folder.names("."), ["a.in"]);
        assert_eq!(folder.run(&format!("{problem} a.in")).code, 0);
    }
}

#[test]
fn text_that_cannot_change_an_answer_is_recorded() {
    for input in [
        format!("Sample Input\n{CAVE}0 0 0\n"),
        format!("{CAVE}0 0 0\nSample Output\nCase 1: 4\n"),
        CAVE.into(),
    ] {
        let folder = Folder::new("record-harmless");
        assert_eq!(folder.write("a.in", input).run("holedox --record .").code, 0);
        assert_eq!(folder.read("a.out"), "Case 1: 4\n");
    }
}

#[test]
fn a_file_with_shared_numbers_gets_one_warning_that_names_exact() {
    let [input, original] = sample("mine/shared-cell-misleads-the-original");
    let case = input.split_once('\n').unwrap().1;
    let folder = Folder::new("record-shared");
    let run = folder.write("a.in", format!("2\n{case}{case}")).run("mine --record .");
    assert_says(&run.stderr, &["a.in:2: case 1: warning: ", "not be the true winner", "--exact"]);
    assert_eq!((run.code, run.stderr.lines().count()), (0, 1));
    assert!(folder.read("a.out").starts_with(&original));

    std::fs::remove_file(folder.0.join("a.out")).unwrap();
    folder.run("mine --record . --exact").clean();
}

#[test]
fn a_golden_file_whose_input_was_edited_is_kept_with_advice() {
    let folder = Folder::new("record-edited");
    folder.write("a.in", "1\n1 1 0\n").write("a.out", "Case #1: Xiemao\r\n");
    let total = folder.run("mine --record .").clean();
    let run = folder.write("a.in", "1\n1 1 1\n0 0\n").run("mine --record .");
    assert_says(&run.stderr, &["a.out: warning: ", "delete the golden file and record again"]);
    assert_eq!((run.code, run.stdout, &*folder.read("a.out")), (0, total, "Case #1: Xiemao\r\n"));
}

#[test]
fn a_legal_file_with_odd_line_ends_is_skipped_only_by_record_and_the_advice_works() {
    let folder = Folder::new("record-odd-line-ends");
    folder.write("a.in", "1\n3 3 1 1\n1\n");
    assert_says(&folder.run("mine --record .").stderr, &["on a line of its own"]);
    let answers = folder.run("mine a.in").clean();
    folder.write("b.txt", &answers).run("mine a.in --check b.txt").clean();
    folder.run("mine --validate .").clean();
    folder.write("a.in", "1\n3 3 1\n1 1\n").run("mine --record .").clean();
    assert_eq!(folder.read("a.out"), answers);
}
