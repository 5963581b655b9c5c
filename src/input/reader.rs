//! Reads counts and sizes. For a bad input, it returns an error that gives the position and says
//! what was expected.

use std::fmt::Display;
use std::io::Read;
use std::iter;
use std::ops::RangeInclusive;

use super::diagnostics::{Diagnostics, Refusal, Strictness};
use super::layout::Gap;
use super::numbers::{Mark, Numbers};
use super::scan::Scanner;
use super::tokenizer::Token;
use super::unread::{UnreadNumbers, unread_numbers};
use super::window::Window;

/// A size in a case's header, such as the number of rows. The reader, the validator and the
/// generator all use these limits.
pub struct Dimension {
    pub name: &'static str,
    /// The sizes that the problem statement allows.
    pub judge: RangeInclusive<u32>,
    /// The largest size that gridjudge solves. The smallest is always 1.
    pub limit: u32,
}

impl Dimension {
    pub fn out_of_range(&self, size: u64) -> String {
        let Self { name, limit, .. } = self;
        format!("{name} is {size}, but it must be from 1 to gridjudge's limit of {limit}")
    }
}

pub struct ExtraText {
    /// The first word, in a form that is safe to print.
    pub word: String,
    pub line: u64,
    /// True if the word ends its line, and the next line has several numbers.
    pub is_alone: bool,
    /// These are looked for only in a test.
    pub numbers: Option<UnreadNumbers>,
}

