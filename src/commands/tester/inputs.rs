//! Where the tests come from: the suite, or the user's files.

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use super::TestPlan;
use super::running::Test;
use crate::commands::compare::normalised;
use crate::commands::folder::{self, Pair};
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::commands::wrong_problem::message_with_hint;
use crate::problems::{Algorithm, Problem, judge_file, suite};

/// Each input is held in memory, so a huge file or an endless device must be refused.
const LARGEST_FILE: u64 = 1 << 30;

/// A test and its name. For an input that is refused, the result is the error.
type Entry = Warned<(String, Rc<Test>)>;
type Entries = Box<dyn Iterator<Item = Entry>>;

/// The tests, smallest first. Each of the user's files is read only when its turn comes.
pub fn of<P: Problem>(plan: &TestPlan, seed: u64) -> Warned<Entries> {
    let algorithm = plan.algorithm;
    if plan.inputs.paths.is_empty() {
        let entries = suite::build::<P>(seed).map(|files| -> Entries {
            Box::new(files.into_iter().map(move |file| Warned {
                warnings: Vec::new(),
                result: named_test::<P>(file.name.as_ref(), &file.input, algorithm),
            }))
        });
        return Warned { warnings: Vec::new(), result: entries.map_err(Message::from) };
    }
    let (mut pairs, warnings) = plan.inputs.open("test");
    pairs.sort_by_cached_key(|pair| pair.input.metadata().map_or(0, |file| file.len()));
    let entries = pairs.into_iter().map(move |pair| users_entry::<P>(&pair, algorithm));
    Warned { warnings, result: Ok(Box::new(entries)) }
}

fn named_test<P: Problem>(
    path: &Path,
    input: &[u8],
    algorithm: Algorithm,
) -> Result<(String, Rc<Test>), Message> {
    let test = Test::of::<P>(input, algorithm)
        .map_err(|refusal| message_with_hint::<P>(path, &refusal.0, input))?;
    Ok((input_name(path), test))
}

fn users_entry<P: Problem>(pair: &Pair, algorithm: Algorithm) -> Entry {
    let input = pair.readable_input().and_then(Input::open).and_then(read_input);
    let result = input.and_then(|input| named_test::<P>(&pair.input, &input, algorithm));
    let mut warnings = Vec::new();
    if let Ok((_, test)) = &result {
        let wrong_count = count_warning::<P>(&pair.input, test);
        warnings.extend(wrong_count.or_else(|| fault_warning::<P>(&pair.input, test)));
        warnings.extend(pair.golden.as_ref().and_then(|golden| golden_warning(golden, test)));
    }
    Warned { warnings, result }
}

pub fn count_warning<P: Problem>(path: &Path, test: &Test) -> Option<Message> {
    let mut finding = judge_file::wrong_count::<P>(&test.input)?;
    finding.text.insert_str(0, "warning: ");
    Some(Message::at(path, &finding))
}

fn fault_warning<P: Problem>(path: &Path, test: &Test) -> Option<Message> {
    let mut fault = test.first_fault::<P>()?;
    fault.text = format!("warning: a judge would never give this input: {}", fault.text);
    Some(message_with_hint::<P>(path, &fault, &test.input))
}

fn golden_warning(golden: &Path, test: &Test) -> Option<Message> {
    let cause = "warning: this golden file differs from gridjudge's answers; --test uses \
                 gridjudge's answers, and --check shows the differences";
    match golden_fits(golden, test) {
        Ok(true) => None,
        Ok(false) => Some(Message::about(golden, cause)),
        Err(error) => Some(error),
    }
}

/// True if the suite is run although there is data on stdin.
pub fn has_unused_stdin(plan: &TestPlan) -> bool {
    plan.inputs.paths.is_empty()
        && Input::open("-".as_ref()).is_ok_and(|stdin| stdin.has_unread_data())
}

/// True if the `golden` file holds the right answers for `test`.
pub fn golden_fits(golden: &Path, test: &Test) -> Result<bool, Message> {
    let text = folder::regular(golden).and_then(Input::open).and_then(read)?;
    Ok(normalised(&text).is_ok_and(|(answers, _)| answers == test.answers))
}

/// Refuses an input without numbers, because every solution would pass on it.
pub fn read_input(input: Input) -> Result<Vec<u8>, Message> {
    let (path, text) = (input.path.clone(), read(input)?);
    match text.iter().any(u8::is_ascii_digit) {
        true => Ok(text),
        false => Err(Message::about(&path, "the input has no numbers, so it would test nothing")),
    }
}

pub fn read(Input { path, file, .. }: Input) -> Result<Vec<u8>, Message> {
    let (mut text, mut file) = (Vec::new(), file.take(LARGEST_FILE));
    file.read_to_end(&mut text).map_err(|error| Message::cannot("read", &path, error))?;
    if file.limit() == 0 {
        return Err(Message::about(
            &path,
            "the file is too large; --test needs files smaller than 1 GiB",
        ));
    }
    Ok(text)
}
