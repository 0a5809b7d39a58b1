//! The user's corrections to an example: a new expected answer, or disabling it for a part. Nothing
//! is deleted, so each edit can be undone in the file.

use std::ops::Range;

use anyhow::{Context, Result};
use aoc_core::Part;

use super::{PuzzleFile, find_answer_call, has_text, parse_example_text};
use crate::workspace::rust_list::Item;

/// Identifies one of a part's examples, with its contents at build time.
#[derive(Clone, Debug, PartialEq)]
pub struct ExampleRef {
    pub part: Part,
    /// The 1-based example number.
    pub number: usize,
    pub text: String,
    pub expected: Option<String>,
}

/// An edit of the examples, whether they are extracted or written by the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Correction {
    /// Sets the expected answer. The previous one is commented out.
    Expect(ExampleRef, String),
    /// Comments out the expected answers of these examples.
    CommentOutAnswers(Vec<ExampleRef>),
    /// Adds a call of `only`, since the example still checks the other part.
    RestrictToOtherPart(ExampleRef),
    /// Comments out the whole example.
    CommentOut(ExampleRef),
}

impl PuzzleFile {
    /// Applies `correction` completely, or returns an error that names the line to edit.
    pub fn apply_correction(mut self, correction: &Correction) -> Result<Self> {
        match correction {
            Correction::Expect(example, answer) => {
                self.set_expected(example, answer)
                    .with_context(|| self.format_manual_edit_error(example))?;
            }
            Correction::CommentOutAnswers(examples) => {
                let original = self.clone();
                for example in examples {
                    self.comment_out_answer(example)
                        .with_context(|| original.format_manual_edit_error(example))?;
                }
            }
            Correction::RestrictToOtherPart(example) => {
                let item = self
                    .find_item(example)
                    .with_context(|| self.format_manual_edit_error(example))?;
                let only = format!("\n    .only(Part::{:?})", example.part.other());
                self.0.insert_str(item.range.end, &only);
            }
            Correction::CommentOut(example) => {
                let item = self
                    .find_item(example)
                    .with_context(|| self.format_manual_edit_error(example))?;
                self.comment_out(item.range.start..item.comma.unwrap_or(item.range.end))
                    .with_context(|| self.format_manual_edit_error(example))?;
            }
        }
        Ok(self)
    }

    /// Also removes the marker, so that the example counts as the user's.
    fn set_expected(&mut self, example: &ExampleRef, answer: &str) -> Option<()> {
        self.remove_marker(&self.find_item(example)?);
        let item = self.find_item(example)?;
        let code = format!("\n    .part{}({answer:?})", example.part);
        match find_answer_call(&item, example.part) {
            Some(old) => {
                self.0.insert_str(old.range.end, &code);
                self.comment_out(old.range)?;
            }
            None => self.0.insert_str(item.range.end, &code),
        }
        Some(())
    }

    fn comment_out_answer(&mut self, example: &ExampleRef) -> Option<()> {
        let item = self.find_item(example)?;
        self.comment_out(find_answer_call(&item, example.part)?.range)
    }

    /// The surrounding code doesn't move, so deleting the comment delimiters restores it.
    fn comment_out(&mut self, range: Range<usize>) -> Option<()> {
        let code = &self.0[range.clone()];
        // A block comment would nest or end at these delimiters, even inside a string literal.
        let comment = if code.contains("/*") || code.contains("*/") {
            format!("// {}\n    ", code.replace('\n', "\n// "))
        } else {
            format!("/* {code} */")
        };
        self.0.replace_range(range, &comment);
        // rustfmt mishandles a comment beside a comma, and may leave a list that doesn't compile.
        self.0 = self.parse_list().ok()?.with_rustfmt_skip();
        Some(())
    }

    /// Returns the item at the example's index, unless its literal has a different text.
    fn find_item(&self, example: &ExampleRef) -> Option<Item> {
        let item = self.parse_list().ok()?.items.into_iter().nth(example.number - 1)?;
        let is_another = parse_example_text(&item).is_some() && !has_text(&item, &example.text);
        if is_another { None } else { Some(item) }
    }

