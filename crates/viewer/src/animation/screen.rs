//! Renders the animation. Only changed rows are sent, in one synchronized update, to avoid flicker.

use std::io;

use aoc_core::{Bounds, Color, Mark, text::escape_control_chars};
use crossterm::{
    cursor::MoveTo,
    queue,
    style::{self, Print, ResetColor, SetBackgroundColor, SetForegroundColor},
    terminal::{self, BeginSynchronizedUpdate, EndSynchronizedUpdate},
};

use super::{
    camera::{Camera, Scale},
    player::Player,
};
use crate::bounds;

const KEYS: &str = "space pause  ←/→ step  home/end  : go to  ↑/↓ speed  +/- zoom  f fit  q quit";

// The palette is designed for a dark background, so the screen sets one.
const BACKGROUND: style::Color = style::Color::AnsiValue(233);
const DOTS: style::Color = style::Color::AnsiValue(237);
const TEXT: style::Color = style::Color::AnsiValue(253);
const HINT: style::Color = style::Color::AnsiValue(245);

/// One character on the screen.
#[derive(Clone, Copy, PartialEq)]
struct TerminalCell {
    glyph: char,
    foreground: style::Color,
    background: style::Color,
}

impl TerminalCell {
    const fn new(glyph: char, foreground: style::Color) -> Self {
        Self { glyph, foreground, background: BACKGROUND }
    }
}

type TerminalRow = Vec<TerminalCell>;

/// The camera, and the rows that the terminal currently displays.
#[derive(Default)]
pub struct Renderer {
    pub camera: Camera,
    /// The picture's rows, which stay up while the player is seeking.
    field: Vec<TerminalRow>,
    painted: Vec<TerminalRow>,
}

impl Renderer {
    /// Forces the next draw to repaint every row.
    pub fn invalidate(&mut self) {
        self.painted.clear();
    }

    /// Updates the terminal at its current size. `run_bounds` is the bounding box of the whole run.
    pub fn draw(
        &mut self,
        player: &Player,
        run_bounds: Option<Bounds>,
        state: &str,
    ) -> io::Result<()> {
        let (columns, lines) = terminal::size()?;
        let rows = self.compose(player, run_bounds, state, [columns, lines]);
        if rows == self.painted {
            return Ok(());
        }
        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate)?;
        for (line, row) in (0..lines).zip(&rows) {
            if self.painted.get(usize::from(line)) == Some(row) {
                continue;
            }
            queue!(out, MoveTo(0, line))?;
            for run in
                row.chunk_by(|a, b| (a.foreground, a.background) == (b.foreground, b.background))
            {
                let TerminalCell { foreground, background, .. } = run[0];
                let glyphs = run.iter().map(|s| s.glyph);
                let text = Print(glyphs.collect::<String>());
                queue!(out, SetForegroundColor(foreground), SetBackgroundColor(background), text)?;
            }
        }
        queue!(out, ResetColor, EndSynchronizedUpdate)?;
        self.painted = rows;
        advent_terminal::write_screen_update(&out)
    }

    /// The picture, above two lines of text.
    fn compose(
        &mut self,
        player: &Player,
        run_bounds: Option<Bounds>,
        state: &str,
        [columns, lines]: [u16; 2],
    ) -> Vec<TerminalRow> {
        let frame = player.frame();
        let field_lines = lines.saturating_sub(2);
        if !player.is_seeking() {
            let field = [columns, field_lines].map(u64::from);
            let run_bounds = bounds::extend_bounds(run_bounds, frame).unwrap_or(bounds::ORIGIN);
            self.camera.update(field, run_bounds, frame.focus);
            self.field = self.render_marks(player, field);
        }
        let text = |line: &str, foreground| -> TerminalRow {
            let line = escape_control_chars(line).replace(['\n', '\t'], " ");
            line.chars().map(|glyph| TerminalCell::new(glyph, foreground)).collect()
        };
        let mut rows = self.field.clone();
        rows.resize(field_lines.into(), TerminalRow::new());
        rows.extend([text(&format!("{}  |  {state}", frame.caption), TEXT), text(KEYS, HINT)]);
        for row in &mut rows {
            row.resize(columns.into(), TerminalCell::new(' ', DOTS));
        }
        rows
    }

    fn render_marks(&self, player: &Player, field: [u64; 2]) -> Vec<TerminalRow> {
        let [across, down] = self.camera.scale.count_positions(field);
        let mut positions: Vec<Vec<Option<&Mark>>> =
            vec![vec![None; across as usize]; down as usize];
        let index_of = |mark: &Mark| match self.camera.to_screen_position(mark.at) {
            Some([x, y]) if x < across && y < down => Some((x as usize, y as usize)),
            _ => None,
        };
        for mark in player.kept.values() {
            // Persistent marks are unordered, so their coordinates decide which one a shared pixel
            // displays.
            if let Some((x, y)) = index_of(mark)
                && positions[y][x].is_none_or(|under| mark.at > under.at)
            {
                positions[y][x] = Some(mark);
            }
        }
        for mark in &player.frame().shown {
            if let Some((x, y)) = index_of(mark) {
                positions[y][x] = Some(mark);
            }
        }

        match self.camera.scale {
            Scale::Glyphs => positions.iter().map(|row| render_glyph_row(row)).collect(),
            Scale::Pixels(_) => positions
                .as_chunks()
                .0
                .iter()
                .map(|[up, down]| render_pixel_row(up, down))
                .collect(),
        }
    }
}

