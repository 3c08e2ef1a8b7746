//! Tables of numbers, and how a variable's value or a piece of text becomes one.

use super::terms::Pair;

/// A larger number is no cell, item or direction, and must not overflow.
const LARGEST: i64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Number(i32),
    /// A direction, as a word or an arrow.
    Way(Pair),
}

impl Token {
    pub fn number(number: i64) -> Self {
        Self::Number(number.clamp(-LARGEST, LARGEST) as i32)
    }
}

pub(super) type Row = Vec<Token>;

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    /// The columns that say where a row was found, such as its index in a list.
    pub indices: Vec<usize>,
}

/// A Python value. An object is the list of its attributes.
#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    Number(i64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

/// How a program writes an item into a variable.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Plain,
    /// `A` or `a` is number 1.
    Letters,
    /// Two numbers in one, as in `fish * 10 + direction`.
    Packed(i64),
}

impl Value {
    /// A row for each part that lies `depth` lists deep: the way there, and then all that it holds.
    pub(super) fn table(&self, depth: usize, spelling: Spelling) -> Table {
        let mut table = Table::default();
        self.add_rows(depth, spelling, &mut Row::new(), &mut table);
        table
    }

    fn add_rows(&self, depth: usize, spelling: Spelling, path: &mut Row, table: &mut Table) {
        if depth == 0 {
            if table.rows.is_empty() {
                table.indices = (0..path.len()).collect();
            }
            let mut row = path.clone();
            self.flatten(spelling, &mut row);
            return table.rows.push(row);
        }
        let mut enter = |key: &Value, part: &Value| {
            let before = path.len();
            let is_packed = matches!(spelling, Spelling::Packed(_));
            key.flatten(if is_packed { Spelling::Plain } else { spelling }, path);
            part.add_rows(depth - 1, spelling, path, table);
            path.truncate(before);
        };
        match self {
            Self::Number(_) => {}
            Self::Text(text) => {
                for (index, letter) in (0..).zip(text.chars()) {
                    enter(&Self::Number(index), &Self::Text(letter.into()));
                }
            }
            Self::List(parts) => {
                (0..).zip(parts).for_each(|(index, part)| enter(&Self::Number(index), part));
            }
            Self::Map(entries) => entries.iter().for_each(|(key, part)| enter(key, part)),
        }
    }

    fn flatten(&self, spelling: Spelling, row: &mut Row) {
        match (self, spelling) {
            (Self::Number(both), Spelling::Packed(base)) => {
                row.extend([both.div_euclid(base), both.rem_euclid(base)].map(Token::number));
            }
            (Self::Number(number), _) => row.push(Token::number(*number)),
            (Self::Text(text), Spelling::Letters) => {
                let letters = text.bytes().filter(u8::is_ascii_alphabetic);
                row.extend(
                    letters.map(|it| Token::Number((it.to_ascii_lowercase() - b'a' + 1).into())),
                );
            }
            (Self::Text(text), _) => {
                row.extend(tokens(text, Digits::Together).iter().map(|it| it.1))
            }
            (Self::List(parts), _) => parts.iter().for_each(|part| part.flatten(spelling, row)),
            (Self::Map(entries), _) => {
                entries.iter().for_each(|(_, part)| part.flatten(spelling, row))
            }
        }
    }
}

/// Whether `132` is one number, or a stack of three pieces.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Digits {
    Together,
    Apart,
    ApartButTen,
}

/// The numbers and directions in a text, each with its offset. All else is a label or a separator.
pub(super) fn tokens(text: &str, digits: Digits) -> Vec<(usize, Token)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |fits: fn(char) -> bool| rest.find(|it| !fits(it)).unwrap_or(rest.len());
        let length = match first {
            '0'..='9' if digits == Digits::Together => run(|it| it.is_ascii_digit()),
            '1' if digits == Digits::ApartButTen && rest.starts_with("10") => 2,
            '-' | '=' if rest[1..].starts_with('>') => 2,
            _ if first.is_alphabetic() => run(|it| it.is_alphabetic() || "-_".contains(it)),
            _ => first.len_utf8(),
        };
        let part = &rest[..length];
        if first.is_ascii_digit() {
            // In `1-2` the dash is a separator.
            let before = text[..at].strip_suffix('-');
            let is_negative = before.is_some_and(|it| !it.ends_with(char::is_alphanumeric));
            let number = part.parse().unwrap_or(LARGEST);
            found.push((at, Token::number(if is_negative { -number } else { number })));
        } else if let Some(way) = way_named(part) {
            found.push((at, Token::Way(way)));
        }
        at += length;
    }
    found
}

pub(super) fn way_named(word: &str) -> Option<Pair> {
    Some(match word.to_lowercase().replace(['-', '_'], "").as_str() {
        "↑" | "^" | "u" | "n" | "up" | "north" | "상" | "위" | "북" => (-1, 0),
        "↓" | "v" | "d" | "s" | "dn" | "down" | "south" | "하" | "아래" | "남" => (1, 0),
        "←" | "<" | "l" | "w" | "left" | "west" | "좌" | "왼" | "왼쪽" | "서" => (0, -1),
        "→" | ">" | "r" | "e" | "right" | "east" | "우" | "오" | "오른쪽" | "동" => (0, 1),
        "↖" | "ul" | "lu" | "nw" | "upleft" | "좌상" | "북서" => (-1, -1),
        "↗" | "ur" | "ru" | "ne" | "upright" | "우상" | "북동" => (-1, 1),
        "↙" | "dl" | "ld" | "sw" | "downleft" | "좌하" | "남서" => (1, -1),
        "↘" | "dr" | "rd" | "se" | "downright" | "우하" | "남동" => (1, 1),
        _ => return None,
    })
}
