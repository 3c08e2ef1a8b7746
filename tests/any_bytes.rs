//! Damaged text and damaged stored bytes: every single change to some good ones.

#[path = "common/inputs.rs"]
mod inputs;

use gridgames::{Error, Runner, shark, stack};

fn damaged(good: &[u8], values: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..good.len()).flat_map(move |at| {
        let with = move |middle: &[u8]| [&good[..at], middle, &good[at + 1..]].concat();
        let changed = values.iter().flat_map(move |&new| [with(&[new]), with(&[new, good[at]])]);
        changed.chain([with(&[]), good[..at].to_vec()])
    })
}

fn stack_batch() -> stack::Batch {
    let recipe = stack::Recipe::new((3, 4), 5, 0.3, 0.2).unwrap();
    stack::Batch::random(&recipe, Default::default(), 1, 0..3, &Runner::default()).unwrap()
}

fn shark_batch() -> shark::Batch {
    let recipe = shark::Recipe::new(4, 4).unwrap();
    shark::Batch::random(&recipe, Default::default(), 1, 0..4, &Runner::default()).unwrap()
}

#[test]
fn a_damaged_text_is_refused_or_keeps_its_number_of_lines() {
    let texts = [stack_batch().to_text(0..3), shark_batch().to_text(0..4)].map(Result::unwrap);
    for (game, text) in texts.iter().enumerate() {
        for bytes in damaged(text.as_bytes(), b"019 \r\nx#-[:\0\xff") {
            let is_cut_short = text.as_bytes().starts_with(&bytes) && bytes.len() + 1 < text.len();
            if let Ok(read) = &inputs::read_as_text(&bytes)[game] {
                let is_whole = read.lines().count() == text.lines().count();
                assert!(is_whole || is_cut_short, "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn stored_bytes() {
    let runner = Runner::default();
    let stacks = stack_batch().stepped(1, &runner).unwrap();
    let sharks = shark_batch().stepped(None, &runner).unwrap();
    let mut game = stacks.game(0).unwrap();
    game.step_piece().unwrap();
    let all = [stacks.to_bytes(&runner), sharks.to_bytes(&runner), game.to_bytes()];
    for stored in all.map(Result::unwrap) {
        damaged(&stored, &[0, 1, 2, 3, 5, 64, 255]).for_each(|it| inputs::load_as_stored(&it));
        let cut_short = &stored[..stored.len() - 1];
        assert!(matches!(stack::Game::from_bytes(cut_short), Err(Error::Damaged)));
    }
}

#[test]
fn stored_bytes_of_games_that_start_from_a_position() {
    let stack = include_bytes!("fixtures/version-2.stack-game.bin");
    let sharks = include_bytes!("fixtures/version-2.shark-batch.bin");
    assert_eq!(stack::Game::from_bytes(stack).unwrap().board().pieces()[0].height, 1);
    assert_eq!(
        shark::Batch::from_bytes(sharks, &Runner::default()).unwrap().position(0).score(),
        1
    );
    for stored in [&stack[..], sharks] {
        damaged(stored, &[0, 1, 2, 3, 4, 5, 7, 64, 255]).for_each(|it| inputs::load_as_stored(&it));
    }
}

#[test]
fn a_forged_position_past_the_finish_cannot_be_undone() {
    let board = stack::Board::new((1, 3), &[0, 0, 0], &[[0, 0, 1], [0, 2, 2]]).unwrap();
    let mut game = stack::Game::new(board, stack::Rules::new(3, false).unwrap());
    (0..4).for_each(|_| drop(game.step().unwrap()));
    let mut stored = game.to_bytes().unwrap();
    let goal = 1 + 3 * 8;
    stored[goal] = 2;
    let mut forged = stack::Game::from_bytes(&stored).unwrap();
    let before = forged.position().clone();
    assert!(matches!(forged.undo(&Runner::default()), Err(Error::Damaged)));
    assert_eq!(forged.position(), &before);
}
