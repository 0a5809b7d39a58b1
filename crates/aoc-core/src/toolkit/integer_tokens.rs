//! Finds the integers in a text, and computes their values in the same pass.

use std::str::FromStr;

use castaway::cast;

/// Any number with this many digits fits in an `i64`.
const MAX_I64_DIGITS: usize = 18;

/// A run of digits, with its sign.
pub struct IntegerToken<'a> {
    source: &'a str,
    start: usize,
    end: usize,
    /// `None` if the token is too long, or is `-0`, which unsigned types reject.
    value: Option<i64>,
}

impl<'a> IntegerToken<'a> {
    #[inline]
    pub fn text(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    /// Returns the same as `str::parse`. A primitive integer type reuses the value from the scan.
    #[inline(always)]
    pub fn parse<T: FromStr>(&self) -> Option<T> {
        let mut number = None;
        macro_rules! convert_if_type_is {
            ($($primitive:ty),*) => {$(
                // The compiler resolves each cast, so one branch remains at most.
                if let Ok(slot) = cast!(&mut number, &mut Option<$primitive>) {
                    *slot = self.value.and_then(|value| value.try_into().ok());
                }
            )*};
        }
        convert_if_type_is!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
        if number.is_some() { number } else { parse_with_from_str(self.text()) }
    }
}

#[inline(never)]
fn parse_with_from_str<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// An iterator over the tokens of a text.
pub struct IntegerTokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> IntegerTokens<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl<'a> Iterator for IntegerTokens<'a> {
    type Item = IntegerToken<'a>;

    #[inline(always)] // A call for each number would add a sixth to the time.
    fn next(&mut self) -> Option<IntegerToken<'a>> {
        let bytes = self.text.as_bytes();
        let mut start = self.offset;
        while !bytes.get(start)?.is_ascii_digit() {
            start += 1;
        }
        let (end, magnitude) = scan_digits(bytes, start);
        // The byte at `end` is not a digit.
        self.offset = end + 1;

        let mut value = (end - start <= MAX_I64_DIGITS).then_some(magnitude.cast_signed());
        if start > 0 && bytes[start - 1] == b'-' && !follows_alphanumeric(self.text, start - 1) {
            start -= 1;
            value = value.filter(|&value| value != 0).map(i64::wrapping_neg);
        }
        Some(IntegerToken { source: self.text, start, end, value })
    }
}

#[inline]
fn follows_alphanumeric(text: &str, offset: usize) -> bool {
    match text.as_bytes()[..offset].last() {
        Some(byte) if byte.is_ascii() => byte.is_ascii_alphanumeric(),
        _ => text[..offset].ends_with(char::is_alphanumeric),
    }
}

/// Returns the end of the digits at `start`, and their value, which wraps on overflow.
#[inline(always)]
fn scan_digits(bytes: &[u8], start: usize) -> (usize, u64) {
    let mut end = start;
    let mut value = 0;
    if let Some(&word) = bytes[start..].first_chunk() {
        let digit_count;
        (digit_count, value) = scan_word(word);
        end += digit_count;
        if digit_count < word.len() {
            return (end, value);
        }
    }
    while let Some(byte @ b'0'..=b'9') = bytes.get(end) {
        value = value.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
        end += 1;
    }
    (end, value)
}

/// Returns the count and the value of the leading digits of `word`, which starts with a digit.
///
/// It handles all bytes at once in a `u64` (SWAR), so no branch depends on the number's length.
#[inline(always)]
fn scan_word(word: [u8; 8]) -> (usize, u64) {
    // Each digit becomes its value. Any other byte is above 9, so adding 6 reaches its high nibble.
    let values = u64::from_le_bytes(word) ^ 0x3030_3030_3030_3030;
    let non_digits = (values | values.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    let digit_count = non_digits.trailing_zeros() / 8;
    // The shift drops the other bytes, and pads the number with leading zeros.
    let digits = values.wrapping_shl(64_u32.wrapping_sub(8 * digit_count));
    // Each step combines adjacent lanes: digits into pairs, pairs into fours, and fours into eight.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (digit_count as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}
