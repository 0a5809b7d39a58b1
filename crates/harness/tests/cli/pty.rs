//! Runs a command in a pseudo-terminal, and reads its screen. The xtask's tests use this too.

use std::{
    io::{Read, Write},
    os::fd::AsFd,
    process::{Child, Command, ExitStatus},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use pty_process::{Size, blocking};
use rustix::{
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

/// How long a test waits for the screen before it fails.
const WAIT_TIMEOUT: Duration = Duration::from_secs(30);

/// The timeout restarts while the screen shows one of these, since a first build is slow.
const BUILD_INDICATORS: [&str; 3] = ["building", "compiling", "waiting for another cargo"];
const MAX_BUILD: Duration = Duration::from_secs(600);

const LINES: u16 = 40;
const COLUMNS: u16 = 100;

pub struct Terminal {
    pty: Arc<blocking::Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    pub fn start(command: &Command) -> Self {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(LINES, COLUMNS)).unwrap();
        let mut copy = blocking::Command::new(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            copy = match value {
                Some(value) => copy.env(name, value),
                None => copy.env_remove(name),
            };
        }
        let child = copy.current_dir(command.get_current_dir().unwrap()).spawn(pts).unwrap();

        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = pty.clone();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(read @ 1..) = (&*reader).read(&mut buffer) {
                let _ = sender.send(buffer[..read].to_vec());
            }
        });
        let parser = vt100::Parser::new(LINES.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        Self { pty, child, output, parser }
    }

    pub fn press(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    pub fn terminate(&self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
    }

    /// Waits until the screen contains `text`, and returns the screen.
    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> String {
        let began = Instant::now();
        let mut deadline = began + WAIT_TIMEOUT;
        loop {
            let screen = self.parser.screen().contents();
            if screen.contains(text) {
                return screen;
            }
            let is_building = BUILD_INDICATORS.iter().any(|sign| screen.contains(sign));
            if is_building && began.elapsed() < MAX_BUILD {
                deadline = Instant::now() + WAIT_TIMEOUT;
            }
            match self.output.recv_timeout(Duration::from_secs(1)) {
                Ok(bytes) if Instant::now() < deadline => self.parser.process(&bytes),
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => {}
                _ => panic!("never saw {text:?} on:\n{screen}"),
            }
        }
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    pub fn expect_restored(mut self) -> ExitStatus {
        while let Ok(bytes) = self.output.recv_timeout(WAIT_TIMEOUT) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{}", screen.contents());
        let modes = tcgetattr(self.pty.as_fd()).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.terminate();
            let _ = self.child.wait();
        }
    }
}
