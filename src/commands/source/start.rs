//! Keeps the [`Start`] of an input while it is read, because a pipe cannot be read twice.

use std::io::{self, Read};

use super::waiting::End;
use crate::problems::judge_file::Start;

pub struct StartKeeper<R> {
    source: R,
    /// One byte more than a [`Start`] holds shows that the input goes on.
    bytes: Vec<u8>,
}

impl<R: Read> StartKeeper<R> {
    pub fn new(source: R) -> Self {
        Self { source, bytes: Vec::new() }
    }

    /// A second reading must not depend on how much the first one happened to take.
    pub fn read_rest(&mut self) {
        while self.bytes.len() <= Start::SIZE && matches!(self.read(&mut [0; 4096]), Ok(1..)) {}
    }

    /// If a pipe is silent at the end of a line, it counts as ended.
    pub fn start(&self, end: Option<End>) -> Start<'_> {
        let is_whole = match end {
            Some(End::OfFile) => true,
            Some(End::OfWaiting) => self.bytes.ends_with(b"\n"),
            None => false,
        };
        Start { bytes: &self.bytes, is_cut: !is_whole }.first(Start::SIZE)
    }
}

impl<R: Read> Read for StartKeeper<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.source.read(buffer)?;
        let room = Start::SIZE + 1 - self.bytes.len();
        self.bytes.extend_from_slice(&buffer[..size.min(room)]);
        Ok(size)
    }
}
