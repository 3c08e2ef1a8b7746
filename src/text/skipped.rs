//! The lines between boards: whether they could hold a board, and what to say if they do.

use super::hints::numbers_in;
use super::reader::not_a_number;
use super::scanner::Token;
use crate::{Error, Result};

/// So many numbers together could be a board, whatever they are. Fewer must have a board's form.
pub(super) const BOARDS_WORTH: usize = 24;
const MAX_WARNINGS: usize = 20;
/// Stands for a size among the numbers.
const SIZE: i64 = i64::MIN;

/// Why some numbers are not a board.
#[derive(Clone)]
pub(super) struct Fault {
    pub line: u64,
    pub problem: String,
    /// Of two tries, the one that read more is likelier to have met the real fault.
    pub numbers_read: usize,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::at(fault.line, fault.problem)
    }
}

/// A skipped line, or several that no prose parts.
#[derive(Default)]
struct Passage {
    first: u64,
    last: u64,
    lines: u64,
    words: usize,
    numbers: usize,
    /// Those within words too, as in `4.0` or `1-2-3`.
    all_numbers: usize,
    begins_like_board: bool,
    first_word: Option<String>,
    is_comment: bool,
    has_board_form: bool,
    fault: Option<Fault>,
}

impl Passage {
    fn note(&mut self, fault: Fault) {
        if self.fault.as_ref().is_none_or(|known| known.numbers_read < fault.numbers_read) {
            self.fault = Some(fault);
        }
    }

    /// Whether it is a line of a board with one number mistyped.
    fn has_slip(&self) -> bool {
        self.begins_like_board && self.words == 1 && self.numbers >= 2
    }

    fn warning(&self) -> String {
        let Self { first, last, .. } = self;
        let place = if first == last { "here".into() } else { format!("up to line {last}") };
        let cause = match &self.fault {
            _ if self.is_comment => "they are in a comment".into(),
            Some(fault) => format!("on line {}, {}", fault.line, fault.problem),
            None => "a board is rows of whole numbers, with no words among them".into(),
        };
        format!("the numbers {place} could be a board, but were skipped: {cause}")
    }
}

pub(super) struct Skipped {
    lacks_first_token: fn(&[i64]) -> bool,
    /// Whether rows in brackets or quotes failed as a board. Until a blank line or a word, more
    /// such rows could make a false board out of two halves.
    pub is_in_broken_board: bool,
    line: Passage,
    /// The last line that was skipped, if no board has come since.
    previous: Option<Passage>,
    passage: Passage,
    /// The last numbers of the passage, while they are too few to be a board's worth.
    recent: Vec<i64>,
    suspects: Vec<Passage>,
    suspects_seen: usize,
    /// For a text that has no board.
    first_fault: Option<Fault>,
    names_file: bool,
}

impl Skipped {
    pub fn new(lacks_first_token: fn(&[i64]) -> bool) -> Self {
        Self {
            lacks_first_token,
            is_in_broken_board: false,
            line: Passage::default(),
            previous: None,
            passage: Passage::default(),
            recent: Vec::new(),
            suspects: Vec::new(),
            suspects_seen: 0,
            first_fault: None,
            names_file: false,
        }
    }

    pub fn pass(&mut self, token: &Token, number: u64, in_comment: bool) {
        if let Token::Word(word) = token
            && let rest = Token::of(word.trim_start_matches(['#', '/']))
            && (in_comment && rest.is_numeric())
        {
            return self.pass(&rest, number, in_comment);
        }
        let line = &mut self.line;
        if line.lines == 0 {
            (line.first, line.last, line.lines, line.is_comment) = (number, number, 1, in_comment);
            line.begins_like_board =
                !in_comment && !matches!(token, Token::Word(word) if is_label(word));
        }
        let value = match token {
            Token::Word(word) => {
                line.first_word.get_or_insert_with(|| word.clone());
                if line.begins_like_board && line.words == 0 {
                    line.note(Fault { line: number, problem: not_a_number(word), numbers_read: 0 });
                }
                line.words +=
                    usize::from(line.begins_like_board || word.contains(char::is_alphanumeric));
                line.all_numbers += numbers_in(word).count();
                self.names_file |= number == 1 && is_file_name(word);
                self.is_in_broken_board = false;
                return;
            }
            Token::Number(value) => *value,
            _ => SIZE,
        };
        (line.numbers, line.all_numbers) = (line.numbers + 1, line.all_numbers + 1);
        if self.recent.len() < BOARDS_WORTH {
            self.recent.push(value);
        }
    }

    pub fn has_row_above(&self, line: u64) -> bool {
        self.previous.as_ref().is_some_and(|above| above.last + 1 == line && above.numbers > 1)
    }

    /// Why the numbers that were just passed are not a board.
    pub fn note(&mut self, fault: Fault) {
        // A try that starts after a slip is out of step.
        if !self.line.has_slip() || self.line.fault.is_none() {
            self.line.note(fault);
        }
    }

    /// The line could also be the start of a board.
    pub fn note_doubtful_title(&mut self, line: u64) {
        let problem = "they were taken for a title, as the lines below are whole boards".into();
        self.line.note(Fault { line, problem, numbers_read: usize::MAX });
        self.line.has_board_form = true;
    }

