//! Quotes the words of every command that gridjudge suggests, so that the command can be pasted
//! into the platform's shell.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path};

use crate::base::text::printable;
use crate::problems::Algorithm;

/// The flags that write the missing golden files in `folder`.
pub fn record_flags(folder: &Path, algorithm: Algorithm) -> String {
    let exact = if algorithm == Algorithm::Exact { " --exact" } else { "" };
    format!("--record {}{exact}", file_word(folder))
}

/// A name that starts with a dash must not be taken for a flag.
pub fn file_word(path: &Path) -> String {
    match path.as_os_str().as_encoded_bytes() {
        [b'-', _, ..] => word(Path::new(".").join(path)),
        _ => word(path),
    }
}

pub fn word(text: impl AsRef<OsStr>) -> String {
    let (text, shown) = (text.as_ref(), printable(&text));
    let is_plain = |symbol: char| {
        symbol.is_alphanumeric() || symbol == MAIN_SEPARATOR || "-_./:+".contains(symbol)
    };
    if shown.chars().all(is_plain) {
        shown
    } else if cfg!(windows) {
        quoted_for_cmd(&text.to_string_lossy())
    } else if *text == *shown {
        quoted_for_sh(&shown)
    } else {
        // `$'...'` would be shorter, but not every `sh` has it.
        let escape = |&byte: &u8| match byte {
            b' '..=b'~' if !br"!%'\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"$(printf '{}')\"", String::from_iter(text.as_encoded_bytes().iter().map(escape)))
    }
}

fn quoted_for_sh(text: &str) -> String {
    // Single quotes are easier to read inside double quotes.
    if text.contains('\'') && !text.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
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
