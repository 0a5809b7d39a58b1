//! Writes a puzzle's article as Markdown.
//!
//! The site nests emphasis, links and line breaks inside code, which Markdown can't express. So a
//! line is first flattened into [`StyledText`]s, and written with code innermost: `<code>3 * 4 =
//! <em>12</em></code>` becomes two code spans, the second emphasized.

use aoc_core::text::escape_markdown;
use ego_tree::NodeRef;
use scraper::{ElementRef, Node};
use url::Url;

use super::html::{extract_text, list_visible_children};

const BLOCK_ELEMENTS: [&str; 10] =
    ["article", "div", "form", "h2", "h3", "li", "ol", "p", "pre", "ul"];

/// The element's blocks, with blank lines between them. Links are made absolute against `page`.
pub fn format_blocks(element: ElementRef, page: &Url) -> String {
    let mut output = Vec::new();
    let is_inline = |node: &NodeRef<Node>| as_block(*node).is_none();
    for nodes in list_visible_children(element).chunk_by(|a, b| is_inline(a) && is_inline(b)) {
        output.push(match as_block(nodes[0]) {
            Some(block) => match block.value().name() {
                "h2" => format!("## {}", format_inline(&list_visible_children(block), page)),
                "h3" => format!("### {}", format_inline(&list_visible_children(block), page)),
                "pre" => format_code_block(&extract_text(block)),
                "ul" | "ol" => format_list(block, page),
                _ => format_blocks(block, page),
            },
            None => escape_block_syntax(format_inline(nodes, page)),
        });
    }
    output.retain(|block| !block.is_empty());
    output.join("\n\n")
}

fn as_block(node: NodeRef<Node>) -> Option<ElementRef> {
    ElementRef::wrap(node).filter(|element| BLOCK_ELEMENTS.contains(&element.value().name()))
}

fn format_code_block(text: &str) -> String {
    let fence = "`".repeat(3.max(find_longest_backtick_run(text) + 1));
    format!("{fence}\n{}\n{fence}", text.strip_suffix('\n').unwrap_or(text))
}

fn format_list(list: ElementRef, page: &Url) -> String {
    let mut lines = Vec::new();
    for item in list.child_elements() {
        let mut start = if list.value().name() == "ol" { "1.  " } else { "*   " };
        for line in format_blocks(item, page).split('\n') {
            lines.push(if line.is_empty() { String::new() } else { format!("{start}{line}") });
            start = "    ";
        }
    }
    lines.join("\n")
}

/// Escapes what would make a line start a heading or a list.
fn escape_block_syntax(text: String) -> String {
    let escape = |line: &str| {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &line[..line.len() - rest.len()];
        let starts_block = match digits {
            "" => rest.starts_with(['#', '-', '+', '=', '~']),
            _ => rest.starts_with(". ") || rest.starts_with(") "),
        };
        if starts_block { format!("{digits}\\{rest}") } else { line.to_owned() }
    };
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}

/// Text in one style.
#[derive(Clone, Default)]
struct StyledText {
    text: String,
    link: Option<Url>,
    is_emphasized: bool,
    code: bool,
    is_line_break: bool,
}