    pub fn end_line(&mut self, boards: u64) {
        if self.line.lines == 0 {
            self.is_in_broken_board = false;
            return;
        }
        let line = std::mem::take(&mut self.line);
        if boards == 0 && self.first_fault.is_none() {
            self.first_fault.clone_from(&line.fault);
        }
        let is_answer = line.begins_like_board && (line.words, line.numbers) == (0, 1);
        if line.words > 1 || is_answer {
            self.recent.clear();
        }
        let is_prose =
            line.words > (4 * line.all_numbers).max(2) && line.all_numbers < BOARDS_WORTH;
        if is_prose && !line.has_board_form {
            self.end_passage(boards);
        } else if line.all_numbers > 0 {
            let has_board_form =
                line.has_board_form || line.has_slip() || self.ends_with_small_board();
            let passage = &mut self.passage;
            if passage.lines == 0 {
                (passage.first, passage.is_comment) = (line.first, line.is_comment);
            }
            (passage.last, passage.lines) = (line.last, passage.lines + 1);
            passage.all_numbers += line.all_numbers;
            passage.is_comment &= line.is_comment || line.all_numbers == 1;
            passage.has_board_form |= has_board_form;
            line.fault.iter().for_each(|fault| passage.note(fault.clone()));
        }
        self.previous = Some(line);
    }

    fn ends_with_small_board(&self) -> bool {
        (0..self.recent.len().saturating_sub(2)).any(|start| {
            self.recent[start] == SIZE || (self.lacks_first_token)(&self.recent[start..])
        })
    }

    fn end_passage(&mut self, boards: u64) {
        let passage = std::mem::take(&mut self.passage);
        self.recent.clear();
        let is_list_of_answers =
            passage.lines == boards && passage.all_numbers as u64 <= 2 * boards;
        if passage.has_board_form || (passage.all_numbers >= BOARDS_WORTH && !is_list_of_answers) {
            self.suspects_seen += 1;
            if self.suspects_seen <= MAX_WARNINGS {
                self.suspects.push(passage);
            }
        }
    }

    /// Gives the warnings about what came before a board.
    #[inline]
    pub fn end_at_board(&mut self, boards: u64, warn: fn(&str) -> Result<()>) -> Result<()> {
        if self.line.lines == 0 && self.previous.is_none() {
            return Ok(());
        }
        self.end_line(boards);
        self.end_passage(boards);
        (self.previous, self.is_in_broken_board) = (None, false);
        let mut suspects = self.suspects.drain(..);
        suspects.try_for_each(|it| warn(&Error::at(it.first, it.warning()).to_string()))
    }

    pub fn end_text(&mut self, boards: u64, warn: fn(&str) -> Result<()>) -> Result<()> {
        if boards == 0 {
            return Err(self.no_board());
        }
        self.end_at_board(boards, warn)?;
        match self.suspects_seen.saturating_sub(MAX_WARNINGS) {
            0 => Ok(()),
            more => {
                warn(&format!("numbers that could be a board were skipped in {more} more places"))
            }
        }
    }

    fn no_board(&mut self) -> Error {
        self.end_line(0);
        self.end_passage(0);
        let is_one_line = self.previous.as_ref().is_some_and(|line| line.last == 1);
        let (line, cause) = match (self.suspects.first(), &self.first_fault) {
            (None, _) if self.names_file && is_one_line => {
                (1, "this looks like a file's name; give the text that is in the file".into())
            }
            (Some(Passage { is_comment: false, fault: Some(fault), .. }), _)
            | (None, Some(fault)) => (fault.line, fault.problem.clone()),
            (Some(suspect), _) => (suspect.first, suspect.warning()),
            (None, None) => (1, "one begins with a line of numbers".into()),
        };
        Error::at(line, format!("no board found: {cause}"))
    }

    /// The error for bare numbers, from `line` on, that are no board. They may be the rest of one
    /// whose first line was skipped.
    pub fn blame(&mut self, fault: Fault, line: u64) -> Error {
        let is_part_of_board = |it: &Passage| it.words > 0 && it.numbers > 0 || it.numbers > 1;
        let above = self.previous.take().filter(|it| it.last + 1 == line && is_part_of_board(it));
        let Some(above) = above else { return fault.into() };
        let (is_slip, title) = (above.has_slip(), above.last);
        let (fault, remark) = match above.fault {
            Some(first) if is_slip => return first.into(),
            Some(first) if first.numbers_read >= fault.numbers_read.max(1) => {
                (first, format!("the board was read from after the label on line {title}"))
            }
            Some(first) if above.begins_like_board && above.words == 1 => {
                (fault, format!("or the board begins on line {title}, where {}", first.problem))
            }
            _ if above.words <= 1 && above.numbers > 2 && above.first_word.is_some() => {
                let word = above.first_word.unwrap_or_default();
                let problem = format!("the word {word:?} made this line a title, not a row");
                let without = format!("without it, on line {}, {}", fault.line, fault.problem);
                return Error::at(title, format!("{problem}; {without}"));
            }
            _ if above.numbers > 1 => (fault, format!("line {title} was taken for a title")),
            _ => return fault.into(),
        };
        Error::at(fault.line, format!("{}; {remark}", fault.problem))
    }
}

/// Whether the word is neither a mistyped number, such as `4.0`, nor a mistyped size, such as
/// `?x8`. `ex8`, `1.` and `1번` are labels.
fn is_label(word: &str) -> bool {
    let begins_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let is_size = word.split_once('x').is_some_and(|(rows, cols)| {
        rows.chars().count() <= 1 && !matches!(rows, "e" | "E" | "#") && begins_with_digit(cols)
    });
    let is_ordinal = word.ends_with(['.', ':', '번']) && !word.ends_with("...");
    is_ordinal || !(begins_with_digit(word) || is_size)
}

fn is_file_name(word: &str) -> bool {
    let is_suffix = |part: &str| part.starts_with(|first: char| first.is_ascii_alphabetic());
    word.split(['.', '/', '\\']).skip(1).any(is_suffix)
}
