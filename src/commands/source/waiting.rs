//! Decides how long we wait for a pipe or a terminal after the last case.

use std::cell::Cell;
use std::io::{self, Read};
use std::time::{Duration, Instant};

use crate::base::system;
use crate::commands::streams::Input;

/// The writer of a pipe may be waiting for us to end, so a brief wait stops after this much silence.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);
/// It also stops after this much time in all, because a pipe may never end.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// For the same reason, a wait for the end gives up after this much text.
const MOST_EXTRA_MIB: u64 = 16;

#[derive(Clone, Copy)]
enum State {
    Unlimited,
    Until(Instant),
    BytesLeft(u64),
    Ended(End),
}

#[derive(Clone, Copy)]
pub enum End {
    OfFile,
    OfWaiting,
}

/// An input that is read through a shared reference, so that its limit can change during a reading.
/// A file on disk never gets a limit.
pub struct Waiting<'a> {
    input: &'a Input,
    state: Cell<State>,
}

impl<'a> Waiting<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, state: Cell::new(State::Unlimited) }
    }

    /// From now on, the input counts as ended if no more text comes soon.
    pub fn wait_briefly(&self) {
        if self.input.can_block
            && matches!(self.state.get(), State::Unlimited | State::BytesLeft(_))
        {
            self.state.set(State::Until(Instant::now() + LONGEST_WAIT));
        }
    }

    /// From now on, text that does not end is an error.
    pub fn wait_for_end(&self) {
        if self.input.can_block && matches!(self.state.get(), State::Unlimited) {
            self.state.set(State::BytesLeft(MOST_EXTRA_MIB << 20));
        }
    }

    pub fn end(&self) -> Option<End> {
        if let State::Ended(end) = self.state.get() { Some(end) } else { None }
    }

    fn has_text_before(&self, deadline: Instant) -> bool {
        let time_left = deadline.checked_duration_since(Instant::now());
        let is_ready =
            |time| system::is_readable_within(&self.input.file, LONGEST_SILENCE.min(time));
        !self.input.is_terminal() && time_left.is_some_and(is_ready)
    }
}

impl Read for &Waiting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.state.get() {
            State::Ended(_) => return Ok(0),
            State::Until(deadline) if !self.has_text_before(deadline) => {
                self.state.set(State::Ended(End::OfWaiting));
                return Ok(0);
            }
            State::BytesLeft(0) => {
                let cause = format!("over {MOST_EXTRA_MIB} MiB of text follow the last case");
                return Err(io::Error::other(cause));
            }
            _ => {}
        }
        let size = (&self.input.file).read(buffer)?;
        self.state.update(|state| match state {
            _ if size == 0 => State::Ended(End::OfFile),
            State::BytesLeft(bytes) => State::BytesLeft(bytes.saturating_sub(size as u64)),
            _ => state,
        });
        Ok(size)
    }
}
