//! A stream of boards of any sizes to a stream of answers, in bounded memory.

use std::io::Write;

use super::Boards;
use crate::Result;

/// A block is solved once it holds about this many bytes of boards.
const BLOCK_BYTES: usize = 2 << 20;

/// Writes one answer a line, in the order of the boards.
///
/// `measure` gives a board's size in bytes and a key; `solve` answers boards with equal keys.
/// An error withholds the answers of its block, so a small file is answered whole or not at all.
pub(crate) fn write_answers<B: PartialEq, R: Copy + Default + PartialEq, K: Ord>(
    mut boards: Boards<B, R>,
    measure: impl Fn(&B) -> (usize, K),
    solve: impl Fn(&[&B], R) -> Result<Vec<i64>>,
    mut out: impl Write,
) -> Result<()> {
    let mut answer_block = |block: &[B], rules: R| -> Result<()> {
        let key = |&index: &usize| measure(&block[index]).1;
        let mut order: Vec<usize> = (0..block.len()).collect();
        order.sort_by_key(key);
        let mut answers = vec![0; block.len()];
        for alike in order.chunk_by(|a, b| key(a) == key(b)) {
            let boards: Vec<&B> = alike.iter().map(|&index| &block[index]).collect();
            for (&index, answer) in alike.iter().zip(solve(&boards, rules)?) {
                answers[index] = answer;
            }
        }
        let mut text = String::new();
        answers.iter().for_each(|&answer| super::write_line(&mut text, [answer]));
        Ok(out.write_all(text.as_bytes())?)
    };
    let (mut block, mut bytes) = (Vec::new(), 0);
    while let Some(board) = boards.next().transpose()? {
        if bytes >= BLOCK_BYTES {
            answer_block(&block, boards.rules())?;
            block.clear();
            bytes = 0;
        }
        bytes += measure(&board).0;
        block.push(board);
    }
    answer_block(&block, boards.rules())
}
