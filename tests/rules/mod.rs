//! The rules of `--test`, on made-up solutions in made-up time. No process is started.
//!
//! They are compiled into the binary's unit tests, since a binary crate cannot be imported.

mod causes;
mod limits;
mod made_up;
mod shrinking;
