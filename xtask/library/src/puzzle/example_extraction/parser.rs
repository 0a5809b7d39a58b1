//! Parses one part's Markdown into the blocks and sentences that example extraction uses.

use std::{mem::take, slice};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// The text after one of these phrases is an explanation, not a result.
const EXPLANATION_PHRASES: &[&str] = &["because", "since", ";"];

/// A top-level block of a part's Markdown.
pub enum MarkdownBlock {
    Block(String),
    Paragraph(Paragraph),
    List(Vec<Paragraph>),
}

impl MarkdownBlock {
    /// Whether it contains an emphasized result. Emphasis in a question is not a result.
    pub fn has_result(&self) -> bool {
        let texts = match self {
            Self::Block(_) => return false,
            Self::Paragraph(paragraph) => slice::from_ref(paragraph),
            Self::List(items) => items,
        };
        let mut sentences = texts.iter().flat_map(|paragraph| &paragraph.sentences);
        sentences.any(|sentence| !sentence.results.is_empty() && !sentence.contains_any(&["?"]))
    }
}

/// A paragraph, or an item of a list.
#[derive(Default)]
pub struct Paragraph {
    pub sentences: Vec<Sentence>,
}

impl Paragraph {
    /// Whether it has a question.
    pub fn has_question(&self) -> bool {
        self.sentences.iter().any(|sentence| sentence.contains_any(&["?"]))
    }

    /// Iterates over its emphasized values.
    pub fn results(&self) -> impl Iterator<Item = &String> {
        self.sentences.iter().flat_map(|sentence| &sentence.results)
    }
}

/// One sentence: its text, code spans and emphasized values.
#[derive(Default)]
pub struct Sentence {
    /// In lower case, and without its code.
    words: String,
    /// How many words it has.
    pub word_count: usize,
    /// The code spans, in order.
    pub code: Vec<CodeSpan>,
    /// The emphasized code spans and numbers.
    pub results: Vec<String>,
    is_in_word: bool,
    is_in_brackets: bool,
    is_explaining: bool,
}

/// A code span in a sentence.
pub struct CodeSpan {
    pub text: String,
    /// How many of the sentence's words come before it.
    pub words_before: usize,
    /// Whether it is in parentheses, or in an explanation.
    pub is_parenthetical: bool,
}

impl Sentence {
    /// Whether it has any of these lower-case phrases.
    pub fn contains_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(phrase))
    }

    /// Whether it is this lower-case phrase, and no more.
    pub fn equals_phrase(&self, phrase: &str) -> bool {
        self.words.trim() == phrase
    }

    /// Whether `value` is one of its words or code spans.
    pub fn has_value(&self, value: &str) -> bool {
        let mut words = self.words.split(|c: char| !c.is_alphanumeric());
        words.any(|word| word == value) || self.code.iter().any(|code| code.text == value)
    }

    fn add_words(&mut self, words: &str) {
        self.words += words;
        for character in words.chars() {
            if character.is_whitespace() {
                self.is_in_word = false;
            } else if character.is_alphabetic() && !self.is_in_word {
                self.is_in_word = true;
                self.word_count += 1;
            }
        }
        for piece in words.split_inclusive(['(', ')']) {
            // A colon after the first code span only introduces that span's result.
            let has_colon = piece.contains(':') && self.code.len() > 1;
            let explains = has_colon || EXPLANATION_PHRASES.iter().any(|sign| piece.contains(sign));
            self.is_explaining |= explains && !self.is_in_brackets;
            if piece.ends_with(['(', ')']) {
                self.is_in_brackets = piece.ends_with('(');
            }
        }
    }
}

impl CodeSpan {
    /// Whether it is an integer.
    pub fn is_number(&self) -> bool {
        extract_value(&self.text).is_some_and(is_number)
    }
}

/// Whether the word is an integer.
pub fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// Returns the single token in `code`, or the right side of an equation.
pub fn extract_value(code: &str) -> Option<&str> {
    let value = code.rsplit(" = ").next().unwrap_or(code).trim();
    (!value.is_empty() && !value.contains(' ')).then_some(value)
}

