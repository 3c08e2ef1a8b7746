//! Comments, one of which can hold the text's rules: `# rules: goal=5 bottom_only=True`.

use super::hints::{begin_with_board, numbers_in};
use super::reader::Format;
use super::refusal::with_advice;
use super::scanner::Scanner;
use super::skipped::{CODES_IN_BOARD, TOKENS_KEPT, is_code};
use super::token::Token;
use crate::{Error, Result};

/// Passes a comment, and returns the rules that it gives.
pub(super) fn read<B, R: Default>(
    scanner: &mut Scanner,
    format: &Format<B, R>,
) -> Result<Option<R>> {
    let mut tokens = Vec::new();
    while let Some(token) = scanner.next_in_line()? {
        if tokens.len() < TOKENS_KEPT {
            tokens.push(token);
        }
    }
    if could_be_label(&tokens, format) {
        let problem = "# and a number could begin a comment, or be a label; a board needs none";
        return Err(with_advice(scanner.line, problem));
    }
    rules_in(&tokens, format).map_err(|problem| scanner.error(problem))
}

/// Some judges number their cases as `#2`, and a board can follow that on its line.
fn could_be_label<B, R>(comment: &[Token], format: &Format<B, R>) -> bool {
    let [Token::Word(mark), rest @ ..] = comment else { return false };
    let mut numbers: Vec<i64> = numbers_in(mark).take(1).collect();
    if numbers.is_empty() {
        return false;
    }
    numbers.extend(rest.iter().filter_map(Token::number));
    let is_long = numbers.iter().filter(|&&it| is_code(it)).count() >= CODES_IN_BOARD;
    matches!(rest, [Token::Size(..), Token::Number(_), ..])
        || (is_long && !begin_with_board(numbers.iter(), format))
}

/// A comment such as `# rules: see the book` sets none.
fn rules_in<B, R: Default>(comment: &[Token], format: &Format<B, R>) -> Result<Option<R>> {
    let Some(start) = comment.iter().take(2).position(Token::opens_rules) else { return Ok(None) };
    let mut settings: Vec<(&str, Vec<i64>)> = Vec::new();
    let mut has_setting = false;
    for token in &comment[start + 1..] {
        let value = match token {
            Token::Number(number) => *number,
            Token::Word(word) if word.eq_ignore_ascii_case("true") => 1,
            Token::Word(word) if word.eq_ignore_ascii_case("false") => 0,
            Token::Word(word) => {
                let name = word.trim_end_matches(['=', ':']);
                has_setting |= word.ends_with('=') || format.rule_names.contains(&name);
                if !name.is_empty() {
                    settings.push((name, Vec::new()));
                }
                continue;
            }
            _ => -1,
        };
        if let Some((_, values)) = settings.last_mut() {
            values.push(value);
        }
    }
    if !has_setting {
        return Ok(None);
    }
    let mut rules = R::default();
    for (at, (name, values)) in settings.iter().enumerate() {
        if !format.rule_names.contains(name) {
            let known = format.rule_names.join(" and ");
            return Err(Error::Board(format!("{name:?} is not a rule; this game has {known}")));
        }
        if settings[..at].iter().any(|(earlier, _)| earlier == name) {
            return Err(Error::Board(format!("the rule {name} is given twice")));
        }
        rules = (format.with_rule)(rules, name, values)?;
    }
    Ok(Some(rules))
}
