//! Writes, reads, checks and solves whole input files that are held in memory.

use std::io::{self, Read};

use super::cases::Cases;
use super::{Algorithm, Case, Problem, SolveOptions};
use crate::input::{Diagnostics, Refusal, Strictness};

/// The first bytes of an input, which are kept for a second look.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub bytes: &'a [u8],
    /// True if the input may go on after these bytes.
    pub is_cut: bool,
}

impl<'a> Start<'a> {
    /// People mistype only the files that they type, and those are shorter than this.
    pub const SIZE: usize = 16 * 1024;

    pub fn of(input: &'a [u8]) -> Self {
        Self { bytes: input, is_cut: false }.first(Self::SIZE)
    }

    pub fn first(self, size: usize) -> Self {
        if self.bytes.len() > size {
            Self { bytes: &self.bytes[..size], is_cut: true }
        } else {
            self
        }
    }
}

pub fn write<P: Problem>(cases: &[P::Case]) -> Vec<u8> {
    let mut text = Vec::new();
    P::FRAME.write_start(cases.len() as u64, &mut text);
    cases.iter().for_each(|case| case.write(&mut text));
    P::FRAME.write_end(&mut text);
    text
}

pub fn without_blank_lines(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !line.trim_ascii().is_empty()).flatten().copied().collect()
}

pub fn open<'a, P: Problem>(
    text: impl Read + 'a,
    strictness: Strictness,
    algorithm: Algorithm,
) -> Cases<'a, P> {
    Cases::new(text, strictness, SolveOptions { algorithm, on_slow: &|| {} }, &|| {})
}

pub fn read<P: Problem>(text: &[u8]) -> Result<Vec<P::Case>, Refusal> {
    let mut cases = open::<P>(text, Strictness::Lenient, Algorithm::Original);
    std::iter::from_fn(|| cases.next_case().transpose()).collect()
}

/// The faults that the reader finds in `text`, and its refusal if it could not read all of it. No
/// case is looked at as a whole, so a shared number is not among these faults.
pub fn text_faults<P: Problem>(text: &[u8]) -> (Diagnostics, Option<Refusal>) {
    let mut cases = open::<P>(text, Strictness::Judge, Algorithm::default());
    let refusal = cases.skip_all().err();
    (cases.diagnostics().clone(), refusal)
}

/// The number of whole cases in the `start`. It gives a refusal only if the input must get that
/// refusal, whatever comes after a cut.
pub fn count_cases<P: Problem>(start: Start) -> Result<u64, Refusal> {
    /// Stands for the text after the cut, so that a case that is cut off is not refused for that.
    struct Unknown;
    impl Read for Unknown {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::Other.into())
        }
    }
    let text = start.bytes.chain(Unknown.take(start.is_cut.into()));
    let mut cases = open::<P>(text, Strictness::Lenient, Algorithm::Original);
    let refusal = cases.skip_all().err();
    // A read error points to no line.
    refusal.filter(|Refusal(error)| error.line.is_some()).map_or(Ok(cases.count()), Err)
}

/// Solves every case in `text` and returns the answer lines in the judge's format.
pub fn answers<P: Problem>(text: &[u8], algorithm: Algorithm) -> Result<Vec<u8>, Refusal> {
    open::<P>(text, Strictness::Lenient, algorithm).answers()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::problems::Algorithm::Original;
    use crate::problems::Scale;
    use crate::problems::holedox::Holedox;
    use crate::problems::legality::first_fault;
    use crate::problems::mine::Mine;

    #[test]
    fn cases_are_read_back_in_their_own_order() {
        fn assert_round_trip<P: Problem>() {
            let rng = &mut Rng::new(1);
            let cases = (0..50).map(|turn| P::GENERATE(Scale::Small, turn, rng));
            let text = write::<P>(&Vec::from_iter(cases));
            assert_eq!(first_fault::<P>(&text, Original), None);
            assert_eq!(write::<P>(&read::<P>(&text).unwrap()), text);
        }
        assert_round_trip::<Holedox>();
        assert_round_trip::<Mine>();
    }
}
