//! Recognises a line in which a program states an error. The rules use plain English words, so that
//! they work for any programming language.

const ERROR_WORDS: [&str; 6] = ["error", "exception", "panic", "fatal", "assert", "terminate"];

#[derive(Clone)]
pub struct ErrorLine {
    pub text: Vec<u8>,
    /// The longest word that names the error, such as `indexerror`. The rest of the line often
    /// changes with the input.
    pub name: String,
    pub is_deep_recursion: bool,
}

impl ErrorLine {
    /// An indented line does not count, because it is a frame of a trace or a piece of source code.
    pub fn of(line: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(line).to_ascii_lowercase();
        let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        // A "stack buffer overflow" is a wrong index.
        let is_deep_recursion = has(&text, &["stack", "recursion"])
            && has(&text, &["overflow", "exceed", "exhaust", "too deep", "too much"])
            && !text.contains("buffer");
        if text.starts_with([' ', '\t']) || !is_deep_recursion && !has(&text, &ERROR_WORDS) {
            return None;
        }
        let words = text.split(|symbol: char| !symbol.is_ascii_alphabetic());
        let name = words.filter(|word| has(word, &ERROR_WORDS)).max_by_key(|word| word.len());
        let (text, name) = (line.trim_ascii_end().into(), name.unwrap_or_default().into());
        Some(Self { text, name, is_deep_recursion })
    }
}

#[test]
fn only_words_about_too_many_calls_mean_deep_recursion() {
    for (line, is_deep_recursion) in [
        ("Exception in thread \"main\" java.lang.StackOverflowError", Some(true)),
        ("RecursionError: maximum recursion depth exceeded", Some(true)),
        ("RangeError: Maximum call stack size exceeded", Some(true)),
        ("Stack overflow.", Some(true)),
        ("InternalError: too much recursion", Some(true)),
        ("Control stack exhausted", Some(true)),
        ("==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f", Some(false)),
        ("*** stack smashing detected ***: terminated", Some(false)),
        ("panic: runtime error: index out of range [3] with length 3", Some(false)),
        ("stack backtrace:", None),
        ("    raise ValueError(stack)", None),
    ] {
        let error = ErrorLine::of(line.as_bytes());
        assert_eq!(error.map(|it| it.is_deep_recursion), is_deep_recursion, "{line}");
    }
}
