//! The differences from the judge's text that a comparison forgives.

/// The quirks are listed in the order in which they can first appear in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    ByteOrderMark,
    Utf16,
    LeadingBlankLines,
    TrailingSpaces,
    TrailingUnusualSpaces,
    Crlf,
    /// A program on Windows gives this if it writes CRLF to a stream in text mode.
    CrCrLf,
    Cr,
    NoFinalNewline,
    TrailingBlankLines,
    FinalCtrlZ,
}

impl Quirk {
    /// The name that `--check` uses for this quirk in a golden file. Scripts rely on these words.
    pub fn in_golden_file(self) -> &'static str {
        match self {
            Self::ByteOrderMark => "a byte-order mark",
            Self::Utf16 => "UTF-16 encoding",
            Self::LeadingBlankLines => "leading blank lines",
            Self::TrailingSpaces => "trailing blanks",
            Self::TrailingUnusualSpaces => "trailing no-break or other unusual spaces",
            Self::Crlf => "CRLF line ends",
            Self::CrCrLf => "CR CR LF line ends",
            Self::Cr => "CR line ends",
            Self::NoFinalNewline => "a missing final newline",
            Self::TrailingBlankLines => "trailing blank lines",
            Self::FinalCtrlZ => "a final Ctrl-Z",
        }
    }
}
