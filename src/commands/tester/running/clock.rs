//! A clock that leaves out the time in which this process is suspended, as it is after Ctrl-Z.
//!
//! A thread reads the real time often. If two readings are far apart, we were not running.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);
const LONGEST_STEP: Duration = Duration::from_millis(200);

pub struct Clock {
    reading: Arc<Mutex<Reading>>,
    longest_step: Duration,
}

struct Reading {
    real: Instant,
    running: Duration,
}

impl Clock {
    pub fn start() -> Self {
        let reading =
            Arc::new(Mutex::new(Reading { real: Instant::now(), running: Duration::ZERO }));
        let shared = Arc::downgrade(&reading);
        let ticker = thread::Builder::new().spawn(move || {
            while let Some(reading) = shared.upgrade() {
                advance(&reading, LONGEST_STEP);
                thread::sleep(TICK);
            }
        });
        // Without the thread, this clock shows the real time.
        Self { reading, longest_step: if ticker.is_ok() { LONGEST_STEP } else { Duration::MAX } }
    }

    pub fn now(&self) -> Duration {
        advance(&self.reading, self.longest_step)
    }
}

fn advance(reading: &Mutex<Reading>, longest_step: Duration) -> Duration {
    let mut reading = reading.lock().unwrap_or_else(PoisonError::into_inner);
    let real = Instant::now();
    let running = reading.running + (real - reading.real).min(longest_step);
    *reading = Reading { real, running };
    running
}

#[test]
fn a_long_gap_between_two_readings_counts_as_a_short_one() {
    let real = Instant::now() - 5 * LONGEST_STEP;
    let reading = Mutex::new(Reading { real, running: TICK });
    assert_eq!(advance(&reading, LONGEST_STEP), TICK + LONGEST_STEP);
}
