//! Renders a puzzle's Markdown for a terminal. Paragraphs are wrapped, and code blocks are not.

use std::mem::take;

use anstyle::{AnsiColor, Style};
use aoc_core::text::escape_control_chars;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use textwrap::{Options, WordSplitter};

const HEADING: Style = AnsiColor::Green.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

/// The text with ANSI styles, wrapped at `width` columns.
pub fn render_markdown(markdown: &str, width: usize) -> String {
    let mut layout = Layout { width, ..Layout::default() };
    let mut style = Style::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => style = HEADING,
            Event::Start(Tag::Emphasis | Tag::Strong) => style = style.bold(),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => style = Style::new(),
            Event::InlineHtml(tag) if &*tag == "<em>" => style = style.bold(),
            Event::InlineHtml(tag) if &*tag == "</em>" => style = Style::new(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                layout.add(&text, style)
            }
            Event::Code(code) => layout.add(&code, CODE.effects(style.get_effects())),
            Event::SoftBreak => layout.add(" ", style),
            Event::HardBreak => layout.flush_paragraph(),
            Event::Start(Tag::CodeBlock(_)) => layout.flush_paragraph(),
            Event::End(TagEnd::CodeBlock) => layout.end_code(),
            Event::Start(Tag::List(_)) => {
                layout.flush_paragraph();
                layout.depth += 1;
            }
            Event::Start(Tag::Item) => layout.bullet = true,
            Event::End(TagEnd::Item) => layout.flush_paragraph(),
            Event::End(TagEnd::List(_)) => {
                layout.depth -= 1;
                layout.end_block();
            }
            Event::End(TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::HtmlBlock) => {
                style = Style::new();
                layout.end_block();
            }
            _ => {}
        }
    }
    layout.done.trim_end().to_owned() + "\n"
}

#[derive(Default)]
struct Layout {
    width: usize,
    depth: usize,
    bullet: bool,
    pending: String,
    done: String,
}

impl Layout {
    /// Markdown can encode a control character as an entity, so `text` is escaped again.
    fn add(&mut self, text: &str, style: Style) {
        self.pending += &format!("{style}{}{style:#}", escape_control_chars(text));
    }

    fn flush_paragraph(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let indent = "    ".repeat(self.depth);
        let first =
            if take(&mut self.bullet) { format!("{}- ", &indent[2..]) } else { indent.clone() };
        let options = Options::new(self.width).word_splitter(WordSplitter::NoHyphenation);
        let options = options.initial_indent(&first).subsequent_indent(&indent);
        self.done += &(textwrap::fill(&take(&mut self.pending), options) + "\n");
    }

    fn end_code(&mut self) {
        for line in take(&mut self.pending).lines() {
            self.done += &format!("    {CODE}{line}{CODE:#}\n");
        }
        self.end_block();
    }

    fn end_block(&mut self) {
        self.flush_paragraph();
        if self.depth == 0 {
            self.done.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use indoc::indoc;

    use super::*;

    #[test]
    fn prose_wraps_and_code_does_not() {
        let markdown = indoc! {"
            ## Title

            One *two* `three` four [five](/x) &#27;[2J

            * six seven eight nine ten

            ```
              a line of code that is too long
            ```
        "};
        let expected = indoc! {r"
            Title

            One two three four
            five \u{1b}[2J

              - six seven eight
                nine ten

                  a line of code that is too long
        "};
        assert_eq!(
            anstream::adapter::strip_str(&render_markdown(markdown, 20)).to_string(),
            expected
        );
    }
}
