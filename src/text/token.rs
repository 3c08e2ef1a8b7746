//! The words and numbers of a text, and the characters between them.

/// A longer word is cut here. No number that the format can hold comes near it.
pub(super) const LONGEST_WORD: usize = 40;

#[derive(Debug, PartialEq)]
pub(crate) enum Token {
    Number(i64),
    /// `3x5`
    Size(i64, i64),
    Word(String),
    LineEnd,
    End,
}

impl Token {
    /// In a list, numpy prints the number 4 as `4.`. Anywhere else that is a label.
    pub(super) fn of(word: &str, is_in_list: bool) -> Self {
        let word: String = word.chars().map(narrowed).collect();
        if let Ok(number) = word.parse() {
            return Self::Number(number);
        }
        if let Some((rows, cols)) = word.split_once(['x', 'X', '×'])
            && let (Ok(rows), Ok(cols)) = (rows.parse(), cols.parse())
        {
            return Self::Size(rows, cols);
        }
        if let Ok(number) = word.parse::<f64>()
            && number.fract() == 0.0
            && number.abs() < 1e15
            && (is_in_list || !word.ends_with('.'))
        {
            return Self::Number(number as i64);
        }
        Self::Word(word)
    }

    pub(super) fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Size(..))
    }

    /// A size, or one with a slip in it, such as `x2` or `3x5q`. `ex1` and `4x4:` are labels.
    pub(super) fn resembles_size(&self) -> bool {
        let Self::Word(word) = self else { return matches!(self, Self::Size(..)) };
        let rest = word.replace(|it: char| it.is_ascii_digit(), "");
        let is_label = word.starts_with(['e', 'E']) || word.ends_with([':', '=', '.']);
        rest.contains('x') && rest.len() <= 2 && rest.len() < word.len() && !is_label
    }

    pub(super) fn opens_rules(&self) -> bool {
        matches!(self, Self::Word(it) if it.trim_start_matches('#').eq_ignore_ascii_case("rules:"))
    }

    /// A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, stand where numbers should.
    pub(super) fn opens_comment(&self) -> bool {
        let Self::Word(word) = self else { return false };
        let errors = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
        let marks = ["#", "//", "/*", "--", "!--", "%"];
        marks.iter().any(|mark| word.starts_with(mark)) && !errors.contains(&word.as_str())
    }
}

/// Korean and Japanese keyboards can type full-width digits.
fn narrowed(character: char) -> char {
    match character {
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        other => other,
    }
}

/// Byte-order marks turn up inside files that were joined, and zero-width spaces in web pages.
#[inline]
pub(super) fn separates(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '，' | '\u{feff}' | '\u{200b}')
}

/// What spreadsheets, programs and mail put around numbers.
#[inline]
pub(super) fn wraps(character: char) -> bool {
    matches!(character, ';' | '|' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
        || matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

#[inline]
pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
