//! Selects the expected answer among the values in a sentence.

use super::parser::{Sentence, extract_value, is_number};

/// Phrases that indicate that a sentence's last result is computed from the others.
const CONCLUSION_PHRASES: &[&str] =
    &["add", "sum", "total", "multipl", "produc", " so ", "therefore"];

/// The maximum number of words after a result that is not emphasized.
const MAX_WORDS_AFTER_RESULT: usize = 3;

/// Whether the sentence can give a result. Those around the final question are about the real input,
/// or they only show what an answer looks like.
pub fn is_statement(sentence: &Sentence, is_in_question: bool) -> bool {
    let is_about_the_example =
        sentence.contains_any(&["example"]) && !sentence.contains_any(&["for example"]);
    !sentence.contains_any(&["?"]) && (!is_in_question || is_about_the_example)
}

/// Whether the final `question` has this value too. It is then a constant of the puzzle, and no result.
pub fn appears_in_question(value: &str, question: &[Sentence]) -> bool {
    question.iter().any(|it| !it.contains_any(&["example"]) && it.has_value(value))
}

/// The value of the code that the sentence ends with, as in `so the answer is 605 in this example`.
pub fn find_closing_value(sentence: &Sentence) -> Option<&str> {
    let (last, others) = sentence.code.split_last()?;
    let has_competing_number = others.iter().any(|code| code.is_number() && !code.is_parenthetical);
    if has_competing_number && !sentence.contains_any(CONCLUSION_PHRASES) {
        return None;
    }
    let is_at_end = sentence.word_count - last.words_before <= MAX_WORDS_AFTER_RESULT;
    if is_at_end && !last.is_parenthetical { extract_value(&last.text) } else { None }
}

/// Whether an unemphasized `value` is a plausible result for `input`. A letter, or a word from the
/// input, is only a name.
pub fn could_be_result(value: &str, input: &str) -> bool {
    let is_new_word =
        value.len() > 1 && value.chars().all(char::is_alphanumeric) && !input.contains(value);
    is_new_word || is_number(value)
}

/// Whether the last result that the sentence emphasizes is the example's.
pub fn has_example_result(sentence: &Sentence) -> bool {
    let has_one = sentence.results.windows(2).all(|pair| pair[0] == pair[1]);
    (has_one || sentence.contains_any(CONCLUSION_PHRASES))
        && !sentence.contains_any(&["your puzzle input"])
}
