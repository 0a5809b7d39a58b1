//! Extracts a puzzle's examples and their expected answers. The page marks neither, so this is
//! heuristic: it tracks which example the text refers to, and assigns each emphasized result to it.
//! The last result wins. Early years have no emphasis, and state the result just before the
//! question.
//!
//! A wrong expected answer blocks a correct submission, so a sentence with several results is
//! ignored unless it indicates the total. `docs/performance.md` gives the error rate.

mod expected_answer;
mod list;
mod parser;
mod similarity;
#[cfg(test)]
mod tests;

use aoc_core::Part;

use super::description::Description;
use expected_answer::{
    appears_in_question, could_be_result, find_closing_value, has_example_result, is_statement,
};
use list::ExamplePair;
use parser::{MarkdownBlock, Paragraph, Sentence};
use similarity::{CharacterProfile, shows_steps};

/// Phrases that introduce a new example, and phrases that refer to an earlier one.
const INTRODUCTION_PHRASES: &[&str] =
    &["example", "consider ", "suppose", "given", "the following"];
const NEW_EXAMPLE_PHRASES: &[&str] = &["larger", "another"];
const BACK_REFERENCE_PHRASES: &[&str] = &[
    "above", "again", "after", "become", "same ", "now ", "would", "marked", "output", "result",
    "shown",
];

/// A shorter code span is a value, not an input.
const MIN_INLINE_LENGTH: usize = 3;

/// This bounds the quadratic comparison of candidates. No real page has a tenth as many.
const MAX_SAMPLES: usize = 1_000;

/// A code block or an inline code span that may be an example.
pub struct ExampleCandidate {
    pub text: String,
    /// The part that introduces it.
    part: Part,
    /// Whether it is a plausible input, as opposed to a diagram.
    pub is_example: bool,
    is_inline: bool,
    answers: [Option<String>; 2],
    /// For each part, whether the sentence with its answer is clearly about this example.
    is_unambiguous: [bool; 2],
}

impl ExampleCandidate {
    /// The extracted answer for `part`.
    pub fn answer(&self, part: Part) -> Option<&str> {
        self.answers[part as usize - 1].as_deref()
    }

    fn new(text: String, part: Part) -> Self {
        let (answers, is_unambiguous) = Default::default();
        Self { text, part, is_example: false, is_inline: false, answers, is_unambiguous }
    }

    fn set_answer(&mut self, part: Part, answer: Option<&str>) {
        self.answers[part as usize - 1] = answer.map(str::to_owned);
    }

    /// Whether it is an example that has a block of its own on the page.
    fn is_example_block(&self) -> bool {
        self.is_example && !self.is_inline
    }
}

