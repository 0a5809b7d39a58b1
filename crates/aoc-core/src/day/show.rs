//! The `show` function, which emits a frame from inside a part.

use std::{
    collections::{HashMap, HashSet},
    fmt::Display,
    sync::OnceLock,
};

use super::glyphs::append_glyphs;
use crate::{Coord, Frame, Grid, Mark};

static VIEWER: OnceLock<fn(&dyn Show)> = OnceLock::new();

/// Emits the next frame of `--animate`, `--draw` and `--trace`. In any other run it does nothing.
///
/// It takes a [`Grid`], a `HashMap<Coord, T>`, a `HashSet<Coord>` or a [`Frame`]. A frame that is
/// not displayed is only counted, so it may be called millions of times.
///
/// A cell appears as the first character of its text, and a `bool` as `#` or `.`.
///
/// ```
/// use aoc_core::prelude::*;
///
/// let grid = Grid::parse("#.\n.#")?;
/// show(&grid);
/// if is_showing() {
///     show(Frame::new("round 1").show_grid(&grid));
/// }
/// # anyhow::Ok(())
/// ```
#[inline]
pub fn show(picture: impl Show) {
    if let Some(viewer) = VIEWER.get() {
        viewer(&picture);
    }
}

/// Whether [`show`] does anything in this run. Ask before making a frame that is slow to make.
#[inline]
pub fn is_showing() -> bool {
    VIEWER.get().is_some()
}

/// From now on, [`show`] calls `viewer`.
pub fn set_viewer(viewer: fn(&dyn Show)) {
    VIEWER.get_or_init(|| viewer);
}

/// The formatted argument of [`show`].
pub enum ShowPayload<'a> {
    /// One character for each cell, and one line for each row.
    Grid(String),
    /// The cells of a map or a set, in no order.
    Points(Vec<(Coord, char)>),
    /// A frame that the day has built.
    Frame(&'a Frame),
}

/// A value that [`show`] accepts.
#[diagnostic::on_unimplemented(
    message = "`show` cannot show `{Self}`",
    note = "pass a `Frame`, a `HashSet<Coord>`, or a `Grid<T>` or `HashMap<Coord, T>` whose `T` \
            implements `Display`"
)]
pub trait Show {
    /// Formats the value. The viewer calls this only for a frame that it displays.
    fn to_payload(&self) -> ShowPayload<'_>;

    /// The marks that persist even if this frame is skipped.
    fn persistent_marks(&self) -> &[Mark] {
        &[]
    }
}

impl Show for Frame {
    fn to_payload(&self) -> ShowPayload<'_> {
        ShowPayload::Frame(self)
    }

    fn persistent_marks(&self) -> &[Mark] {
        &self.kept
    }
}

impl<T: Display> Show for Grid<T> {
    fn to_payload(&self) -> ShowPayload<'_> {
        let mut text = String::with_capacity((self.width() + 1) * self.height());
        for row in self.rows() {
            append_glyphs(row, &mut text);
            text.push('\n');
        }
        ShowPayload::Grid(text)
    }
}

impl<T: Display, S> Show for HashMap<Coord, T, S> {
    fn to_payload(&self) -> ShowPayload<'_> {
        let (coords, cells): (Vec<Coord>, Vec<&T>) = self.iter().unzip();
        let mut glyphs = String::new();
        append_glyphs(&cells, &mut glyphs);
        ShowPayload::Points(coords.into_iter().zip(glyphs.chars()).collect())
    }
}

impl<S> Show for HashSet<Coord, S> {
    fn to_payload(&self) -> ShowPayload<'_> {
        ShowPayload::Points(self.iter().map(|&at| (at, '#')).collect())
    }
}

impl<S: Show> Show for &S {
    fn to_payload(&self) -> ShowPayload<'_> {
        S::to_payload(self)
    }

    fn persistent_marks(&self) -> &[Mark] {
        S::persistent_marks(self)
    }
}

impl<S: Show> Show for &mut S {
    fn to_payload(&self) -> ShowPayload<'_> {
        S::to_payload(self)
    }

    fn persistent_marks(&self) -> &[Mark] {
        S::persistent_marks(self)
    }
}
