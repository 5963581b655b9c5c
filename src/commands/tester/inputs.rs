//! Where the tests come from: the suite, or the user's files.

use std::path::Path;
use std::rc::Rc;

use super::running::Test;
use super::whole_file::Unreadable;
use super::{TestPlan, whole_file};
use crate::commands::compare::normalised;
use crate::commands::folder::{self, InputList, Pair, Repeats};
use crate::commands::hints::{self, refusal_message};
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::problems::judge_file::Start;
use crate::problems::{Algorithm, Problem, second_reading, suite};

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
    let InputList { mut pairs, warnings, .. } = plan.inputs.list("test", Repeats::Dropped);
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
        .map_err(|refusal| refusal_message::<P>(path, &refusal, Start::of(input)))?;
    Ok((input_name(path), test))
}

fn users_entry<P: Problem>(pair: &Pair, algorithm: Algorithm) -> Entry {
    let input = pair
        .readable_input()
        .and_then(Input::open)
        .and_then(|input| whole_file::input::<P>(input, Unreadable::IsRefused));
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
    let mut finding = second_reading::wrong_count::<P>(Start::of(&test.input))?;
    finding.text.insert_str(0, "warning: ");
    Some(Message::at(path, &finding))
}

fn fault_warning<P: Problem>(path: &Path, test: &Test) -> Option<Message> {
    let mut fault = test.first_fault::<P>()?;
    fault.text = format!("warning: a judge would never give this input: {}", fault.text);
    let hint = hints::of_fault::<P>(&fault, Start::of(&test.input));
    Some(Message::at(path, &fault).with_hint(hint))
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
    let text = folder::regular(golden)
        .and_then(Input::open)
        .and_then(|it| whole_file::golden(it, &test.input))?;
    Ok(normalised(&text).is_ok_and(|(answers, _)| answers == test.answers))
}
