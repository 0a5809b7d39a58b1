//! Parses lines in the site's format with a byte lookup table, and other lines with [`Move`]'s
//! `FromStr`.

use std::str::FromStr;

use anyhow::{Result, ensure};
use aoc_core::{Direction, parse};

use crate::Move;

/// Reads one move from each line that isn't blank. An error names the line.
pub fn parse_moves(text: &str) -> Result<Vec<Move>> {
    let (mut moves, rest) = parse_canonical_lines(text);
    match parse::lines(rest, Move::from_str) {
        Ok(others) => moves.extend(others),
        // Reading from the top gives the error its true line number.
        Err(_) => moves = parse::lines(text, Move::from_str)?,
    }
    ensure!(!moves.is_empty(), "the input has no moves");
    Ok(moves)
}

/// Reads the leading lines that look like the site's, `R 4` or `R 14`, and returns the rest.
///
/// Whether a line has one digit or two is unpredictable, so nothing here branches on it: the space
/// before a single digit counts as a tens digit of zero.
fn parse_canonical_lines(text: &str) -> (Vec<Move>, &str) {
    // No line is shorter than four bytes, so this is room for all, and the loop never has to grow it.
    let mut moves = vec![Move { direction: Direction::Up, distance: 0 }; text.len() / 4];
    let (mut rest, mut count) = (text.as_bytes(), 0);
    while let Some(line) = rest.first_chunk::<5>() {
        let long = usize::from(line[3] > b'\n');
        let class = |index: usize| &BYTE_CLASSES[usize::from(line[index])];
        let distance = class(1 + long).tens + class(2 + long).ones;
        let (Some(direction), b' ', 0..=99, b'\n') =
            (class(0).direction, line[1], distance, line[3 + long])
        else {
            break;
        };
        moves[count] = Move { direction, distance: distance.into() };
        count += 1;
        rest = &rest[4 + long..];
    }
    moves.truncate(count);
    (moves, &text[text.len() - rest.len()..])
}

/// A byte's value at each position of a canonical line. A digit field is 100 for a non-digit.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct ByteClass {
    direction: Option<Direction>,
    tens: u8,
    ones: u8,
}

static BYTE_CLASSES: [ByteClass; 256] = {
    let mut table = [ByteClass { direction: None, tens: 100, ones: 100 }; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        let class = &mut table[byte as usize];
        match byte {
            b' ' => class.tens = 0,
            b'0'..=b'9' => (class.tens, class.ones) = (10 * (byte - b'0'), byte - b'0'),
            _ => class.direction = Direction::from_letter(byte as char),
        }
        byte += 1;
    }
    table
};
