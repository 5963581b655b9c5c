//! Decides whether an input may mean something other than what was read.
//!
//! We need not know which typing mistake was made. Several whole [groups](crate::problems::groups)
//! may share a line, and one group may be spread over lines of its own. But if a line end falls
//! inside a group, and one of those lines also holds other numbers, the reading does not follow the
//! lines. A legal input can look like that too, so only the writing of a golden file is refused.

use std::io::Read;

use crate::input::{Diagnostic, Refusal};
use crate::problems::Problem;
use crate::problems::groups::{GroupReader, NumberGroup};

/// Refuses an `input` for which no golden file may be written. The reader must have accepted it.
pub fn check<P: Problem>(input: impl Read) -> Result<(), Refusal> {
    let is_split =
        |group: &NumberGroup| group.first_line < group.last_line && group.shared_line.is_some();
    GroupReader::new(input).find::<P>(is_split).map_or(Ok(()), |group| Err(split_group(group)))
}

fn split_group(group: NumberGroup) -> Refusal {
    let NumberGroup { role, case, first_line, last_line, shared_line, .. } = group;
    let text = format!(
        "not recorded, because {role} was read from line {first_line} to line {last_line}, and \
         line {} also holds other numbers; to get the file recorded, look for a typing \
         mistake on these lines or before them, and write each cell and each start of a case on a line of its own",
        shared_line.unwrap_or(first_line)
    );
    Refusal(Box::new(Diagnostic { line: Some(first_line), case, text, hint: None }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::input::Strictness;
    use crate::problems::holedox::Holedox;
    use crate::problems::judge_file;
    use crate::problems::mine::Mine;
    use crate::problems::slips::{SLIPS, small_file};

    #[test]
    fn no_file_with_one_slip_is_recorded() {
        fn assert_none<P: Problem>() {
            let (rng, mut readable) = (&mut Rng::new(1), 0);
            for slip in SLIPS.iter().cycle().take(3000) {
                let Some((text, _)) = slip.make::<P>(&small_file::<P>(rng), rng) else { continue };
                if judge_file::read::<P>(text.as_bytes()).is_ok() {
                    let mut cases = judge_file::open::<P>(
                        text.as_bytes(),
                        Strictness::Test,
                        Default::default(),
                    );
                    assert!(
                        cases.answers().is_err() || check::<P>(text.as_bytes()).is_err(),
                        "{text}"
                    );
                    readable += 1;
                }
            }
            assert!(readable > 30, "{readable}");
        }
        assert_none::<Holedox>();
        assert_none::<Mine>();
    }

    #[test]
    fn whole_groups_may_share_a_line_and_a_group_may_have_several_lines() {
        fn assert_accepted<P: Problem>() {
            let rng = &mut Rng::new(1);
            for _ in 0..100 {
                let text = small_file::<P>(rng);
                let mut joined =
                    |line| format!("{line}{}", if rng.percent(50) { ' ' } else { '\n' });
                let some_joined = String::from_iter(text.lines().map(&mut joined));
                for layout in [some_joined, text.replace('\n', " "), text.replace(' ', "\n"), text]
                {
                    assert_eq!(check::<P>(layout.as_bytes()), Ok(()), "{layout}");
                }
            }
        }
        assert_accepted::<Holedox>();
        assert_accepted::<Mine>();
    }
}
