//! The case number and the value in a line, whatever text stands around them.

/// The first number of the line, unless that is its value.
pub fn case_number(line: &[u8]) -> Option<u64> {
    let words = words(line);
    words.split_last()?.1.iter().find_map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// Whether the line is meant as some case's answer, and not as a line of debugging.
pub fn is_answer(line: &[u8]) -> bool {
    matches!(words(line)[..], [first, _, _] if first.eq_ignore_ascii_case(b"case"))
        && case_number(line).is_some()
        && line.contains(&b':')
}

pub fn same_value(one: &[u8], other: &[u8]) -> bool {
    words(one)
        .pop()
        .zip(words(other).pop())
        .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}

/// The runs of letters and the numbers with their signs. The last is the value, which is empty if
/// the line stops at a colon.
fn words(line: &[u8]) -> Vec<&[u8]> {
    let runs = line.chunk_by(|one, next| {
        one.is_ascii_alphabetic() && next.is_ascii_alphabetic()
            || matches!((one, next), (b'-' | b'0'..=b'9', b'0'..=b'9'))
    });
    let words = runs.filter(|run| run.iter().any(u8::is_ascii_alphanumeric));
    words.chain(line.ends_with(b":").then_some(&[][..])).collect()
}
