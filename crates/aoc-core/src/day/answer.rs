//! The result of a part.

use crate::{Coord, Coord3, Grid, ocr};

/// What a part returns. Any integer, string, `char`, [`Coord`], [`Coord3`] or grid of
/// characters converts with `.into()`, and so does a reference to one.
///
/// ```
/// use aoc_core::Answer;
///
/// assert_eq!(Answer::from(-7_i64).text(), Some("-7"));
/// assert_eq!(Answer::from(aoc_core::Coord::new(7, 3)).text(), Some("7,3"));
/// assert!(Answer::from("#.\n.#\n").is_picture());
/// assert_eq!(Answer::Unsolved.text(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The part is not implemented yet.
    Unsolved,
    /// The part returned `None`. That fails wherever an answer is expected.
    ReturnedNone,
    /// A number, a word or a picture, as text.
    Solved(String),
}

impl Answer {
    /// The answer as text, if there is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Unsolved | Self::ReturnedNone => None,
            Self::Solved(text) => Some(text),
        }
    }

    /// Whether the answer has several lines.
    pub fn is_picture(&self) -> bool {
        self.text().is_some_and(|text| text.contains('\n'))
    }

    /// Returns the letters that OCR recognizes, if the answer is a picture.
    pub fn letters(&self) -> Option<String> {
        ocr::read(self.text()?)
    }

    /// Whether this is the `expected` answer, or a picture that spells it. Spaces at line endings
    /// don't count, because editors strip them from the pictures in examples.
    ///
    /// ```
    /// assert!(aoc_core::Answer::from("# \n #").matches("#\n #\n"));
    /// assert!(!aoc_core::Answer::from("# \n #").matches("#\n#\n"));
    /// ```
    pub fn matches(&self, expected: &str) -> bool {
        fn rows(text: &str) -> impl Iterator<Item = &str> {
            text.trim_end().lines().map(str::trim_end)
        }
        self.text().is_some_and(|text| rows(text).eq(rows(expected)))
            || self.letters().is_some_and(|letters| letters == expected)
    }
}

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        Self::Solved(text.trim_end_matches('\n').to_owned())
    }
}

macro_rules! answer_from_display {
    ($($source:ty),*) => {$(
        impl From<$source> for Answer {
            fn from(value: $source) -> Self {
                Self::from(&value)
            }
        }

        impl From<&$source> for Answer {
            fn from(value: &$source) -> Self {
                value.to_string().as_str().into()
            }
        }
    )*};
}

answer_from_display!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
answer_from_display!(String, char, Coord, Coord3, Grid<char>);
