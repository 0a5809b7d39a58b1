//! Reads the terminal.

use std::{sync::mpsc::SyncSender, thread};

use crossterm::event::{self, Event as TerminalEvent};

use crate::commands::watch::state::event::Event;

/// Sends the terminal's events from another thread.
pub fn forward(sender: SyncSender<Event>) {
    thread::spawn(move || {
        while let Ok(input) = event::read() {
            let event = match input {
                TerminalEvent::Key(key) if !key.is_release() => Event::Key(key),
                TerminalEvent::Paste(text) => Event::Paste(text),
                TerminalEvent::Resize(columns, rows) => {
                    Event::Resized { columns: columns.into(), rows: rows.into() }
                }
                _ => continue,
            };
            let _ = sender.send(event);
        }
        let _ = sender.send(Event::ShutdownRequested);
    });
}
