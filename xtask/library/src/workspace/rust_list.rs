//! Edits an array constant in Rust source, such as `DAYS` or `EXAMPLES`. Users edit these files
//! too, so the list is located by its tokens, and all other bytes are preserved.

use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use aoc_core::text::detect_line_ending;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The items between a list's brackets.
pub struct RustList {
    source: String,
    pub items: Vec<Item>,
    /// The byte offset of the constant, after its attributes.
    start: usize,
    /// The byte offset of the `]`.
    end: usize,
    has_rustfmt_skip: bool,
}

/// One element of the list.
pub struct Item {
    pub tokens: Vec<TokenTree>,
    /// Its byte range in the source, without its comma.
    pub range: Range<usize>,
    /// The byte offset after its comma, if it has one.
    pub comma: Option<usize>,
}

/// A call among an item's own tokens.
pub struct Call {
    /// Where it is in the source, from the dot or the colon before its name to its closing bracket.
    pub range: Range<usize>,
    /// The code between its brackets.
    pub arguments: String,
}

impl Item {
    /// Its code, without comments or layout.
    pub fn format_code(&self) -> String {
        format_tokens(self.tokens.iter().cloned())
    }

    /// Its last call of the method or the associated function with this `name`.
    pub fn find_last_call(&self, name: &str) -> Option<Call> {
        self.tokens.windows(3).rev().find_map(|tokens| match tokens {
            [dot @ TokenTree::Punct(_), word, TokenTree::Group(brackets)]
                if is_ident(word, name) =>
            {
                let range = dot.span().byte_range().start..brackets.span().byte_range().end;
                Some(Call { range, arguments: format_tokens(brackets.stream()) })
            }
            _ => None,
        })
    }
}

/// The tokens' text, with no space between them.
fn format_tokens(tokens: impl IntoIterator<Item = TokenTree>) -> String {
    let text = |token: TokenTree| match token {
        TokenTree::Group(group) => format!("({})", format_tokens(group.stream())),
        other => other.to_string(),
    };
    tokens.into_iter().map(text).collect()
}

impl RustList {
    /// Finds the list in `const NAME: … = &[…];`.
    pub fn parse(source: &str, name: &str) -> Result<Self> {
        // A byte-order mark is not valid here. Three spaces replace it, so that offsets don't
        // change.
        let tokens = source.replacen('\u{feff}', "   ", 1).parse::<TokenStream>();
        let tokens = tokens
            .map_err(|error| anyhow!("line {} is not valid Rust", error.span().start().line))?;
        let tokens: Vec<_> = tokens.into_iter().collect();
        // The name may be mentioned before it is defined.
        let is_definition = |pair: &[TokenTree]| {
            (is_ident(&pair[0], "const") || is_ident(&pair[0], "static"))
                && is_ident(&pair[1], name)
        };
        let missing = || format!("it has no list such as `{name} = &[…];`");
        let definition = tokens.windows(2).position(is_definition).with_context(missing)?;
        let mut value = (tokens[definition..].iter())
            .skip_while(|token| !is_punct(token, '='))
            .take_while(|token| !is_punct(token, ';'));
        let list = value.find_map(|token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => Some(group),
            _ => None,
        });
        let list = list.with_context(missing)?;
        let before = without_visibility(&tokens[..definition]);

        let inside: Vec<_> = list.stream().into_iter().collect();
        let mut items = Vec::new();
        for piece in inside.split_inclusive(|token| is_punct(token, ',')) {
            let comma = piece.last().filter(|last| is_punct(last, ','));
            let tokens = if comma.is_some() { &piece[..piece.len() - 1] } else { piece };
            if let (Some(first), Some(last)) = (tokens.first(), tokens.last()) {
                items.push(Item {
                    tokens: tokens.to_vec(),
                    range: first.span().byte_range().start..last.span().byte_range().end,
                    comma: comma.map(|comma| comma.span().byte_range().end),
                });
            }
        }
        Ok(Self {
            source: source.to_owned(),
            items,
            start: tokens[before.len()].span().byte_range().start,
            end: list.span_close().byte_range().start,
            has_rustfmt_skip: ends_in_attribute(before, "rustfmt::skip"),
        })
    }

    /// The whole file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The source with `lines` before the item at `index`, or else at the end of the list.
    pub fn insert_lines(&self, index: Option<usize>, lines: &str) -> String {
        let mut source = self.source.clone();
        let offset = index.map_or(self.end, |index| self.items[index].range.start);
        let line_end = detect_line_ending(source.as_bytes());
        match self.find_line_start(offset) {
            Some(start) => source.insert_str(start, &format!("{lines}{line_end}")),
            None => source.insert_str(offset, &format!("{line_end}{lines}{line_end}")),
        }
        // An item that used to be the last may have no comma.
        if index.is_none()
            && let Some(last) = self.items.last()
            && last.comma.is_none()
        {
            source.insert(last.range.end, ',');
        }
        source
    }

    /// The source without these items, which are in order.
    pub fn remove_items(&self, items: &[&Item]) -> String {
        let mut source = self.source.clone();
        for item in items.iter().rev() {
            let mut range = item.range.start..item.comma.unwrap_or(item.range.end);
            let rest = source[range.end..].split_inclusive('\n').next().unwrap_or_default();
            // An item that is alone on its lines is removed with those lines.
            if let Some(start) = self.find_line_start(range.start)
                && rest.trim().is_empty()
            {
                range = start..range.end + rest.len();
            }
            source.replace_range(range, "");
        }
        source
    }

    /// The source with `#[rustfmt::skip]` on the constant, unless it has that already.
    pub fn with_rustfmt_skip(mut self) -> String {
        if !self.has_rustfmt_skip {
            self.source.insert_str(self.start, "#[rustfmt::skip]\n");
        }
        self.source
    }

    /// Returns the start of the line, if only indentation precedes `offset`.
    fn find_line_start(&self, offset: usize) -> Option<usize> {
        let before = self.source[..offset].trim_end_matches([' ', '\t']);
        before.ends_with('\n').then_some(before.len())
    }
}

/// Without a last `pub` or `pub(…)`.
fn without_visibility(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [rest @ .., word] | [rest @ .., word, TokenTree::Group(_)] if is_ident(word, "pub") => rest,
        _ => tokens,
    }
}

/// Whether one of the attributes that the tokens end in has this `code`.
fn ends_in_attribute(mut tokens: &[TokenTree], code: &str) -> bool {
    while let [rest @ .., sign, TokenTree::Group(brackets)] = tokens
        && is_punct(sign, '#')
    {
        if format_tokens(brackets.stream()) == code {
            return true;
        }
        tokens = rest;
    }
    false
}

fn is_ident(token: &TokenTree, expected: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == expected)
}

fn is_punct(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == expected)
}
