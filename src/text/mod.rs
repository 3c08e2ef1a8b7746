//! The text format, as far as it is the same for every game.

mod answers;
mod boards;
mod hints;
mod plain;
mod reader;
mod scanner;
mod skipped;

pub(crate) use answers::write_answers;
pub use boards::Boards;
pub(crate) use reader::{Format, Opening, Reader};
pub(crate) use scanner::Scanner;

/// Appends the numbers as one line.
pub(crate) fn write_line<T: itoa::Integer>(out: &mut String, numbers: impl IntoIterator<Item = T>) {
    for number in numbers {
        out.push_str(itoa::Buffer::new().format(number));
        out.push(' ');
    }
    out.pop();
    out.push('\n');
}
