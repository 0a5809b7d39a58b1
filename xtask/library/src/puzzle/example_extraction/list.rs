//! Examples that are given as a list, with an input and its result in each item.

use super::{
    expected_answer::could_be_result,
    parser::{Paragraph, extract_value, is_number},
};

/// A new input comes within an item's first few words, as in `If your secret key is …`. An input
/// from an earlier list may come anywhere.
const MAX_WORDS_BEFORE_INPUT: usize = 5;

/// An input and its result.
pub struct ExamplePair<'a> {
    pub input: &'a str,
    pub answer: &'a str,
}

/// The pairs of a list. Its results are of one kind, so if any is a number, the others are dropped.
pub fn extract_pairs<'a>(items: &'a [Paragraph], known_inputs: &[&str]) -> Vec<ExamplePair<'a>> {
    let mut pairs: Vec<_> =
        items.iter().filter_map(|item| extract_pair(item, known_inputs)).collect();
    let has_number = |pair: &ExamplePair| is_number(pair.answer);
    if pairs.iter().any(has_number) {
        pairs.retain(has_number);
    }
    pairs
}

/// The answer is the item's emphasized value or, without one, the last code span of its main
/// clause.
fn extract_pair<'a>(item: &'a Paragraph, known_inputs: &[&str]) -> Option<ExamplePair<'a>> {
    let input = item.sentences.first()?.code.first()?;
    let code = item.sentences.iter().flat_map(|sentence| &sentence.code);
    let main_code: Vec<&str> =
        code.filter(|code| !code.is_parenthetical).map(|code| &*code.text).collect();
    let later_code = main_code.get(1..)?;
    let answer = match item.results().collect::<Vec<_>>()[..] {
        [] => {
            extract_value(later_code.last()?).filter(|value| could_be_result(value, &input.text))?
        }
        [result] => {
            // Emphasis inside a longer code span only highlights a position.
            let stands_alone = later_code.iter().any(|code| extract_value(code) == Some(result));
            if !stands_alone && main_code.iter().any(|code| code.contains(result)) {
                return None;
            }
            result
        }
        _ => return None,
    };
    let is_input =
        input.words_before <= MAX_WORDS_BEFORE_INPUT || known_inputs.contains(&&*input.text);
    let is_pair = is_input && input.text != answer;
    is_pair.then_some(ExamplePair { input: &input.text, answer })
}
