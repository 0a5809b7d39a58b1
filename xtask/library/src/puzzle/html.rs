//! Parses a page with scraper, within limits that keep parsing and recursion cheap.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use ego_tree::{NodeRef, iter::Edge};
use scraper::{ElementRef, Html, Node};

/// Real pages are far below both limits: the largest from 2015 to 2022 has 44 KiB.
const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 256;

/// Elements whose end tag is optional or forbidden, and which don't nest in themselves.
const SELF_CLOSING: [&str; 9] = ["br", "hr", "img", "input", "li", "link", "meta", "p", "wbr"];

/// Parses `html`. A page that exceeds the size or depth limit is an error.
pub fn parse_html(html: &str) -> Result<Html> {
    ensure!(html.len() <= MAX_BYTES, "the page is over the limit of {} MiB", MAX_BYTES >> 20);
    check_unclosed_tags(html)?;
    let page = Html::parse_document(html);
    let mut depth = 0;
    for edge in page.root_element().traverse() {
        match edge {
            Edge::Open(node) if node.value().is_element() => depth += 1,
            Edge::Close(node) if node.value().is_element() => depth -= 1,
            _ => {}
        }
        check_depth(depth)?;
    }
    Ok(page)
}

/// Iterates over the elements named `name` inside `element`, in document order.
pub fn find_elements<'a>(
    element: ElementRef<'a>,
    name: &str,
) -> impl Iterator<Item = ElementRef<'a>> {
    element.descendent_elements().filter(move |descendant| descendant.value().name() == name)
}

/// Whether `class` is one of the classes of `element`.
pub fn has_class(element: ElementRef, class: &str) -> bool {
    element.value().classes().any(|candidate| candidate == class)
}

/// Returns the child elements and texts of `element`, without scripts and styles.
pub fn list_visible_children<'a>(element: ElementRef<'a>) -> Vec<NodeRef<'a, Node>> {
    let is_visible = |child: &NodeRef<Node>| match child.value() {
        Node::Element(tag) => !matches!(tag.name(), "script" | "style"),
        node => node.is_text(),
    };
    element.children().filter(is_visible).collect()
}

/// Returns the visible text of `element`, with a newline for each `<br>`.
pub fn extract_text(element: ElementRef) -> String {
    let mut text = String::from(if element.value().name() == "br" { "\n" } else { "" });
    for child in list_visible_children(element) {
        match ElementRef::wrap(child) {
            Some(child) => text += &extract_text(child),
            None => text.extend(child.value().as_text().map(|own| &**own)),
        }
    }
    text
}

/// Like [`extract_text`], with each run of whitespace collapsed to one space.
pub fn extract_normalized_text(element: ElementRef) -> String {
    extract_text(element).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The parser's time is quadratic in the depth, so this estimates the depth before parsing.
fn check_unclosed_tags(html: &str) -> Result<()> {
    let mut open_counts = HashMap::<&str, usize>::new();
    for tag in html.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next();
        if let Some(name) = name.filter(|name| !name.is_empty() && !SELF_CLOSING.contains(name)) {
            let count = open_counts.entry(name).or_default();
            *count = if tag.starts_with('/') { count.saturating_sub(1) } else { *count + 1 };
            check_depth(*count)?;
        }
    }
    Ok(())
}

fn check_depth(depth: usize) -> Result<()> {
    ensure!(depth <= MAX_DEPTH, "the page is over the limit of {MAX_DEPTH} nested elements");
    Ok(())
}
