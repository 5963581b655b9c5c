//! `--save`: writes the failing input to a file.

use std::io::Write;
use std::path::Path;

use crate::base::text::printable;
use crate::commands::draft;
use crate::commands::message::Message;
use crate::commands::streams::own_stream_at;

/// Gives the line for the report.
pub fn write(path: &Path, input: &[u8]) -> Result<String, Message> {
    match own_stream_at(path) {
        Some(mut stream) => {
            stream.write_all(input).map_err(|error| Message::cannot("write", path, error))?;
        }
        None => draft::create_or_replace(path, input)?,
    }
    Ok(format!("saved: {}", printable(path)))
}
