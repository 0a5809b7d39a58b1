//! The child process's side of `show`: counts every call, and sends only the selected frames.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use advent_protocol::{ChildEvent, FrameSelection, child::send_event};
use aoc_core::{Coord, Mark, Show};

use crate::{
    encoding::{encode_caption, encode_frame},
    trace::format_trace,
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

static RECORDER: Mutex<Option<Recorder>> = Mutex::new(None);

struct Recorder {
    selection: FrameSelection,
    is_trace: bool,
    frame_count: usize,
    next_selected_index: Option<usize>,
    /// The persistent marks since the last frame that was sent.
    pending_marks: HashMap<Coord, Mark>,
}

/// Makes `show` send the frames in `selection` to the parent process.
pub fn record_frames(selection: FrameSelection) {
    install(selection, false);
    thread::spawn(|| {
        loop {
            thread::sleep(PROGRESS_INTERVAL);
            send_frame_count();
        }
    });
}

/// Makes `show` send every frame's `--trace` text to the parent process, as its caption.
pub fn record_trace() {
    install(FrameSelection::every(0, 1), true);
}

/// Sends the number of `show` calls so far. It does nothing unless frames are being recorded.
pub fn send_frame_count() {
    if let Some(recorder) = &*lock_recorder() {
        send_event(&ChildEvent::FrameCount(recorder.frame_count));
    }
}

fn install(selection: FrameSelection, is_trace: bool) {
    *lock_recorder() = Some(Recorder {
        next_selected_index: selection.find_next(0),
        selection,
        is_trace,
        frame_count: 0,
        pending_marks: HashMap::new(),
    });
    aoc_core::set_viewer(|value| {
        if let Some(recorder) = &mut *lock_recorder() {
            recorder.record(value);
        }
    });
}

impl Recorder {
    fn record(&mut self, value: &dyn Show) {
        let index = self.frame_count;
        if let Some(next_selected_index) = self.next_selected_index {
            for &mark in value.persistent_marks() {
                self.pending_marks.insert(mark.at, mark);
            }
            if index == next_selected_index {
                let encoded = self.encode(index, value);
                send_event(&ChildEvent::FrameCount(index + 1));
                send_event(&ChildEvent::Frame(encoded));
                self.next_selected_index = self.selection.find_next(index + 1);
            }
        }
        self.frame_count += 1;
    }

    fn encode(&mut self, index: usize, value: &dyn Show) -> Vec<u8> {
        let mut kept: Vec<_> = std::mem::take(&mut self.pending_marks).into_values().collect();
        if self.is_trace {
            return encode_caption(format_trace(index, value.to_payload()));
        }
        kept.sort_unstable_by_key(|mark| mark.at);
        encode_frame(index, value.to_payload(), &kept)
    }
}

/// A cell's `Display` implementation may panic while the lock is held.
fn lock_recorder() -> MutexGuard<'static, Option<Recorder>> {
    RECORDER.lock().unwrap_or_else(PoisonError::into_inner)
}
