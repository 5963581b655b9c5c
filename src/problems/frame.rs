//! The frame of a file: the count before its cases, or the terminator after them. The loop over the
//! cases reads the frame here, and every input that gridjudge makes gets its frame here.

use crate::base::text::{counted, push_number};
use crate::input::{
    Diagnostic, Dimension, ExtraText, Gap, Reader, Refusal, UnreadNumbers, ends_early,
};

const TERMINATOR: &str = "0 0 0";
pub const COUNT_NAME: &str = "the number of cases";

pub enum Frame {
    /// The file starts with the number of cases. The judge allows at most `judge_most` cases.
    Counted { judge_most: u64 },
    /// `0 0 0` follows the last case. Each case starts with the size that `first` describes. That
    /// size is never 0, so a case cannot be mistaken for the terminator.
    Terminated { first: &'static Dimension },
}

impl Frame {
    /// The largest number of cases that the judge allows in a file.
    pub fn judge_most(&self) -> u64 {
        match *self {
            Self::Counted { judge_most } => judge_most,
            Self::Terminated { .. } => u64::MAX,
        }
    }

    /// The line that ends the input, if there is one.
    pub fn terminator(&self) -> Option<&'static str> {
        matches!(self, Self::Terminated { .. }).then_some(TERMINATOR)
    }

    /// Why an input with these numbers after its last case cannot be a test.
    fn unread_numbers(&self, UnreadNumbers { line, count }: UnreadNumbers) -> Refusal {
        let advice = match (self, count) {
            (Self::Terminated { .. }, _) => {
                &format!("are more cases, the input must have only one `{TERMINATOR}`, at its end")
            }
            (_, 1) => "start a second input, move that input to a file of its own",
            (_, 2) => "are cells of the last list, correct the count of that list",
            _ => &format!("are more cases, correct {COUNT_NAME} at the start of the input"),
        };
        Refusal(Box::new(Diagnostic {
            line: Some(line),
            case: None,
            text: "this line has numbers after the last case, and they would never be tested"
                .into(),
            hint: Some(format!("if they {advice}; if they are not needed, delete them")),
        }))
    }

    pub fn write_start(&self, cases: u64, out: &mut Vec<u8>) {
        if let Self::Counted { .. } = self {
            push_number(out, cases);
            out.push(b'\n');
        }
    }

    pub fn write_end(&self, out: &mut Vec<u8>) {
        if let Self::Terminated { .. } = self {
            out.extend_from_slice(TERMINATOR.as_bytes());
            out.push(b'\n');
        }
    }
}

/// Why an input without numbers cannot be a test.
fn no_numbers() -> Refusal {
    Refusal::of_whole_input("the input has no numbers, so it would test nothing".into())
}

/// Reads everything that comes before, between and after the cases.
pub struct FrameReader<'a> {
    frame: Frame,
    on_end: &'a dyn Fn(),
    declared_count: Option<u64>,
    count_line: u64,
}

impl<'a> FrameReader<'a> {
    pub fn new(frame: Frame, on_end: &'a dyn Fn()) -> Self {
        Self { frame, on_end, declared_count: None, count_line: 1 }
    }

    /// Reads the first number of case `number`. Returns `None` if there are no more cases.
    #[inline]
    pub fn start_case(&mut self, number: u64, reader: &mut Reader) -> Result<Option<u64>, Refusal> {
        match self.frame {
            Frame::Counted { .. } => self.start_counted(number, reader),
            Frame::Terminated { first } => self.start_terminated(number, first, reader),
        }
    }

    fn start_counted(&mut self, number: u64, reader: &mut Reader) -> Result<Option<u64>, Refusal> {
        let declared = match self.declared_count {
            Some(declared) => declared,
            None => self.read_count(reader)?,
        };
        if number > declared {
            return self.finish(declared, reader);
        }
        reader.set_case(Some(number));
        reader.expect(Gap::NewLine);
        let expected = format_args!("the start of case {number} of {declared}");
        let Some(first) = reader.number_or_end(expected)? else {
            let hint =
                ends_early(COUNT_NAME, self.count_line, declared, &counted(number - 1, "case"));
            return Err(reader.early_end(&expected).with_hint(hint));
        };
        reader.mark_case_start();
        Ok(Some(first))
    }

