//! Where the tests come from: the suite, or the user's files.

use std::path::Path;
use std::rc::Rc;

use super::running::Test;
use super::{TestPlan, whole_file};
use crate::commands::compare::normalised;
use crate::commands::folder::{self, LoneGoldens, Pair, may_be_no_input};
use crate::commands::golden::{self, Checked};
use crate::commands::hints;
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::input::Refusal;
use crate::problems::judge_file::Start;
use crate::problems::{Algorithm, Problem, suite};

/// A test and its name. For an input that is refused, the result is the error.
type Entry = Warned<(String, Rc<Test>)>;
type Entries = Box<dyn Iterator<Item = Entry>>;

/// The tests, smallest first. Each of the user's files is read only when its turn comes.
pub fn of<P: Problem>(plan: &TestPlan, seed: u64) -> Result<Entries, Message> {
    let algorithm = plan.algorithm;
    if plan.inputs.paths.is_empty() {
        return Ok(Box::new(suite::build::<P>(seed)?.into_iter().map(move |file| {
            let Warned { warnings, result } =
                Test::of_file::<P>(file.name.as_ref(), &file.input, algorithm);
            Warned { warnings, result: result.map(|test| (file.name, test)) }
        })));
    }
    let mut pairs = plan.inputs.list(LoneGoldens::Ignored);
    // A test that is left out has no size here. It comes first, so that no failure can hide it.
    pairs.sort_by_cached_key(|pair| Some(pair.readable_input().ok()?.metadata().ok()?.len()));
    Ok(Box::new(pairs.into_iter().map(move |pair| users_entry::<P>(&pair, algorithm))))
}

/// A FILE with an unusual name may really be a word of the COMMAND. No run may then get a verdict,
/// so such a FILE is read before the first run, and an error in it ends the test.
pub fn refuse_stray_words<P: Problem>(plan: &TestPlan) -> Result<(), Message> {
    let mut doubted = plan.inputs.paths.iter().filter(|path| may_be_no_input(path));
    doubted
        .try_for_each(|path| {
            read::<P>(Input::open(path)?, plan.algorithm, &mut Vec::new()).map(drop)
        })
        .map_err(|error| error.with_hint(plan.quotes_hint))
}

pub fn read<P: Problem>(
    input: Input,
    algorithm: Algorithm,
    warnings: &mut Vec<Message>,
) -> Result<Rc<Test>, Message> {
    let path = input.path.clone();
    Test::of_file::<P>(&path, &whole_file::input::<P>(input)?, algorithm).add_warnings_to(warnings)
}

fn users_entry<P: Problem>(pair: &Pair, algorithm: Algorithm) -> Entry {
    const ADVICE: &str = "--test uses gridjudge's answers, and --check shows the differences";
    Warned::collecting(|warnings| {
        let path = pair.readable_input()?;
        let test = read::<P>(Input::open(path)?, algorithm, warnings)?;
        if warnings.is_empty() {
            warnings.extend(fault_warning::<P>(path, &test));
        }
        if let Some(golden) = &pair.golden {
            let file = folder::open_regular(golden);
            let mismatch = file.and_then(|file| mismatch::<P>(path, &test, file));
            warnings.extend(mismatch.map_or_else(Some, |it| it?.warning(golden, ADVICE)));
        }
        Ok((input_name(path), test))
    })
}

fn fault_warning<P: Problem>(path: &Path, test: &Test) -> Option<Message> {
    let mut fault = test.first_fault::<P>()?;
    fault.text.insert_str(0, "warning: a judge would probably never give this input: ");
    let hint = hints::of_fault::<P>(&fault, Start::of(&test.input));
    Some(Message::at(path, &fault).with_hint(hint))
}

/// True if the suite is run although there is data on stdin.
pub fn has_unused_stdin(plan: &TestPlan) -> bool {
    plan.inputs.paths.is_empty()
        && Input::open("-".as_ref()).is_ok_and(|stdin| stdin.has_unread_data())
}

/// How the `golden` file differs from the answers of `test`, if it does. `input` is the test's path.
pub fn mismatch<P: Problem>(
    input: &Path,
    test: &Test,
    golden: Input,
) -> Result<Option<Checked>, Message> {
    let (path, text) = (golden.path.clone(), whole_file::golden(golden, &test.input)?);
    // Most golden files are right, and then nothing is solved again.
    if normalised(&text).is_ok_and(|(answers, _)| answers == test.answers) {
        return Ok(None);
    }
    let checked = golden::check_text::<P>(input, &test.input, &text, test.algorithm)
        .map_err(|Refusal(error)| Message::at(input, &error))?;
    checked.map(Some).map_err(|error| Message::cannot("read", &path, error))
}
