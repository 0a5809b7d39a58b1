//! OCR for the answers that some puzzles draw in pixels.
//!
//! A picture may use any two symbols, either of which may be the foreground, and its cells may be
//! two characters wide. Margins, trimmed lines and vertically flipped pictures are supported.
//! Glyphs must match exactly, so one wrong cell gives `None`.

mod fonts;

use std::collections::BTreeSet;

use fonts::{FONTS, Font};

/// The cells of each row, with `true` for the foreground.
type Pixels = Vec<Vec<bool>>;

/// Returns the letters in `picture`, if every glyph is recognized.
///
/// ```
/// let picture = ["#..#.###", "#..#..#.", "####..#.", "#..#..#.", "#..#..#.", "#..#.###"].join("\n");
/// assert_eq!(aoc_core::ocr::read(&picture).as_deref(), Some("HI"));
/// assert_eq!(aoc_core::ocr::read(&picture.replacen('.', "#", 1)), None);
/// ```
pub fn read(picture: &str) -> Option<String> {
    for (font, pixels) in find_crops(picture) {
        for shapes in segmentations(font, pixels) {
            // This is `None` if any glyph is unrecognized.
            let letters: Option<String> = shapes.into_iter().collect();
            if letters.is_some() {
                return letters;
            }
        }
    }
    None
}

/// Whether `picture` matches `expected`, except for an unrecognized glyph.
///
/// The fonts are incomplete, so such a picture may be correct. Several unrecognized glyphs are
/// accepted only where `expected` has letters that the font lacks.
pub fn matches_with_unknown_glyph(picture: &str, expected: &str) -> bool {
    let fits = |font: &Font, shapes: Vec<Option<char>>| {
        let mut unknown = Vec::new();
        for (&shape, letter) in shapes.iter().zip(expected.chars()) {
            match shape {
                Some(read) if read == letter => {}
                Some(_) => return false,
                None => unknown.push(letter),
            }
        }
        let is_tolerated =
            unknown.len() == 1 || !unknown.iter().any(|&letter| font.has_letter(letter));
        shapes.len() == expected.chars().count() && unknown.len() < shapes.len() && is_tolerated
    };
    let any_fits =
        |(font, pixels)| segmentations(font, pixels).into_iter().any(|shapes| fits(font, shapes));
    read(picture).is_none() && find_crops(picture).into_iter().any(any_fits)
}

/// Returns the recognized glyphs for each way to segment the picture: upright, then flipped.
fn segmentations(font: &Font, upright: Pixels) -> Vec<Vec<Option<char>>> {
    let upside_down: Pixels = upright.iter().rev().cloned().collect();
    let mut segmentations = Vec::new();
    for pixels in [upright, upside_down] {
        // The first letter may have had blank columns on its left, as a narrow `I` does.
        for left_margin in 0..font.pitch / 2 {
            let shape = |start: usize| {
                let end = (start + font.pitch - left_margin).min(pixels[0].len());
                let columns = start.saturating_sub(left_margin)..end;
                let cell: Pixels = pixels.iter().map(|row| row[columns.clone()].to_vec()).collect();
                font.match_glyph(&trim_blank_columns(&cell)?)
            };
            let starts = (0..pixels[0].len() + left_margin).step_by(font.pitch);
            segmentations.push(starts.map(shape).collect());
        }
    }
    segmentations
}

/// Returns the foreground's bounding box and the font of that height, for each possible foreground.
fn find_crops(picture: &str) -> Vec<(&'static Font, Pixels)> {
    let mut crops = Vec::new();
    for foreground in find_foreground_sets(picture) {
        let Some((font, pixels)) = crop(picture, &foreground) else { continue };
        let is_doubled =
            |row: &Vec<bool>| row.chunks(2).all(|pair| matches!(pair, [a, b] if a == b));
        if pixels.iter().all(is_doubled) {
            let halved = |row: &Vec<bool>| row.iter().copied().step_by(2).collect();
            crops.push((font, pixels.iter().map(halved).collect()));
        }
        crops.push((font, pixels));
    }
    crops
}

/// Returns each set of symbols that may be the foreground.
fn find_foreground_sets(picture: &str) -> Vec<Vec<char>> {
    const DEFAULT_FOREGROUND: [char; 2] = ['#', '█'];
    const DEFAULT_BACKGROUND: [char; 3] = ['.', ' ', '░'];
    let symbols: BTreeSet<char> = picture.lines().flat_map(iterate_cells).collect();
    let mut foreground_sets = Vec::new();
    if symbols
        .iter()
        .all(|symbol| DEFAULT_FOREGROUND.contains(symbol) || DEFAULT_BACKGROUND.contains(symbol))
    {
        foreground_sets.push(DEFAULT_FOREGROUND.to_vec());
    }
    // Spaces may be a margin around the two symbols.
    if symbols.iter().filter(|&&symbol| symbol != ' ').count() <= 2 {
        foreground_sets.extend(symbols.iter().map(|&symbol| vec![symbol]));
    }
    foreground_sets
}

