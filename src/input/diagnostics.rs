//! Messages about an input, each with its position. A *refusal* is an error that stops the reading.
//! A *fault* is a reason why the input is not legal judge data. A *warning* tells the user how
//! unusual text was handled.

use std::io;

/// The number of faults whose messages are kept. Any other faults are only counted.
const FAULTS_KEPT: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub line: Option<u64>,
    pub case: Option<u64>,
    pub text: String,
    /// Points to an earlier line, if the mistake is probably there.
    pub hint: Option<String>,
}

impl Diagnostic {
    /// Formats the message as `FILE:LINE: case N: TEXT`, leaving out the parts that do not apply.
    pub fn in_file(&self, name: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let case = self.case.map(|case| format!(" case {case}:")).unwrap_or_default();
        format!("{name}{line}:{case} {}", self.text)
    }
}

/// The reason why an input cannot be solved. It is boxed to keep each `Result` small on the hot
/// path.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal(pub Box<Diagnostic>);

impl Refusal {
    /// Builds a refusal that does not point to any line.
    pub fn of_whole_input(text: String) -> Self {
        Self(Box::new(Diagnostic { line: None, case: None, text, hint: None }))
    }

    /// Adds the case number, but only if the refusal points to a line.
    pub fn in_case(mut self, number: u64) -> Self {
        self.0.case = self.0.line.and(Some(number));
        self
    }

    pub fn with_hint(mut self, hint: String) -> Self {
        self.0.hint = Some(hint);
        self
    }
}

/// The hint for an input that ends after `found`, which is less than a count has promised.
pub fn ends_early(count_name: &str, line: u64, count: u64, found: &str) -> String {
    format!(
        "{count_name} on line {line} is {count}, but the input ends after {found}; \
         either that number is wrong, or the input was cut off"
    )
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::of_whole_input(format!("cannot read: {error}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Accept any board that can be solved, and warn about text that was skipped.
    Lenient,
    /// Like `Lenient`, but refuse an input that has no numbers, or numbers after its last case.
    Test,
    /// List the faults that make an input illegal as judge data.
    Judge,
    /// Also report a fault wherever the layout differs from the statement's layout.
    Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics {
    strictness: Strictness,
    /// The case being read.
    pub(super) case: Option<u64>,
    /// In the gap between two cases: the line and the case of the number before the gap. The rest
    /// of that line still belongs to that case.
    before_gap: Option<(u64, Option<u64>)>,
    pub warnings: Vec<Diagnostic>,
    /// The line of the first text after the last case. The last message is about that text.
    extra_text_line: Option<u64>,
    /// The first [`FAULTS_KEPT`] faults, in line order.
    pub faults: Vec<Diagnostic>,
    pub fault_count: u64,
    /// If true, the first fault is about the whole file, although it points to line 1.
    has_encoding_fault: bool,
}

impl Diagnostics {
    pub fn new(strictness: Strictness) -> Self {
        Self {
            strictness,
            case: None,
            before_gap: None,
            warnings: Vec::new(),
            extra_text_line: None,
            faults: Vec::new(),
            fault_count: 0,
            has_encoding_fault: false,
        }
    }

    #[inline]
    pub fn wants_faults(&self) -> bool {
        matches!(self.strictness, Strictness::Judge | Strictness::Layout)
    }

    pub fn wants_test(&self) -> bool {
        self.strictness == Strictness::Test
    }

    pub fn wants_layout(&self) -> bool {
        self.strictness == Strictness::Layout
    }

    pub fn refusal(&self, line: u64, text: String) -> Refusal {
        Refusal(Box::new(self.diagnostic(line, text)))
    }

    /// Records something that is not legal judge data. In lenient mode this does nothing.
    pub fn fault(&mut self, line: u64, text: impl FnOnce() -> String) {
        if !self.wants_faults() {
            return;
        }
        self.fault_count += 1;
        let rank = self.faults.partition_point(|fault| fault.line <= Some(line));
        if rank < FAULTS_KEPT {
            self.faults.insert(rank, self.diagnostic(line, text()));
            self.faults.truncate(FAULTS_KEPT);
        }
    }

    /// This must be the first fault of an input.
    pub fn encoding_fault(&mut self, text: &str) {
        self.fault(1, || text.to_owned());
        self.has_encoding_fault = true;
    }

    pub(super) fn start_gap(&mut self, line: u64) {
        self.before_gap = Some((line, self.case));
    }

    #[inline]
    pub(super) fn end_gap(&mut self) {
        self.before_gap = None;
    }

    /// Gives the current case number to each fault that has the number `guess` and is on this
    /// `line` or a later one.
    pub(super) fn refile(&mut self, line: u64, guess: Option<u64>) {
        let faults = self.faults.iter_mut().skip(self.has_encoding_fault.into());
        for fault in faults.filter(|fault| fault.line >= Some(line) && fault.case == guess) {
            fault.case = self.case;
        }
    }

    /// Records `finding` as a fault, or as a warning in lenient mode. The warning also includes
    /// `handling`, which says what the reader did about the finding.
    pub fn warn(&mut self, line: u64, finding: &str, handling: &str) {
        if self.wants_faults() {
            self.fault(line, || finding.to_owned());
        } else {
            self.warnings.push(self.diagnostic(line, format!("warning: {finding}; {handling}")));
        }
    }

    /// Records the text after the last case. Only text that starts with a number has a `hint`,
    /// because only such text suggests a mistake on an earlier line.
    pub(super) fn extra_text(&mut self, line: u64, finding: &str, hint: Option<String>) {
        self.warn(line, finding, "it was ignored");
        self.extra_text_line = Some(line);
        let list = if self.wants_faults() { &mut self.faults } else { &mut self.warnings };
        if let Some(last) = list.last_mut().filter(|last| last.line == Some(line)) {
            last.hint = hint;
        }
    }

    /// Records a wrong count as a fault, or as a warning in lenient mode. It takes the place of the
    /// message about extra text, because a wrong count can leave numbers unread.
    pub fn wrong_count(&mut self, mut finding: Diagnostic) {
        let extra_text_line = self.extra_text_line.take();
        let list = if self.wants_faults() {
            self.fault_count += u64::from(extra_text_line.is_none());
            &mut self.faults
        } else {
            finding.text.insert_str(0, "warning: ");
            &mut self.warnings
        };
        list.pop_if(|last| last.line == extra_text_line);
        list.insert(list.partition_point(|other| other.line < finding.line), finding);
        self.faults.truncate(FAULTS_KEPT);
    }

    fn diagnostic(&self, line: u64, text: String) -> Diagnostic {
        let before_gap = self.before_gap.filter(|&(last_line, _)| line == last_line);
        let case = before_gap.map_or(self.case, |(_, case)| case);
        Diagnostic { line: Some(line), case, text, hint: None }
    }
}
