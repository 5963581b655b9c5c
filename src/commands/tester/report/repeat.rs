//! The command lines that a report suggests. Each can be pasted into the platform's shell.

use std::ffi::OsStr;
use std::path::Path;

use crate::base::text::{exact_seconds, printable};
use crate::commands::Inputs;
use crate::commands::tester::TestPlan;
use crate::problems::Algorithm;

/// The command that tests the `inputs`. If there are none, it tests the suite with this `seed`.
pub fn line(problem: &str, plan: &TestPlan, inputs: &Inputs, seed: u64) -> String {
    let mut words = Vec::from_iter(inputs.paths.iter().map(|path| file_word(path)));
    words.extend(words.is_empty().then(|| format!("--seed {seed}")));
    words.extend(inputs.recursive.then(|| "--recursive".into()));
    words.extend(["--test".into(), word(&plan.command)]);
    words.extend(plan.time_limit.map(|limit| format!("--time-limit {}", exact_seconds(limit))));
    words.extend(plan.memory_limit.map(|limit| format!("--memory-limit {}", limit.0)));
    words.extend((plan.algorithm == Algorithm::Exact).then(|| "--exact".into()));
    format!("gridjudge {problem} {}", words.join(" "))
}

/// The command that writes the missing golden files in `folder`.
pub fn record_line(problem: &str, folder: &Path, plan: &TestPlan) -> String {
    let exact = if plan.algorithm == Algorithm::Exact { " --exact" } else { "" };
    format!("gridjudge {problem} --record {}{exact}", file_word(folder))
}

fn file_word(path: &Path) -> String {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', _, ..] => word(Path::new(".").join(path).as_ref()),
        _ => word(path.as_ref()),
    }
}

/// A command may have single quotes of its own, which are easier to read inside double quotes.
pub fn command_word(command: &str) -> String {
    let is_plain = cfg!(unix)
        && printable(command) == command
        && !command.contains(['"', '$', '`', '\\', '!']);
    if is_plain && command.contains([' ', '\'']) {
        format!("\"{command}\"")
    } else {
        word(command.as_ref())
    }
}

pub fn word(text: &OsStr) -> String {
    let shown = printable(text);
    if shown.chars().all(|symbol| symbol.is_alphanumeric() || "-_./:+".contains(symbol)) {
        shown
    } else if cfg!(windows) {
        quoted_for_cmd(&text.to_string_lossy())
    } else if *text == *shown {
        format!("'{}'", shown.replace('\'', r"'\''"))
    } else {
        // `$'...'` would be shorter, but not every `sh` has it.
        let escape = |&byte: &u8| match byte {
            b' '..=b'~' if !br"!%'\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"$(printf '{}')\"", String::from_iter(text.as_encoded_bytes().iter().map(escape)))
    }
}

/// A doubled quote keeps `cmd.exe` inside the quotes, and `%` can be escaped only outside them.
fn quoted_for_cmd(text: &str) -> String {
    let mut quoted = String::from('"');
    let push_before_quote = |quoted: &mut String, text| {
        let backslashes = quoted.len() - quoted.trim_end_matches('\\').len();
        *quoted += &("\\".repeat(backslashes) + text);
    };
    for symbol in text.chars() {
        match symbol {
            '"' => push_before_quote(&mut quoted, r#""""#),
            '%' => push_before_quote(&mut quoted, r#""^%""#),
            _ => quoted.push(symbol),
        }
    }
    push_before_quote(&mut quoted, "\"");
    quoted
}

#[test]
fn quotes_for_cmd() {
    assert_eq!(quoted_for_cmd(r"my tests\"), r#""my tests\\""#);
    assert_eq!(quoted_for_cmd(r#""a\b\" & %X%"#), r#""""a\b\\"" & "^%"X"^%"""#);
}
