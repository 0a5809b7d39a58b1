//! A named pipe that shows whether a process is alive. The xtask's tests use this too.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
    process::Command,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

/// The timeout includes a possible first build.
const START_TIMEOUT: Duration = Duration::from_secs(600);
const EXIT_TIMEOUT: Duration = Duration::from_secs(30);

/// The reading end. The process holds the other end open for as long as it lives.
pub struct LivenessProbe {
    opened: Receiver<()>,
    closed: Receiver<String>,
}

impl LivenessProbe {
    /// Makes a new pipe at `path`, in place of any earlier one.
    pub fn create(path: &Path) -> Self {
        let _ = fs::remove_file(path);
        assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
        let (opened_sender, opened) = mpsc::channel();
        let (closed_sender, closed) = mpsc::channel();
        let path = path.to_owned();
        thread::spawn(move || {
            let mut pipe = File::open(path).unwrap();
            let _ = opened_sender.send(());
            let mut written = String::new();
            pipe.read_to_string(&mut written).unwrap();
            let _ = closed_sender.send(written);
        });
        Self { opened, closed }
    }

    #[track_caller]
    pub fn expect_start(&self) {
        self.opened.recv_timeout(START_TIMEOUT).expect("the process never started");
    }

    /// Returns what the process wrote.
    #[track_caller]
    pub fn expect_end(self) -> String {
        self.closed.recv_timeout(EXIT_TIMEOUT).expect("the process is still alive")
    }
}