fn format_inline(nodes: &[NodeRef<Node>], page: &Url) -> String {
    let mut spans = Vec::new();
    flatten(nodes, &StyledText::default(), page, &mut spans);
    let mut lines = Vec::new();
    for line in spans.split(|span| span.is_line_break) {
        let links = line.chunk_by(|a, b| a.link == b.link).map(|spans| match &spans[0].link {
            Some(url) => {
                let url = url.as_str().replace('(', "%28").replace(')', "%29");
                format!("[{}]({url})", format_emphasis(spans))
            }
            None => format_emphasis(spans),
        });
        lines.push(links.collect::<String>().trim().to_owned());
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\\\n")
}

fn flatten(nodes: &[NodeRef<Node>], style: &StyledText, page: &Url, spans: &mut Vec<StyledText>) {
    for node in nodes {
        let mut style = style.clone();
        if let Some(text) = node.value().as_text() {
            spans.push(StyledText { text: text.replace('\n', " "), ..style });
        } else if let Some(element) = ElementRef::wrap(*node) {
            match element.value().name() {
                "br" => spans.push(StyledText { is_line_break: true, ..StyledText::default() }),
                "em" | "b" | "i" | "strong" => style.is_emphasized = true,
                "code" => style.code = true,
                "a" => style.link = element.attr("href").and_then(|href| page.join(href).ok()),
                _ => {}
            }
            flatten(&list_visible_children(element), &style, page, spans);
        }
    }
}

fn format_emphasis(spans: &[StyledText]) -> String {
    let pieces = spans.chunk_by(|a, b| a.is_emphasized == b.is_emphasized);
    let mut pieces = pieces.map(|spans| (spans[0].is_emphasized, format_code(spans))).peekable();
    let mut output = String::new();
    while let Some((is_emphasized, text)) = pieces.next() {
        let core = text.trim();
        if !is_emphasized || core.is_empty() {
            output += &text;
            continue;
        }
        let (before, after) = text.split_once(core).unwrap_or_default();
        output += before;
        let following =
            after.chars().chain(pieces.peek().into_iter().flat_map(|next| next.1.chars())).next();
        // An asterisk between a letter and punctuation would be parsed as literal text.
        let is_valid_delimiter = |outside: Option<char>, inside: Option<char>| {
            inside.is_some_and(char::is_alphanumeric) || !outside.is_some_and(char::is_alphanumeric)
        };
        let stars = is_valid_delimiter(output.chars().next_back(), core.chars().next())
            && is_valid_delimiter(following, core.chars().next_back());
        output +=
            &if stars { format!("*{core}*{after}") } else { format!("<em>{core}</em>{after}") };
    }
    output
}

fn format_code(spans: &[StyledText]) -> String {
    let mut output = String::new();
    for spans in spans.chunk_by(|a, b| a.code == b.code) {
        let text: String = spans.iter().map(|span| &*span.text).collect();
        if spans[0].code {
            let fence = "`".repeat(find_longest_backtick_run(&text) + 1);
            // A Markdown parser strips one space from each end of a code span that has one at both.
            let spaced = text.starts_with(' ') && text.ends_with(' ') && !text.trim().is_empty();
            let pad = if spaced || fence.len() > 1 { " " } else { "" };
            output += &format!("{fence}{pad}{text}{pad}{fence}");
        } else {
            for c in escape_markdown(&text).chars() {
                if c != ' ' || !output.ends_with(' ') {
                    output.push(c);
                }
            }
        }
    }
    output
}

fn find_longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::html::{find_elements, parse_html};

    #[test]
    fn markup_inside_code_is_preserved() {
        let page = "https://example.com/2018/day/24".parse().unwrap();
        for (html, expected) in [
            ("<a href=11>a</a>", "[a](https://example.com/2018/day/11)"),
            ("<a href='/2016/day/2'>a</a>", "[a](https://example.com/2016/day/2)"),
            ("<code>R7<br>U6</code> is 1", "`R7`\\\n`U6` is 1"),
            ("<code><a href=/x>cat</a>s</code>", "[`cat`](https://example.com/x)`s`"),
            ("<code>3 * 4 = <em>12</em></code>.", "`3 * 4 = `*`12`*."),
            ("the <code><em>20</em></code>th", "the <em>`20`</em>th"),
            ("<em>a <em>b</em> </em>c*", "*a b* c\\*"),
            ("<code>a`b</code>", "`` a`b ``"),
            ("<p>1. no<p># list", "1\\. no\n\n\\# list"),
            (
                "<ul><li>a<pre>b  \n\n c\n</pre><li>d</ul>",
                "*   a\n\n    ```\n    b  \n\n     c\n    ```\n*   d",
            ),
        ] {
            let document = parse_html(html).unwrap();
            let body = find_elements(document.root_element(), "body").next().unwrap();
            assert_eq!(format_blocks(body, &page), expected);
        }
    }
}
