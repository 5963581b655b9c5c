//! The frame of a file: the count before its cases, or the terminator after them. Only this module
//! reads and writes the frame.

use crate::base::text::push_number;
use crate::input::{Dimension, Gap, Reader, Refusal};

const TERMINATOR: &str = "0 0 0";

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

/// Reads everything that comes before, between and after the cases.
pub struct FrameReader<'a> {
    frame: Frame,
    on_end: &'a dyn Fn(),
    declared_count: Option<u64>,
}

impl<'a> FrameReader<'a> {
    pub fn new(frame: Frame, on_end: &'a dyn Fn()) -> Self {
        Self { frame, on_end, declared_count: None }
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
        let first = reader.number(format_args!("the start of case {number} of {declared}"))?;
        reader.mark_case_start();
        Ok(Some(first))
    }

    fn read_count(&mut self, reader: &mut Reader) -> Result<u64, Refusal> {
        let (declared, most) = (reader.number("the number of cases")?, self.frame.judge_most());
        if declared > most {
            reader.fault(|| {
                format!("the number of cases is {declared}; the judge allows up to {most}")
            });
        }
        Ok(*self.declared_count.insert(declared))
    }

    fn start_terminated(
        &self,
        number: u64,
        first_size: &Dimension,
        reader: &mut Reader,
    ) -> Result<Option<u64>, Refusal> {
        // Text before a case's first number, such as a title, does not belong to any case.
        reader.set_case(None);
        reader.expect(Gap::NewParagraph);
        let first = reader.number_or_end(format_args!("the start of a case or `{TERMINATOR}`"));
        let Some(first) = first.map_err(|refusal| refusal.in_case(number))? else {
            match number {
                1 => reader.warn(
                    &format!("the input has no case and no `{TERMINATOR}`"),
                    "there is nothing to answer",
                ),
                _ => reader.warn(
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
        let Some(text) = reader.extra_text()? else { return Ok(None) };
        let may_be_a_case = text.parse::<u64>().is_ok() && reader.wrong_counts().is_empty();
        let (last_part, guess) = match self.frame {
            Frame::Counted { .. } => {
                ("the last case".into(), format!("the number of cases, {cases}, may be too small"))
            }
            Frame::Terminated { .. } => (
                format!("`{TERMINATOR}`"),
                "to solve several files, give each one as a FILE".into(),
            ),
        };
        let handling = if may_be_a_case {
            format!("it was ignored; {guess}")
        } else {
            "it was ignored".into()
        };
        reader.warn(&format!("there is more text after {last_part} (`{text}`)"), &handling);
        Ok(None)
    }
}
