//! Tells a solution that hangs from one that is only slow.
//!
//! A hang times out under any limit, so we can shrink it under a short limit and make many runs.
//! The shrunk input is then run with plenty of time. If it still does not finish, it is the
//! counterexample. If it does finish, the solution is only slow, and a smaller input would tell the
//! user nothing. We then make one longer run of the first input, to check its answers.

use std::time::Duration;
use std::{fmt, io};

use super::{SHRINK_BUDGET, Search};
use crate::commands::tester::cause::small_inputs;
use crate::commands::tester::caveat::Caveat;
use crate::commands::tester::run::{Ending, Run};
use crate::commands::tester::verdict::Verdict;
use crate::problems::Problem;

const SHORTEST_LIMIT: Duration = Duration::from_millis(250);
/// The part of the budget that is spent before we check whether the solution is only slow.
const FIRST_BUDGET: Duration = Duration::from_secs(10);
/// A shrunk input gets this much extra time, so that a slightly slow run is not called a hang.
const EXTRA_TIME: Duration = Duration::from_secs(3);
/// The longer run gets three times the user's limit, and at least this much.
const MIN_LONGER_LIMIT: Duration = Duration::from_secs(10);

/// The run of a slow solution with a longer time limit.
#[derive(Debug, PartialEq)]
pub struct LongerRun {
    limit: Duration,
    time: Duration,
    ending: Ending,
    verdict: Verdict,
}

impl fmt::Display for LongerRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = format!("{:.2} s", self.time.as_secs_f64());
        let result = match &self.verdict {
            Verdict::Passed => format!("finished in {time}, and its answers were right"),
            Verdict::WrongFormat => {
                format!("finished in {time}, with right values in the wrong format")
            }
            Verdict::WrongAnswer if self.ending == Ending::PrintedTooMuch => {
                format!("was stopped after {time} for printing too much")
            }
            Verdict::WrongAnswer => format!("finished in {time}, but it gave a wrong answer"),
            Verdict::Crash(cause) => format!("crashed after {time} ({cause})"),
            Verdict::MemoryLimit => format!("ran for {time}, and used too much memory"),
            Verdict::TimeLimit => "did not finish either, so it is very slow or it hangs".into(),
        };
        write!(f, "with a limit of {} s, the solution {result}", self.limit.as_secs_f64())?;
        write!(f, "\n  run again with a higher --time-limit to check the remaining files")
    }
}

