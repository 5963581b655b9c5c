//! Finds the case number and the value in an answer line, even if the line has the wrong format.

use crate::base::text::edit_distance;

/// The first number in the line. The last word does not count, because it is the value.
pub fn case_number(line: &[u8]) -> Option<u64> {
    let words = words(line);
    words.split_last()?.1.iter().find_map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// Whether the line is meant as some case's answer, and not as a line of debugging.
pub fn is_answer(line: &[u8]) -> bool {
    let (words, is_one_word) =
        (words(line), |value: &[u8]| value.iter().all(u8::is_ascii_alphanumeric));
    words.first().is_some_and(|first| first.eq_ignore_ascii_case(b"case"))
        && (words.len() == 3 || after_the_colon(line).is_some_and(is_one_word))
        && case_number(line).is_some()
        && line.contains(&b':')
}

/// The rule for a solution's output: the two lines must have the [`same_meaning`] in their values.
pub fn same_value(line: &[u8], right: &[u8]) -> bool {
    value(line).zip(value(right)).is_some_and(|(value, right)| same_meaning(value, right))
}

/// A number must be exactly the same. A name may have a slip in its spelling.
pub fn same_meaning(value: &[u8], right: &[u8]) -> bool {
    let is_name =
        |text: &[u8]| (4..32).contains(&text.len()) && !text.iter().any(u8::is_ascii_digit);
    value.eq_ignore_ascii_case(right)
        || is_name(value) && is_name(right) && edit_distance(value, right) <= 2
}

/// The rule for a golden file, which a person may have typed. Other text may stand around the
/// value, as in `Case 1: answer 7.`, but another number may not.
pub fn same_value_in_any_text(one: &[u8], other: &[u8]) -> bool {
    let digits = |line| {
        Vec::from_iter(value(line).unwrap_or_default().iter().copied().filter(u8::is_ascii_digit))
    };
    let last_words = words(one).pop().zip(words(other).pop());
    last_words.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
        && digits(one) == digits(other)
}

/// Everything after the case number and its colon. Without that colon it is the last word, unless
/// that word is only the end of a number such as `7.0`.
pub fn value(line: &[u8]) -> Option<&[u8]> {
    after_the_colon(line).or_else(|| {
        let word = words(line).pop()?;
        let is_fraction = word.iter().all(u8::is_ascii_digit)
            && matches!(line.strip_suffix(word), Some([.., b'0'..=b'9', b'.' | b',']));
        (!is_fraction).then_some(word)
    })
}

/// The [`value`] as a string, which is empty if the line has no value.
pub fn value_text(line: &[u8]) -> String {
    String::from_utf8_lossy(value(line).unwrap_or_default()).into_owned()
}

fn after_the_colon(line: &[u8]) -> Option<&[u8]> {
    let from_number = &line[line.iter().position(u8::is_ascii_digit)?..];
    let colon = from_number.iter().position(|&byte| byte == b':')?;
    Some(from_number[colon + 1..].trim_ascii())
}

/// Splits a line into runs of letters and signed numbers. If the line ends with a colon, the last
/// word is empty, to stand for the missing value.
fn words(line: &[u8]) -> Vec<&[u8]> {
    let runs = line.chunk_by(|one, next| {
        one.is_ascii_alphabetic() && next.is_ascii_alphabetic()
            || matches!((one, next), (b'-' | b'0'..=b'9', b'0'..=b'9'))
    });
    let words = runs.filter(|run| run.iter().any(u8::is_ascii_alphanumeric));
    words.chain(line.ends_with(b":").then_some(&[][..])).collect()
}

#[test]
fn a_golden_file_may_have_other_text_around_a_value_but_no_other_number() {
    let agrees = |line: &str| same_value_in_any_text(line.as_bytes(), b"Case 1: 0");
    for line in ["Case #1: 0", "Case 1: answer 0.", "0", "Case 1 = 0"] {
        assert!(agrees(line), "{line}");
    }
    for line in ["Case 1: 7.0", "Case 1: 7 0", "Case 1: 0 moves", "7.0", "Case 1:"] {
        assert!(!agrees(line), "{line}");
    }
}
