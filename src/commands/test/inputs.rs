//! Where the tests come from: the suite, or the user's files.

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use super::TestPlan;
use super::judge::{Test, Verdict};
use crate::commands::folder::{self, Pair};
use crate::commands::message::{Message, say};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::problems::{Algorithm, Problem, suite};

/// A file is held in memory, and a device may never end.
const LARGEST_FILE: u64 = 1 << 30;

/// A test with its name, or an input that has been refused.
type Entry = Result<(String, Rc<Test>), Message>;

/// The tests, smallest first. Each of the user's files is read only when its turn comes.
pub fn of<P: Problem>(
    plan: &TestPlan,
    seed: u64,
) -> Result<Box<dyn Iterator<Item = Entry>>, Message> {
    let algorithm = plan.algorithm;
    if plan.inputs.paths.is_empty() {
        let files = suite::build::<P>(seed)?.into_iter();
        return Ok(Box::new(
            files.map(move |file| entry::<P>(file.name.as_ref(), file.input, algorithm)),
        ));
    }
    let (mut pairs, warnings) = plan.inputs.open("test");
    warnings.iter().for_each(say);
    pairs.sort_by_cached_key(|pair| pair.input.metadata().map_or(0, |file| file.len()));
    Ok(Box::new(pairs.into_iter().map(move |pair| users_entry::<P>(&pair, algorithm))))
}

fn entry<P: Problem>(path: &Path, input: Vec<u8>, algorithm: Algorithm) -> Entry {
    let test = Test::of::<P>(input, algorithm).map_err(|refusal| Message::at(path, &refusal.0))?;
    Ok((input_name(path), test))
}

fn users_entry<P: Problem>(pair: &Pair, algorithm: Algorithm) -> Entry {
    let path = pair.readable_input()?;
    let (name, test) = entry::<P>(path, read(Input::open(path)?)?, algorithm)?;
    if let Some(mut fault) = test.first_fault::<P>() {
        fault.text = format!("warning: not fit to be judge data: {}", fault.text);
        say(Message::at(path, &fault));
    }
    if let Some(golden) = &pair.golden {
        let cause =
            "warning: differs from gridjudge's answers, which --test uses; --check shows how";
        match folder::regular(golden).and_then(Input::open).and_then(read) {
            Ok(text) if test.judge_output(&text).0 == Verdict::Passed => {}
            Ok(_) => say(Message::about(golden, cause)),
            Err(error) => say(error),
        }
    }
    Ok((name, test))
}

pub fn read(Input { path, file, .. }: Input) -> Result<Vec<u8>, Message> {
    let (mut text, mut file) = (Vec::new(), file.take(LARGEST_FILE));
    file.read_to_end(&mut text).map_err(|error| Message::cannot("read", &path, error))?;
    if file.limit() == 0 {
        return Err(Message::about(&path, "--test takes inputs of under 1 GiB"));
    }
    Ok(text)
}