impl Search<'_> {
    /// Returns true if an input is confirmed to hang. Otherwise, this goes back to the first input
    /// and sets `longer_run`.
    pub(super) fn examine_time_out<P: Problem>(&mut self) -> io::Result<bool> {
        let time_limit = self.context.solution.time_limit;
        let start_up = self.start_up_time::<P>()?;
        let longest_good_run = start_up.max(self.context.slowest_pass.unwrap_or_default());
        if longest_good_run - start_up > SHORTEST_LIMIT.max(time_limit / 4) {
            // The files that passed have already shown that the solution is slow.
            self.longer_run = Some(self.run_longer()?);
            return Ok(false);
        }

        let mut limit = SHORTEST_LIMIT.max(2 * longest_good_run).min(time_limit);
        let (mut longer_run, mut is_slow) = (None, false);
        for budget in [FIRST_BUDGET, SHRINK_BUDGET - FIRST_BUDGET] {
            let is_smallest = self.shrink::<P>(limit, budget)?;
            let is_shrunk = self.history.len() > 1;
            let shrunk_time = if is_shrunk { self.time_of_latest()? } else { None };
            let is_final = is_shrunk && is_smallest || longer_run.is_some();
            if shrunk_time.is_none() && is_final {
                self.caveats.extend((!is_smallest).then_some(Caveat::OutOfTime));
                return Ok(true);
            }
            if let Some(time) = shrunk_time {
                self.history.truncate(1);
                is_slow = time > limit;
                // If the input is quick, it timed out by chance, so the next round allows more time.
                limit = time_limit.min(4 * limit);
            }
            if longer_run.is_none() {
                is_slow |= longer_run.insert(self.run_longer()?).verdict != Verdict::TimeLimit;
            }
            if is_slow {
                break;
            }
        }
        self.history.truncate(1);
        self.longer_run = longer_run;
        Ok(false)
    }

    /// The time that the solution needs for a tiny input, or zero if it hangs on that too.
    fn start_up_time<P: Problem>(&self) -> io::Result<Duration> {
        let inputs = small_inputs::<P>(&self.latest().test);
        let result = inputs.get(1).map(|tiny| self.context.solution.run_once(tiny)).transpose()?;
        let finished = result.filter(|result| result.verdict != Verdict::TimeLimit);
        Ok(finished.map_or(Duration::ZERO, |result| result.run.usage.wall))
    }

    /// Runs the smallest input with plenty of time, and gives its time if it finishes.
    fn time_of_latest(&mut self) -> io::Result<Option<Duration>> {
        (self.context.on_progress)("running the failing input again");
        let solution = self.context.solution;
        let result =
            solution.within(solution.time_limit + EXTRA_TIME).run_once(&self.latest().test)?;
        if result.verdict != Verdict::TimeLimit {
            return Ok(Some(result.run.usage.wall));
        }
        self.history.pop();
        self.history.push(result);
        Ok(None)
    }

    fn run_longer(&self) -> io::Result<LongerRun> {
        (self.context.on_progress)("running the failing file with a longer time limit");
        let solution = self.context.solution;
        let limit = MIN_LONGER_LIMIT.max(3 * solution.time_limit);
        let result = solution.within(limit).run_once(&self.history[0].test)?;
        let Run { ending, usage, .. } = result.run;
        Ok(LongerRun { limit, time: usage.wall, ending, verdict: result.verdict })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::tester::made_up::{Call, MadeUp, assert_names, input_of};

    const ADVICE: &str = "a higher --time-limit";

    /// Takes the given `seconds` on a field of 1000 cells, and less on a smaller one.
    fn slow(call: &mut Call, seconds: f64) {
        call.takes(seconds * f64::from(call.cells()) / 1000.0);
    }

    #[test]
    fn a_hang_is_shrunk_under_a_short_limit() {
        let solution =
            MadeUp::new(|call: &mut Call| call.takes(if call.cells() > 2 { 1e6 } else { 0.01 }));
        let found = solution.fails("2\n1 1 0\n1 1000 0\n");
        assert_eq!((input_of(&found), &found.result.verdict), ("1\n1 3 0\n", &Verdict::TimeLimit));
        assert_eq!(found.longer_run, None);
        assert!(solution.elapsed.get() < Duration::from_secs(30));
    }

    #[test]
    fn the_short_limit_leaves_room_for_the_slowest_pass_or_a_slow_start() {
        for (slowest_pass, start_up) in [(Some(Duration::from_millis(400)), 0.01), (None, 0.5)] {
            let mut solution = MadeUp::new(|call: &mut Call| match call.cells() {
                ..50 => call.takes(start_up),
                50..=60 => call.takes(0.5),
                _ => call.takes(1e6),
            });
            solution.slowest_pass = slowest_pass;
            assert_eq!(input_of(&solution.fails("1\n1 64 0\n")), "1\n1 61 0\n");
        }
    }

    #[test]
    fn after_a_slow_pass_only_the_longer_run_is_made() {
        let mut solution = MadeUp::new(|call: &mut Call| slow(call, 6.0));
        solution.slowest_pass = Some(Duration::from_secs(2));
        assert_names(&solution.report("1\n1 1000 0\n"), "its answers were right", &[]);
        // Two runs timed out, one measured the start-up, and one was longer.
        assert_eq!(solution.runs.get(), 4);
    }

    #[test]
    fn a_hang_is_shrunk_though_a_quick_input_times_out_by_chance() {
        let solution = MadeUp::new(|call: &mut Call| {
            let is_unlucky = call.earlier_runs == 3;
            call.takes(if call.cells() > 20 || is_unlucky { 1e6 } else { 0.01 });
        });
        assert_eq!(input_of(&solution.fails("1\n1 24 0\n")), "1\n1 21 0\n");
    }

    #[test]
    fn a_slow_solution_gets_one_longer_run_and_no_shrinking() {
        let solution = MadeUp::new(|call: &mut Call| slow(call, 6.0));
        let expected = "\
time limit (5 s) on a.in
  with a limit of 15 s, the solution finished in 6.00 s, and its answers were right
  run again with a higher --time-limit to check the remaining files
  the run that timed out took 5.00 s, and used 0.00 s of CPU time
  12 files passed before this one

input (1 case, 11 bytes):
1
1 1000 0
";
        assert_eq!(solution.report("1\n1 1000 0\n"), expected);
        assert!(solution.elapsed.get() < Duration::from_secs(30));
    }

    #[test]
    fn the_longer_run_may_be_wrong_or_not_finish() {
        let report_of = |behave: fn(&mut Call)| MadeUp::new(behave).report("1\n1 1000 0\n");
        let wrong = report_of(|call| {
            slow(call, 6.0);
            call.last_answer_is_wrong_if(true);
        });
        let crash = report_of(|call| {
            slow(call, 6.0);
            call.crashes_if(true);
        });
        let very_slow = report_of(|call| slow(call, 60.0));
        let memory = report_of(|call| {
            slow(call, 6.0);
            call.run.usage.peak_bytes =
                if call.cells() == 1000 && call.earlier_runs > 1 { 1 << 30 } else { 0 };
        });
        for (report, fact) in [
            (memory, "ran for 6.00 s, and used too much memory"),
            (wrong, "finished in 6.00 s, but it gave a wrong answer"),
            (crash, "crashed after 6.00 s"),
            (very_slow, "did not finish either"),
        ] {
            assert_names(&report, fact, &["right", "explained", "shrunk"]);
            assert_names(&report, ADVICE, &[]);
        }
    }
}