/// A part's last list or sentence with code, before its question.
enum FinalStatement<'a> {
    List(&'a [Paragraph]),
    Sentence(&'a Sentence),
}

/// Everything on a page that could be an example, in order.
pub struct ExampleCandidates {
    pub all: Vec<ExampleCandidate>,
    input: Option<CharacterProfile>,
    /// The index of the example that the text currently refers to.
    current_example: Option<usize>,
}

impl ExampleCandidates {
    /// Extracts the candidates. The real `input`, if available, is used to recognize examples.
    pub fn extract(description: &Description, input: Option<&str>) -> Self {
        let mut candidates = Self {
            all: Vec::new(),
            input: input.map(CharacterProfile::new),
            current_example: None,
        };
        for (part, markdown) in [Part::One, Part::Two].into_iter().zip(description.list_parts()) {
            candidates.read(part, &parser::parse_blocks(markdown));
        }
        candidates
    }

    /// The indices of the examples that should check `part`: the last block that has an answer for
    /// it, with the earlier ones whose answer is clear. Without those, it is the items of a list, or
    /// else the part's first example.
    pub fn select_examples(&self, part: Part) -> Vec<usize> {
        let indices = |predicate: &dyn Fn(&ExampleCandidate) -> bool| -> Vec<usize> {
            (0..self.all.len()).filter(|&index| predicate(&self.all[index])).collect()
        };
        let mut chosen = indices(&|it| it.is_example_block() && it.answer(part).is_some());
        let last = chosen.last().copied();
        chosen.retain(|&index| {
            Some(index) == last || self.all[index].is_unambiguous[part as usize - 1]
        });
        if chosen.is_empty() {
            chosen = indices(&|it| it.is_example && it.answer(part).is_some());
        }
        if chosen.is_empty() {
            chosen.extend(self.all.iter().position(|it| it.is_example_block() && it.part == part));
        }
        chosen
    }

    fn read(&mut self, part: Part, blocks: &[MarkdownBlock]) {
        let mut introduction = None;
        // The last block that contains code, before the question.
        let mut final_statement = None;
        let question = match blocks.last() {
            Some(MarkdownBlock::Paragraph(paragraph)) if paragraph.has_question() => {
                &paragraph.sentences[..]
            }
            _ => &[],
        };
        for (index, block) in blocks.iter().enumerate() {
            match block {
                _ if self.all.len() >= MAX_SAMPLES => return,
                MarkdownBlock::Block(text) => {
                    self.read_block(part, text, introduction.take());
                    final_statement = None;
                }
                MarkdownBlock::List(items) => {
                    if items.iter().any(|item| item.results().next().is_some()) {
                        self.read_list(part, items);
                    }
                    final_statement = Some(FinalStatement::List(items));
                }
                MarkdownBlock::Paragraph(paragraph) => {
                    let is_question = !question.is_empty() && index + 1 == blocks.len();
                    self.read_paragraph(part, paragraph, is_question, question);
                    introduction = paragraph.sentences.last();
                    for sentence in &paragraph.sentences {
                        if is_statement(sentence, is_question) && !sentence.code.is_empty() {
                            final_statement = Some(FinalStatement::Sentence(sentence));
                        }
                    }
                }
            }
        }
        if let Some(final_statement) = final_statement {
            self.read_final_statement(
                part,
                final_statement,
                blocks.iter().any(MarkdownBlock::has_result),
            );
        }
    }

    /// The early years emphasise no result. There, only what comes just before the question gives one.
    fn read_final_statement(
        &mut self,
        part: Part,
        final_statement: FinalStatement,
        has_emphasis: bool,
    ) {
        match (final_statement, self.current_example) {
            (FinalStatement::List(items), _) => self.read_list(part, items),
            (FinalStatement::Sentence(sentence), Some(current_example)) if !has_emphasis => {
                let candidate = &mut self.all[current_example];
                let value =
                    find_closing_value(sentence).filter(|it| could_be_result(it, &candidate.text));
                candidate.set_answer(part, value);
            }
            (FinalStatement::Sentence(_), _) => {}
        }
    }

    fn read_block(&mut self, part: Part, text: &str, introduction: Option<&Sentence>) {
        let unwrapped = self.input.as_ref().and_then(|input| input.join_wrapped_lines(text));
        let text = unwrapped.as_deref().unwrap_or(text);
        if let Some(existing_index) =
            self.all.iter().position(|each| each.is_example_block() && each.text == text)
        {
            self.current_example = Some(existing_index);
            return;
        }
        let contains_phrase =
            |phrases| introduction.is_some_and(|sentence| sentence.contains_any(phrases));
        let is_introduced =
            contains_phrase(INTRODUCTION_PHRASES) && !contains_phrase(BACK_REFERENCE_PHRASES);
        let current_example =
            self.current_example.map(|index| &self.all[index]).filter(|each| !each.is_inline);
        let is_example = match (&self.input, current_example) {
            (Some(input), _) if !input.is_similar_to(text) => false,
            (Some(_), None) => true,
            (Some(input), Some(earlier)) if input.has_diagram_symbols(text, &earlier.text) => false,
            (_, Some(earlier)) if part == Part::Two && shows_steps(text, &earlier.text) => false,
            // The text may build its example up in stages.
            (Some(_), Some(earlier)) if part == Part::One && text.contains(&earlier.text) => true,
            (Some(input), Some(earlier)) => {
                is_introduced
                    && (contains_phrase(NEW_EXAMPLE_PHRASES)
                        || input.is_at_least_as_similar(text, &earlier.text))
            }
            (None, Some(_)) => is_introduced && contains_phrase(NEW_EXAMPLE_PHRASES),
            (None, None) => contains_phrase(INTRODUCTION_PHRASES),
        };
        if is_example {
            self.current_example = Some(self.all.len());
        } else if part == Part::Two
            && introduction.is_some_and(|it| it.equals_phrase("for example:"))
        {
            // The results that follow are those of a new example, which can't be run.
            self.current_example = None;
        }
        let text = text.to_owned();
        self.all.push(ExampleCandidate { is_example, ..ExampleCandidate::new(text, part) });
    }

    fn read_paragraph(
        &mut self,
        part: Part,
        paragraph: &Paragraph,
        is_question: bool,
        question: &[Sentence],
    ) {
        for sentence in &paragraph.sentences {
            // An inline code span is only listed for the user to select, because paragraphs have
            // many other uses for code.
            if let Some(code) = sentence.code.first()
                && sentence.contains_any(INTRODUCTION_PHRASES)
                && self.input.as_ref().is_some_and(|input| input.is_one_line)
            {
                self.add_inline(part, &code.text);
            }
            self.current_example = self.find_referenced_example(sentence).or(self.current_example);
            if is_statement(sentence, is_question)
                && let Some(current_example) = self.current_example
                && let Some(last) = sentence.results.last()
                && !appears_in_question(last, question)
            {
                let candidate = &mut self.all[current_example];
                candidate.set_answer(part, has_example_result(sentence).then_some(last));
                // Other code may be another input, and part 2 may no longer refer to part 1's
                // example.
                let has_other_code = sentence
                    .code
                    .iter()
                    .any(|it| !it.is_parenthetical && !it.is_number() && it.text != *last);
                let is_in_scope = candidate.part == part || sentence.contains_any(&["example"]);
                candidate.is_unambiguous[part as usize - 1] = is_in_scope && !has_other_code;
            }
        }
    }

    /// Returns the earlier example that `sentence` refers to.
    fn find_referenced_example(&self, sentence: &Sentence) -> Option<usize> {
        let mut examples = (0..self.all.len()).filter(|&index| self.all[index].is_example_block());
        if sentence.contains_any(&["first example", "original example"]) {
            examples.next()
        } else if sentence.contains_any(&["second example"]) {
            examples.nth(1)
        } else if sentence.contains_any(&["the larger example", "the large example"]) {
            examples.max_by_key(|&index| self.all[index].text.len())
        } else {
            None
        }
    }

    /// Only a part's last list of examples counts, since the earlier ones show its steps.
    fn read_list(&mut self, part: Part, items: &[Paragraph]) {
        let mut found = Vec::new();
        let examples = self.all.iter().filter(|it| it.is_example && it.is_inline);
        let known_inputs: Vec<_> = examples.map(|it| it.text.trim_end()).collect();
        for ExamplePair { input, answer } in list::extract_pairs(items, &known_inputs) {
            // An item may explain one piece of the example in a block.
            let is_piece = |block: &ExampleCandidate| {
                block.is_example_block()
                    && block.text.trim_end() != input
                    && block.text.contains(input)
            };
            if self.all.len() < MAX_SAMPLES
                && !self.all.iter().any(is_piece)
                && let Some(index) = self.add_inline(part, input)
            {
                found.push((index, answer));
            }
        }
        if found.is_empty() {
            return;
        }
        for earlier in self.all.iter_mut().filter(|candidate| candidate.is_inline) {
            earlier.set_answer(part, None);
        }
        for (index, answer) in found {
            self.all[index].is_example |= self.input.is_some();
            self.all[index].set_answer(part, Some(answer));
        }
    }

    /// Returns the candidate's index, unless `code` can't be an input.
    fn add_inline(&mut self, part: Part, code: &str) -> Option<usize> {
        let text = format!("{code}\n");
        if code.len() < MIN_INLINE_LENGTH
            || self.input.as_ref().is_some_and(|input| !input.is_similar_to(&text))
        {
            return None;
        }
        if let Some(existing_index) = self.all.iter().position(|it| it.text.trim_end() == code) {
            return Some(existing_index);
        }
        self.all.push(ExampleCandidate { is_inline: true, ..ExampleCandidate::new(text, part) });
        Some(self.all.len() - 1)
    }
}