/// Parses `markdown` into blocks, in document order.
pub fn parse_blocks(markdown: &str) -> Vec<MarkdownBlock> {
    let mut reader = Reader::default();
    let mut events = Parser::new(markdown);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                reader.flush_paragraph();
                let mut block = String::new();
                while let Some(Event::Text(text)) = events.next() {
                    block += &text;
                }
                reader.blocks.push(MarkdownBlock::Block(block));
            }
            Event::Start(Tag::List(_)) => {
                reader.flush_paragraph();
                reader.lists += 1;
                if reader.lists == 1 {
                    reader.blocks.push(MarkdownBlock::List(Vec::new()));
                }
            }
            Event::End(TagEnd::List(_)) => reader.lists -= 1,
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)) => {
                reader.flush_paragraph()
            }
            Event::Start(Tag::Emphasis) => reader.set_emphasis(true),
            Event::End(TagEnd::Emphasis) => reader.set_emphasis(false),
            Event::InlineHtml(tag) => reader.set_emphasis(&*tag == "<em>"),
            Event::Text(text) => reader.add_text(&text),
            Event::Code(code) => reader.add_code(&code),
            Event::HardBreak => reader.add_line_break(),
            _ => {}
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<MarkdownBlock>,
    paragraph: Paragraph,
    sentence: Sentence,
    lists: usize,
    is_emphasized: bool,
    /// The values of the code spans in the current emphasis.
    emphasized_values: Vec<String>,
    /// Whether the current emphasis has a word, which makes its code spans prose.
    has_emphasized_word: bool,
    /// Emphasis, links and line breaks split one code span into several events.
    in_code: bool,
}

impl Reader {
    fn flush_emphasized_values(&mut self) {
        let values = take(&mut self.emphasized_values);
        if !self.has_emphasized_word {
            self.sentence.results.extend(values);
        }
    }

    fn set_emphasis(&mut self, is_emphasized: bool) {
        self.flush_emphasized_values();
        self.is_emphasized = is_emphasized;
        self.has_emphasized_word = false;
    }

    fn add_text(&mut self, text: &str) {
        self.in_code = false;
        self.has_emphasized_word |= self.is_emphasized && text.contains(char::is_alphabetic);
        let first_word = text.split([' ', '.']).next().unwrap_or_default();
        if self.is_emphasized && is_number(first_word) {
            self.sentence.results.push(first_word.to_owned());
        }
        for piece in text.split_inclusive(['.', '?', '!']) {
            self.sentence.add_words(&piece.to_lowercase());
            if piece.ends_with(['.', '?', '!']) {
                self.end_sentence();
            }
        }
    }

    fn add_code(&mut self, code: &str) {
        let piece = CodeSpan {
            text: code.to_owned(),
            words_before: self.sentence.word_count,
            is_parenthetical: self.sentence.is_in_brackets || self.sentence.is_explaining,
        };
        match self.sentence.code.last_mut() {
            Some(last) if self.in_code => last.text += code,
            _ => self.sentence.code.push(piece),
        }
        self.in_code = true;
        if self.is_emphasized {
            self.emphasized_values.extend(extract_value(code).map(str::to_owned));
        }
    }

    fn add_line_break(&mut self) {
        if self.in_code
            && let Some(last) = self.sentence.code.last_mut()
        {
            last.text.push('\n');
        }
    }

    fn end_sentence(&mut self) {
        // An emphasis may include the sentence's full stop.
        self.flush_emphasized_values();
        let sentence = take(&mut self.sentence);
        if sentence.words.contains(char::is_alphabetic) || !sentence.code.is_empty() {
            self.paragraph.sentences.push(sentence);
        }
    }

    fn flush_paragraph(&mut self) {
        self.end_sentence();
        self.in_code = false;
        let paragraph = take(&mut self.paragraph);
        if paragraph.sentences.is_empty() {
            return;
        }
        match self.blocks.last_mut() {
            Some(MarkdownBlock::List(items)) if self.lists > 0 => items.push(paragraph),
            // A code block inside an item splits its list in two.
            _ if self.lists > 0 => self.blocks.push(MarkdownBlock::List(vec![paragraph])),
            _ => self.blocks.push(MarkdownBlock::Paragraph(paragraph)),
        }
    }
}
