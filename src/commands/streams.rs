//! The process's files: where input comes from, and where answers go.
//!
//! Stdin and stdout are used as ordinary files. The standard library's handles would buffer a
//! second time, and they treat some errors as success.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use super::message::Message;
use super::paths::is_stdin;
use crate::base::system::{self, FileId};

/// Output is written once this much has gathered.
const FLUSH_SIZE: usize = 16 * 1024;

const FOLDER_MODES: &str = "to use a folder, give it to --check, --record, --test or --validate";

pub struct Input {
    pub path: PathBuf,
    pub file: File,
    /// A pipe or a terminal can keep a read waiting; a file on disk cannot.
    pub can_block: bool,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let file = if is_stdin(path) { duplicate(io::stdin()) } else { File::open(path) };
        // Windows cannot open a folder, so if opening fails, we look at the path instead.
        let metadata = file.as_ref().map_or_else(|_| path.metadata(), File::metadata).ok();
        if metadata.as_ref().is_some_and(Metadata::is_dir) {
            return Err(Message::cannot("open", path, format!("it is a folder; {FOLDER_MODES}")));
        }
        let file = file.map_err(|error| Message::cannot("open", path, error))?;
        let can_block = !system::is_regular_file(&file);
        Ok(Self { path: path.into(), file, can_block })
    }

    pub fn is_terminal(&self) -> bool {
        self.can_block && self.file.is_terminal()
    }

    /// Whether a file or a pipe has bytes to read now. This neither reads them nor waits.
    pub fn has_unread_data(&self) -> bool {
        if self.can_block {
            return !self.is_terminal() && system::pipe_has_data(&self.file);
        }
        let size = self.file.metadata().map_or(0, |metadata| metadata.len());
        (&self.file).stream_position().is_ok_and(|position| position < size)
    }
}

/// Buffered stdout. After a write fails, nothing more is written, and [`Output::finish`] gives
/// the error.
pub struct Output {
    file: File,
    is_terminal: bool,
    pending: RefCell<Vec<u8>>,
    failure: OnceCell<io::Error>,
}

impl Output {
    pub fn stdout() -> io::Result<Self> {
        duplicate(io::stdout()).map(Self::to)
    }

    /// If `file` is a terminal, it must be our stdout.
    pub fn to(file: File) -> Self {
        let is_terminal = file.is_terminal();
        Self { file, is_terminal, pending: RefCell::default(), failure: OnceCell::new() }
    }

    #[inline]
    pub fn append(&self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.pending.borrow_mut());
        if self.pending.borrow().len() >= FLUSH_SIZE {
            self.flush();
        }
    }

    pub fn line(&self, text: impl Display) {
        self.append(|out| out.extend_from_slice(format!("{text}\n").as_bytes()));
    }

    pub fn flush(&self) {
        let mut pending = self.pending.borrow_mut();
        if !self.has_failed()
            && let Err(error) = self.write(&pending)
        {
            _ = self.failure.set(error);
        }
        pending.clear();
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        // A Windows console would read raw bytes in its own code page. Std's handle converts them.
        if self.is_terminal {
            return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        }
        (&self.file).write_all(bytes)
    }

    #[inline]
    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Writes what is left. It is not an error if the reader has closed the pipe, as `head` does.
    pub fn finish(self) -> io::Result<()> {
        self.flush();
        self.failure.into_inner().filter(|error| !is_closed_pipe(error)).map_or(Ok(()), Err)
    }
}

/// Windows has one more error for a pipe whose reader has gone, and std gives that error no kind.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
}

/// Gives our stdout or stderr if `path` is the same file as that stream, as `/dev/stdout` is.
pub fn own_stream_at(path: &Path) -> Option<File> {
    let wanted = FileId::at(path)?;
    let mut streams = [duplicate(io::stdout()), duplicate(io::stderr())].into_iter().flatten();
    streams.find(|stream| FileId::of(stream).is_some_and(|id| id == wanted))
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

#[test]
fn error_233_is_a_closed_pipe_only_on_windows() {
    assert_eq!(is_closed_pipe(&io::Error::from_raw_os_error(233)), cfg!(windows));
}