/// Iterates over a row's symbols, without emoji variation selectors.
fn iterate_cells(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&symbol| symbol != '\u{fe0f}')
}

fn crop(picture: &str, foreground: &[char]) -> Option<(&'static Font, Pixels)> {
    let mut rows: Vec<_> = picture.lines().skip_while(|row| !row.contains(foreground)).collect();
    rows.truncate(rows.iter().rposition(|row| row.contains(foreground))? + 1);
    let font = FONTS.iter().find(|font| font.height() == rows.len())?;
    let pixels =
        |row: &&str| iterate_cells(row).map(|symbol| foreground.contains(&symbol)).collect();
    Some((font, trim_blank_columns(&rows.iter().map(pixels).collect())?))
}

/// Crops `pixels` horizontally to the foreground. Returns `None` if there is no foreground.
fn trim_blank_columns(pixels: &Pixels) -> Option<Pixels> {
    let left =
        pixels.iter().filter_map(|row| row.iter().position(|&foreground| foreground)).min()?;
    let right =
        pixels.iter().filter_map(|row| row.iter().rposition(|&foreground| foreground)).max()?;
    let cut = |row: &Vec<bool>| (left..=right).map(|x| row.get(x) == Some(&true)).collect();
    Some(pixels.iter().map(cut).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Renders `word` as the puzzles do. `?` gives an invalid glyph.
    fn draw(font: &Font, word: &str) -> String {
        let row = |y: usize| -> String {
            let cell = |letter| match letter {
                '?' => format!("{:.<1$}", "####", font.pitch),
                'I' => format!(".{}.", font.get_glyph_row('I', y)),
                _ => format!("{:.<1$}", font.get_glyph_row(letter, y), font.pitch),
            };
            word.chars().map(cell).collect()
        };
        (0..font.height()).map(row).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn every_letter_pair_is_recognized_in_every_style() {
        for font in &FONTS {
            for first in font.letters.chars() {
                for second in font.letters.chars() {
                    let word = format!("{first}{second}");
                    let original = draw(font, &word);
                    let blocks = original.replace('#', "█").replacen('.', "░", 9).replace('.', " ");
                    let trimmed: Vec<_> = blocks.lines().map(str::trim_end).collect();
                    let framed = format!("\n....\n..{}\n \n", original.replace('\n', ".\r\n. "));
                    let upside_down: Vec<_> = original.lines().rev().collect();
                    for picture in
                        [&original, &trimmed.join("\n"), &framed, &upside_down.join("\n")]
                    {
                        assert_eq!(read(picture).as_ref(), Some(&word), "\n{picture}");
                    }
                }
            }
        }
    }

    #[test]
    fn any_two_symbols_are_recognized_inverted_and_at_double_width() {
        for font in &FONTS {
            for (foreground, background) in [
                ("1", "0"),
                (".", "#"),
                (" ", "█"),
                ("██", "  "),
                ("##", ".."),
                ("⬜\u{fe0f}", "⬛"),
            ] {
                let repaint = |picture: &str| -> String {
                    let cell = |c| match c {
                        '#' => foreground,
                        '.' => background,
                        _ => "\n",
                    };
                    picture.chars().map(cell).collect()
                };
                let original = draw(font, font.letters);
                assert_eq!(
                    read(&repaint(&original)).as_deref(),
                    Some(font.letters),
                    "{foreground}"
                );
                assert_eq!(read(&repaint(&original.replacen('.', "#", 1))), None, "{foreground}");
            }
        }
        assert_eq!(read(&draw(&FONTS[0], "HI").replace('#', "X").replacen('.', "o", 1)), None);
    }

    #[test]
    fn one_wrong_cell_means_no_letters() {
        for font in &FONTS {
            let picture = draw(font, font.letters);
            for (at, cell) in picture.match_indices(['#', '.']) {
                let mut corrupted = picture.clone();
                corrupted.replace_range(at..=at, if cell == "#" { "." } else { "#" });
                assert_eq!(read(&corrupted), None, "\n{corrupted}");
            }
        }
    }

    #[test]
    fn unknown_shape_may_be_expected_letter() {
        for (drawn, expected, may) in [
            ("AB?E", "ABDE", true),
            ("?BCE", "ABCE", true),
            ("A??E", "ADNE", true),
            ("A??E", "ABCE", false),
            ("AB?E", "ABDF", false),
            ("AB?E", "ABD", false),
            ("?", "D", false),
            ("ABCE", "ABCF", false),
        ] {
            assert_eq!(
                matches_with_unknown_glyph(&draw(&FONTS[0], drawn), expected),
                may,
                "{drawn} {expected}"
            );
        }
    }
}
