//! What must hold for any bytes at all. The fuzzer and the seeded tests both call these.

use gridgames::{Error, Runner, shark, stack};

/// Reading never panics, and a board that was read is written and read back unchanged. Returns the
/// boards of each game as text, or the line of the error.
pub fn read_as_text(bytes: &[u8]) -> [Result<String, u64>; 2] {
    let stacks = as_text(stack::read(bytes), |board| {
        assert_eq!(&stack::read(board.to_text().as_bytes()).only().unwrap(), board);
        board.to_text()
    });
    let sharks = as_text(shark::read(bytes), |board| {
        assert_eq!(&shark::read(board.to_text().as_bytes()).only().unwrap(), board);
        board.to_text()
    });
    // Tabs keep the reader off its fast path, which must make no difference.
    if bytes.is_ascii() {
        let tabbed: Vec<u8> = bytes.iter().map(|&b| if b == b' ' { b'\t' } else { b }).collect();
        assert_eq!(as_text(shark::read(&tabbed[..]), shark::Board::to_text), sharks);
    }
    [stacks, sharks]
}

fn as_text<B>(
    boards: impl Iterator<Item = gridgames::Result<B>>,
    write: impl Fn(&B) -> String,
) -> Result<String, u64> {
    let text = boards.map(|board| match board {
        Ok(board) => Ok(write(&board)),
        Err(Error::Parse { line, .. }) => Err(line),
        Err(other) => panic!("{other}"),
    });
    text.collect()
}

/// Loading never panics, and whatever loads can be played, solved and stored again.
pub fn load_as_stored(bytes: &[u8]) {
    let runner = Runner::default().threads(1);
    if let Ok(mut game) = stack::Game::from_bytes(bytes) {
        stack::Game::from_bytes(&game.to_bytes().unwrap()).unwrap();
        let turn = game.position().turn();
        game.solve(Some(turn + 20), &runner).unwrap();
        assert_eq!(game.position().is_done(), game.step().is_err());
        // A forged turn may take years to undo, and one more may be past what can be stored.
        if turn < 1000 {
            let end = std::iter::repeat_with(|| game.undo(&runner)).find_map(Result::err);
            let is_at_start = game.position().pieces() == game.board().pieces();
            assert!(is_at_start || matches!(end, Some(Error::Damaged)));
            stack::Game::from_bytes(&game.to_bytes().unwrap()).unwrap();
        }
    }
    if let Ok(batch) = stack::Batch::from_bytes(bytes, &runner) {
        assert_stored_alike(&batch.to_bytes(&runner).unwrap(), bytes);
        let answers = batch.solve(Some(50), &runner).unwrap();
        match batch.stepped(1, &runner) {
            Ok(after) => assert_eq!(after.solve(Some(50), &runner).unwrap(), answers),
            Err(error) => assert!(error.to_string().contains("a batch ends at turn"), "{error}"),
        }
    }
    if let Ok(batch) = shark::Batch::from_bytes(bytes, &runner) {
        assert_stored_alike(&batch.to_bytes(&runner).unwrap(), bytes);
        // A search of a larger board can take hours.
        let answers = (batch.shape().area() <= 16).then(|| batch.solve(&runner).unwrap());
        for index in 0..batch.len() {
            let game = batch.game(index).unwrap();
            assert_eq!(game.position(), &batch.position(index));
            let hunt = game.solve(Some(100), &runner).unwrap();
            if let Some(answers) = answers.as_ref().filter(|_| hunt.is_best) {
                assert_eq!(answers[index], i64::from(hunt.score));
            }
        }
    }
}

/// Bytes of the present version are written back as they were. Older ones are brought up to date.
fn assert_stored_alike(written: &[u8], read: &[u8]) {
    assert!(written == read || read[0] < written[0]);
}
