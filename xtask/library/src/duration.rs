//! Computes and formats the durations in messages.

use std::time::Duration;

use jiff::Timestamp;

/// How long until `moment`, if it is still to come.
pub fn compute_remaining_time(now: Timestamp, moment: Timestamp) -> Option<Duration> {
    if now < moment { Some(moment.duration_since(now).unsigned_abs()) } else { None }
}

/// Such as `4m 47s`, rounded up.
pub fn format_duration(time: Duration) -> String {
    let seconds = time.as_nanos().div_ceil(1_000_000_000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m {seconds}s"),
        (hours, minutes, seconds) => format!("{hours}h {minutes}m {seconds}s"),
    }
}
