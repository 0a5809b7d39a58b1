//! The four directions on a grid.

use anyhow::{Context, Error, Result};

use crate::text::quote_excerpt;

/// One of the four directions along the axes.
///
/// ```
/// use aoc_core::{Coord, Direction};
///
/// assert_eq!(Direction::try_from('u')?, Direction::Up);
/// assert_eq!(Direction::try_from('>')?.turn_right(), Direction::Down);
/// assert_eq!(Direction::Up.turn_left().reverse().letter(), 'R');
/// assert_eq!(Direction::Up.offset(), Coord::new(0, -1));
/// assert!(Direction::try_from('x').is_err());
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward smaller `y`.
    Up,
    /// Toward larger `x`.
    Right,
    /// Toward larger `y`.
    Down,
    /// Toward smaller `x`.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Reads `U`, `R`, `D` or `L`, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'U' | 'u' => Some(Self::Up),
            'R' | 'r' => Some(Self::Right),
            'D' | 'd' => Some(Self::Down),
            'L' | 'l' => Some(Self::Left),
            _ => None,
        }
    }

    /// Reads `N`, `E`, `S` or `W`, in either case. North is up.
    ///
    /// ```
    /// # use aoc_core::Direction;
    /// assert_eq!(Direction::from_compass('N'), Some(Direction::Up));
    /// assert_eq!(Direction::from_letter('N'), None);
    /// ```
    pub const fn from_compass(letter: char) -> Option<Self> {
        match letter {
            'N' | 'n' => Some(Self::Up),
            'E' | 'e' => Some(Self::Right),
            'S' | 's' => Some(Self::Down),
            'W' | 'w' => Some(Self::Left),
            _ => None,
        }
    }

    /// Reads `^`, `>`, `v` or `<`.
    pub const fn from_arrow(arrow: char) -> Option<Self> {
        match arrow {
            '^' => Some(Self::Up),
            '>' => Some(Self::Right),
            'v' => Some(Self::Down),
            '<' => Some(Self::Left),
            _ => None,
        }
    }

    /// `U`, `R`, `D` or `L`.
    pub const fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    /// Rotates 90° clockwise.
    pub const fn turn_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// Rotates 90° counterclockwise.
    pub const fn turn_left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The opposite direction.
    pub const fn reverse(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl TryFrom<char> for Direction {
    type Error = Error;

    /// Reads a letter or an arrow.
    fn try_from(symbol: char) -> Result<Self> {
        Self::from_letter(symbol).or(Self::from_arrow(symbol)).with_context(|| {
            format!("expected one of U R D L ^ > v <, not {}", quote_excerpt(&symbol.to_string()))
        })
    }
}