fn render_glyph_row(marks: &[Option<&Mark>]) -> TerminalRow {
    let mut row = TerminalRow::new();
    for mark in marks {
        let cell = match mark {
            Some(mark) if mark.glyph.is_control() => {
                TerminalCell::new('?', to_ansi_color(mark.color))
            }
            Some(mark) => TerminalCell::new(mark.glyph, to_ansi_color(mark.color)),
            None => TerminalCell::new('·', DOTS),
        };
        row.extend([cell, TerminalCell::new(' ', cell.foreground)]);
    }
    row
}

fn render_pixel_row(upper: &[Option<&Mark>], lower: &[Option<&Mark>]) -> TerminalRow {
    let cell = |pair: (&Option<&Mark>, &Option<&Mark>)| match pair {
        (None, None) => TerminalCell::new(' ', DOTS),
        (None, Some(lower)) => TerminalCell::new('▄', to_ansi_color(lower.color)),
        (Some(upper), None) => TerminalCell::new('▀', to_ansi_color(upper.color)),
        (Some(upper), Some(lower)) if upper.color == lower.color => {
            TerminalCell::new('█', to_ansi_color(upper.color))
        }
        (Some(upper), Some(lower)) => TerminalCell {
            glyph: '▀',
            foreground: to_ansi_color(upper.color),
            background: to_ansi_color(lower.color),
        },
    };
    upper.iter().zip(lower).map(cell).collect()
}

/// The closest of the 256 colors that every terminal has.
fn to_ansi_color(color: Color) -> style::Color {
    let [red, green, blue] = color.rgb().map(|level| level.saturating_sub(35) / 40);
    style::Color::AnsiValue(16 + 36 * red + 6 * green + blue)
}

#[cfg(test)]
mod tests {
    use aoc_core::{Coord, Frame};

    use super::*;
    use crate::frame_source::source_from_iter;

    #[test]
    fn view_follows_focus_at_any_size() {
        let open_source = |_| {
            source_from_iter((0..100).map(|step| {
                let head = Mark::new(Coord::new(step, -step), 'H', Color::Yellow);
                Frame::new("a\x1b\nb").show([head]).focus(head.at)
            }))
        };
        let mut player = Player::start(&open_source).unwrap();
        let mut screen = Renderer::default();
        screen.camera.zoom_in();
        for (columns, lines) in [(80, 24), (2, 3), (0, 0), (31, 9)].repeat(25) {
            let rows = screen.compose(&player, None, "", [columns, lines]);
            let text: String = rows.concat().into_iter().map(|cell| cell.glyph).collect();
            assert_eq!(text.contains('H'), columns > 0);
            assert!(!text.contains(char::is_control));
            player.play(1).unwrap();
        }
    }
}