pub struct Reader<'a> {
    pub(super) numbers: Numbers<'a>,
    started: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, strictness: Strictness) -> Self {
        Self::with_scanner(source, strictness, Some(Scanner::best()))
    }

    pub(super) fn with_scanner(
        source: impl Read + 'a,
        strictness: Strictness,
        scanner: Option<Scanner>,
    ) -> Self {
        Self { numbers: Numbers::new(Window::new(source), strictness, scanner), started: false }
    }

    /// Sets the gap that the statement's layout requires before the next number. Without this call,
    /// a single space is expected.
    #[inline]
    pub fn expect(&mut self, gap: Gap) {
        self.numbers.tokenizer.layout.expect(gap);
    }

    /// Reads the next number. Returns `None` at the end of the input.
    #[inline]
    pub fn number_or_end(&mut self, expected: impl Display) -> Result<Option<u64>, Refusal> {
        if let Some(&number) = self.numbers.ready().first() {
            self.numbers.take(1);
            return Ok(Some(number.into()));
        }
        self.fetch_number(&expected)
    }

    #[cold]
    fn fetch_number(&mut self, expected: &dyn Display) -> Result<Option<u64>, Refusal> {
        let token = if self.started { self.numbers.next()? } else { self.numbers.first()? };
        self.started = true;
        match token {
            Token::Number(number) => Ok(Some(number)),
            Token::End => Ok(None),
            Token::Other(found) => Err(self.refusal(format!("expected {expected}, found {found}"))),
        }
    }

    #[inline]
    pub fn number(&mut self, expected: impl Display) -> Result<u64, Refusal> {
        self.number_or_end(&expected)?.ok_or_else(|| self.early_end(&expected))
    }

    #[cold]
    pub fn early_end(&mut self, expected: &dyn Display) -> Refusal {
        self.refusal(format!("expected {expected}, found the end of the input"))
    }

    #[inline]
    pub fn size(&mut self, dimension: &Dimension) -> Result<u32, Refusal> {
        let size = self.number(dimension.name)?;
        self.check_size(dimension, size)
    }

    /// Checks `size`, the number that was just read, against the limits of `dimension`.
    #[inline]
    pub fn check_size(&mut self, dimension: &Dimension, size: u64) -> Result<u32, Refusal> {
        match u32::try_from(size) {
            Ok(size) if dimension.judge.contains(&size) => Ok(size),
            _ => self.check_unusual_size(dimension, size),
        }
    }

    #[cold]
    fn check_unusual_size(&mut self, dimension: &Dimension, size: u64) -> Result<u32, Refusal> {
        let Dimension { name, judge, limit } = dimension;
        if size == 0 || size > u64::from(*limit) {
            return Err(self.refusal(dimension.out_of_range(size)));
        }
        let (least, most) = (judge.start(), judge.end());
        self.fault(|| format!("{name} is {size}; the judge allows {least} to {most}"));
        Ok(size as u32)
    }

    /// Reads the start of any text after the data. In a test, it reads on until it finds numbers.
    pub fn extra_text(&mut self) -> Result<Option<ExtraText>, Refusal> {
        self.expect(Gap::NewLine);
        let token = self.numbers.next()?;
        self.numbers.diagnostics.end_gap();
        let Some(first) = self.numbers.word(token) else { return Ok(None) };
        let word =
            first.value.map_or_else(|| self.numbers.tokenizer.excerpt(), |it| it.to_string());
        let mut text = ExtraText { word, line: first.line, is_alone: false, numbers: None };

        // The text after this word is only looked at, so its faults are not kept.
        let (diagnostics, mut error) = (self.diagnostics().clone(), None);
        let rest = iter::from_fn(|| {
            let token = self.numbers.next().map_err(|it| error = Some(it)).ok()?;
            self.numbers.word(token)
        });
        if diagnostics.wants_test() {
            text.numbers = unread_numbers([first].into_iter().chain(rest));
            error.map_or(Ok(()), Err)?;
        } else {
            let mut lines = rest.map_while(|word| word.value.and(Some(word.line)));
            text.is_alone =
                lines.next().is_some_and(|it| it > text.line && lines.next() == Some(it));
        }
        self.numbers.diagnostics = diagnostics;
        Ok(Some(text))
    }

    /// The line of the most recently read token.
    pub fn line(&mut self) -> u64 {
        self.numbers.line()
    }

    /// Marks the number that was just read as the start of the current case.
    #[inline]
    pub fn mark_case_start(&mut self) {
        self.numbers.mark(Mark::CaseStart);
        self.numbers.diagnostics.end_gap();
    }

    pub fn case_line(&mut self) -> u64 {
        self.numbers.marked_line(Mark::CaseStart)
    }

    /// Sets the case number that later refusals, faults and warnings mention. The spaces at the end
    /// of the current line still belong to the case before.
    #[inline]
    pub fn set_case(&mut self, number: Option<u64>) {
        if self.diagnostics().wants_faults() {
            let line = self.numbers.line();
            self.numbers.diagnostics.start_gap(line);
        }
        self.numbers.diagnostics.case = number;
    }

    /// Gives the current case another `number`, and corrects the faults that it already has. We
    /// need this because only the first numbers of a case show that it is not the terminator.
    #[inline]
    pub fn correct_case(&mut self, number: Option<u64>) {
        let guess = std::mem::replace(&mut self.numbers.diagnostics.case, number);
        if self.diagnostics().wants_faults() {
            let line = self.case_line();
            self.numbers.diagnostics.refile(line, guess);
        }
    }

    #[inline]
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.numbers.diagnostics
    }

    /// Builds a refusal that points to the line of the most recently read token.
    #[cold]
    pub fn refusal(&mut self, text: String) -> Refusal {
        let line = self.numbers.line();
        self.diagnostics().refusal(line, text)
    }

    /// Builds a refusal that points to the first line of the current case.
    #[cold]
    pub fn case_refusal(&mut self, text: String) -> Refusal {
        let line = self.case_line();
        self.diagnostics().refusal(line, text)
    }

    /// Calls [`Diagnostics::fault`] with the line of the most recently read token.
    pub fn fault(&mut self, text: impl FnOnce() -> String) {
        if self.diagnostics().wants_faults() {
            let line = self.numbers.line();
            self.numbers.diagnostics.fault(line, text);
        }
    }

    /// Calls [`Diagnostics::fault`] with the first line of the current case.
    pub fn case_fault(&mut self, text: String) {
        let line = self.case_line();
        self.numbers.diagnostics.fault(line, || text);
    }

    /// Calls [`Diagnostics::warn`].
    pub fn warn(&mut self, line: u64, finding: &str, handling: &str) {
        self.numbers.diagnostics.warn(line, finding, handling);
    }

    /// Calls [`Diagnostics::extra_text`].
    pub fn warn_of_extra_text(&mut self, line: u64, finding: &str, hint: Option<String>) {
        self.numbers.diagnostics.extra_text(line, finding, hint);
    }
}
