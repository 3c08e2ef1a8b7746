//! The text format, as far as it is the same for every game.

mod answers;
mod boards;
mod comments;
mod hints;
mod plain;
mod reader;
mod refusal;
mod scanner;
mod skipped;
mod token;

pub(crate) use answers::write_answers;
pub use boards::Boards;
pub(crate) use reader::{Format, Reader};
pub(crate) use scanner::Scanner;
pub(crate) use token::Token;

/// Appends the numbers as one line.
pub(crate) fn write_line<T: itoa::Integer>(out: &mut String, numbers: impl IntoIterator<Item = T>) {
    for number in numbers {
        out.push_str(itoa::Buffer::new().format(number));
        out.push(' ');
    }
    out.pop();
    out.push('\n');
}