    fn read_count(&mut self, reader: &mut Reader) -> Result<u64, Refusal> {
        let declared = match reader.number_or_end(COUNT_NAME)? {
            Some(declared) => declared,
            None if reader.diagnostics().wants_test() => return Err(no_numbers()),
            None => return Err(reader.early_end(&COUNT_NAME)),
        };
        let most = self.frame.judge_most();
        self.count_line = reader.line();
        if declared > most {
            reader.fault(|| format!("{COUNT_NAME} is {declared}; the judge allows up to {most}"));
        }
        Ok(*self.declared_count.insert(declared))
    }

    fn start_terminated(
        &mut self,
        number: u64,
        first_size: &Dimension,
        reader: &mut Reader,
    ) -> Result<Option<u64>, Refusal> {
        // Text before a case's first number, such as a title, does not belong to any case.
        reader.set_case(None);
        reader.expect(Gap::NewParagraph);
        let first = reader.number_or_end(format_args!("the start of a case or `{TERMINATOR}`"));
        let Some(first) = first.map_err(|refusal| refusal.in_case(number))? else {
            let line = reader.line();
            match number {
                1 if reader.diagnostics().wants_test() => return Err(no_numbers()),
                1 => reader.warn(
                    line,
                    &format!("the input has no case and no `{TERMINATOR}`"),
                    "there is nothing to answer",
                ),
                _ => reader.warn(
                    line,
                    &format!("the input ends without `{TERMINATOR}`"),
                    "part of it may be missing",
                ),
            }
            return Ok(None);
        };
        reader.mark_case_start();
        reader.correct_case(Some(number));
        if first != 0 {
            return Ok(Some(first));
        }
        for _ in 0..2 {
            if reader.number(format_args!("the rest of `{TERMINATOR}`"))? != 0 {
                let cause = first_size.out_of_range(0);
                return Err(
                    reader.case_refusal(format!("{cause} (only `{TERMINATOR}` ends the input)"))
                );
            }
        }
        reader.correct_case(None);
        self.finish(number - 1, reader)
    }

    fn finish(&self, cases: u64, reader: &mut Reader) -> Result<Option<u64>, Refusal> {
        reader.set_case(None);
        if cases == 0 && reader.diagnostics().wants_layout() {
            reader.fault(|| "the file has no case".to_owned());
        }
        (self.on_end)();
        match reader.extra_text()? {
            Some(ExtraText { numbers: Some(it), .. }) => return Err(self.frame.unread_numbers(it)),
            Some(text) => self.warn_about(text, cases, reader),
            None => {}
        }
        Ok(None)
    }

    fn warn_about(
        &self,
        ExtraText { word, line, is_alone, .. }: ExtraText,
        cases: u64,
        reader: &mut Reader,
    ) {
        const SEVERAL_FILES: &str = "to solve several files, give each one as a FILE";
        let last_part =
            self.frame.terminator().map_or("the last case".into(), |line| format!("`{line}`"));
        let finding = format!("there is more text after {last_part} (`{word}`)");
        let hint = word.parse::<u64>().is_ok().then(|| match self.frame {
            Frame::Terminated { .. } => SEVERAL_FILES.into(),
            Frame::Counted { .. } if is_alone => {
                format!("it looks like a second file that was joined to this one; {SEVERAL_FILES}")
            }
            Frame::Counted { .. } => {
                format!("on line {}, {COUNT_NAME}, {cases}, may be too small", self.count_line)
            }
        });
        reader.warn_of_extra_text(line, &finding, hint);
    }
}