    /// Examples may share an answer, so this names each line that has it.
    fn format_manual_edit_error(&self, example: &ExampleRef) -> String {
        let answer = example.expected.as_ref().map(|answer| format!("{answer:?}"));
        let lines = answer.and_then(|answer| self.find_lines_containing(&answer));
        let lines = lines.or(self.find_lines_containing("EXAMPLES")).unwrap_or("1".to_owned());
        format!(
            "example {} is not a literal in the list, so nothing has changed; edit line {lines} \
             yourself",
            example.number
        )
    }

    /// Such as `3 or 7`.
    fn find_lines_containing(&self, code: &str) -> Option<String> {
        let mut numbers = Vec::new();
        for (number, line) in (1..).zip(self.0.lines()) {
            let is_comment = ["//", "/*"].iter().any(|mark| line.trim_start().starts_with(mark));
            if line.contains(code) && !is_comment {
                numbers.push(number.to_string());
            }
        }
        if numbers.is_empty() { None } else { Some(numbers.join(" or ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tests::create_extracted_file, *};

    fn example(part: Part, number: usize, text: &str) -> ExampleRef {
        ExampleRef { part, number, text: text.to_owned(), expected: Some("3".to_owned()) }
    }

    fn list(items: &str) -> PuzzleFile {
        PuzzleFile::new(&format!(
            "const N: &str = \"3\"; #[rustfmt::skip]\nconst EXAMPLES: &[Example] = &[{items}];"
        ))
    }

    fn strip_comment_delimiters(file: &PuzzleFile) -> String {
        file.0.replace("/* ", "").replace(" */", "")
    }

    #[test]
    fn removing_comment_delimiters_restores_example_in_any_layout() {
        let first = || example(Part::One, 1, "x");
        for (written, without_answer, without_example) in [
            ("A\n.part1(N)\n.part2(N),", "A.part2(N)", ""),
            ("A // why\n    .part1(N),\n", "A", ""),
            ("A.part1(N)", "A", ""),
            ("A.part1(N), B", "A B", "B"),
            ("A\n    .part1(\"#\n#\"),\nB,", "A B", "B"),
        ] {
            for (correction, left) in [
                (Correction::CommentOutAnswers(vec![first()]), without_answer),
                (Correction::CommentOut(first()), without_example),
            ] {
                let file = list(written).apply_correction(&correction).unwrap();
                let items: Vec<_> =
                    file.parse_list().unwrap().items.iter().map(Item::format_code).collect();
                assert_eq!(items.join(" "), left);
                assert_eq!(strip_comment_delimiters(&file), list(written).0);
            }
        }
    }

    #[test]
    fn rustfmt_skip_is_added_once() {
        const SKIP: &str = "#[rustfmt::skip]\n";
        let first = || example(Part::One, 1, "x");
        for (above, visibility, added) in [
            ("", "", SKIP),
            ("\u{feff}", "pub ", SKIP),
            ("/// Mine, é.\n#[allow(unused)]\n", "pub(crate) ", SKIP),
            ("// #[rustfmt::skip]\n", "pub ", SKIP),
            ("#[rustfmt::skip]\nconst N: &str = \"3\";\n", "pub ", SKIP),
            ("#[rustfmt::skip]\nfn f() {}\n", "", SKIP),
            ("#[rustfmt::skip]\n", "pub ", ""),
            ("#[rustfmt :: skip]\n/// Mine.\n", "pub(crate) ", ""),
        ] {
            let constant = format!("{visibility}const EXAMPLES: &[Example] = &[");
            let file = PuzzleFile::new(&format!("{above}{constant}A.part1(N), B];"));
            for correction in [
                Correction::Expect(first(), "7".to_owned()),
                Correction::CommentOutAnswers(vec![first()]),
                Correction::CommentOut(first()),
            ] {
                let once = file.clone().apply_correction(&correction).unwrap();
                let twice =
                    once.clone().apply_correction(&Correction::CommentOut(first())).unwrap();
                for PuzzleFile(source) in [once, twice] {
                    assert!(source.starts_with(&format!("{above}{added}{constant}")), "{source}");
                }
            }
        }
    }

    #[test]
    fn code_with_block_comment_delimiters_uses_line_comments() {
        for text in ["1*/\n2", "1/*\n2"] {
            let written = format!("Example::new(\"{text}\"), B");
            let correction = Correction::CommentOut(example(Part::One, 1, text));
            let file = list(&written).apply_correction(&correction).unwrap();
            assert_eq!(file.parse_list().unwrap().items[0].format_code(), "B");
            assert_eq!(file.0.replace("// ", ""), list(&written.replace(", ", ",\n     ")).0);
        }
    }

    #[test]
    fn example_restricted_to_other_part_keeps_answers() {
        let correction = Correction::RestrictToOtherPart(example(Part::Two, 2, "x"));
        let file = list("A, B.part1(N).part2(N),").apply_correction(&correction).unwrap();
        assert_eq!(file.0, list("A, B.part1(N).part2(N)\n    .only(Part::One),").0);
    }

    #[test]
    fn commented_out_answer_is_not_inserted_again() {
        let (guess, candidates) = create_extracted_file();
        let correction = Correction::CommentOutAnswers(vec![example(Part::One, 1, "1 // 2\n")]);
        let in_place = guess.clone().apply_correction(&correction).unwrap();
        assert!(in_place.0.ends_with("\"})\n    /* .part1(\"3\") */,\n];\n"), "{}", in_place.0);
        let on_its_own_line = guess.0.replace("\n    .part1(\"3\"),", ",\n    // .part1(\"3\")");
        for file in [in_place, PuzzleFile::new(&on_its_own_line)] {
            assert_eq!(
                file.clone().with_candidate(&candidates.all[0], &[Part::One]).unwrap().0,
                file.0
            );
        }
        assert!(!guess.has_commented_out_answer(&candidates.all[0], Part::One));
    }

    #[test]
    fn expected_answer_is_escaped_and_previous_is_commented_out() {
        let expect = |part, answer: &str| {
            Correction::Expect(example(part, 1, "1 // 2\n"), answer.to_owned())
        };
        let (mut file, _) = create_extracted_file();
        for (part, answer) in [(Part::One, "7"), (Part::One, "8"), (Part::Two, "\")")] {
            file = file.apply_correction(&expect(part, answer)).unwrap();
        }
        let calls =
            [r#"/* .part1("3") */"#, r#"/* .part1("7") */"#, r#".part1("8")"#, r#".part2("\")"),"#];
        assert!(file.0.contains(&calls.join("\n    ")), "{}", file.0);
        assert!(!file.0.contains("A guess"), "{}", file.0);
        let named = list("FIRST").apply_correction(&expect(Part::One, "7")).unwrap();
        assert_eq!(named.0, list("FIRST\n    .part1(\"7\")").0);
    }

    #[test]
    fn example_is_found_in_any_literal_syntax() {
        let example_ref = example(Part::One, 1, "it's\t1\u{301}\n");
        for string in [
            "\"it's\t1\u{301}\"",
            r#""it\'s\t\x31\u{301}\r\n""#,
            "indoc! {\"\n    it's\t1\u{301}\n\"}",
            "r#\"it's\t1\u{301}\"#,",
        ] {
            let file = list(&format!("Example::new({string}).part1(N)"));
            for correction in [
                Correction::Expect(example_ref.clone(), "7".to_owned()),
                Correction::CommentOutAnswers(vec![example_ref.clone()]),
            ] {
                let corrected = file.clone().apply_correction(&correction).unwrap();
                assert!(corrected.0.contains("/* .part1(N) */"), "{}", corrected.0);
            }
        }
    }

    #[test]
    fn example_defined_elsewhere_needs_manual_edit() {
        let both = Correction::CommentOutAnswers(vec![
            example(Part::One, 1, "x"),
            example(Part::One, 2, "y"),
        ]);
        for items in ["A.part1(N), B", "A.part1(N)", "A.part1(N), Example::new(\"z\").part1(N)"] {
            let error = list(items).apply_correction(&both).err().unwrap().to_string();
            assert!(error.starts_with("example 2 ") && error.contains("edit line 1 "), "{error}");
        }
    }

    #[test]
    fn error_lists_each_line_with_answer() {
        for comment in [r#"// .part2("3")"#, r#"/* .part2("3") */"#] {
            let file = list(&format!("A.part1(N),\n{comment}\nB, C.part1(\"3\")"));
            let second = Correction::CommentOutAnswers(vec![example(Part::One, 2, "y")]);
            let error = file.apply_correction(&second).err().unwrap().to_string();
            assert!(error.ends_with("edit line 1 or 4 yourself"), "{error}");
        }
    }
}
