//! A program that uses every public item of release 0.1, hidden ones too. It must keep compiling.

use std::ops::ControlFlow;

use gridgames::{Boards, Cell, Error, Result, Runner, Shape, SimdLevel, shark, stack};

#[test]
fn shared_items() {
    let observer = |_: u64| ControlFlow::Continue(());
    let levels: Vec<SimdLevel> = SimdLevel::available();
    let runner = Runner::default().threads(1).simd(Some(SimdLevel::best())).observer(&observer);
    let mut out = Vec::new();
    shark::write_answers(&b"1x1 1 1"[..], &mut out, shark::Rules::default(), &runner).unwrap();
    stack::write_answers(&b"1 1 0 1 1 1"[..], &mut out, Default::default(), None, &runner).unwrap();
    assert_eq!((&out[..], levels.is_empty()), (&b"1\n-1\n"[..], false));

    let boards: Boards<&[u8], shark::Board> = shark::read(&b"1x2 1 1 2 1"[..]);
    let shape: Shape = boards.feed(|boards| boards.next().unwrap()).unwrap().shape();
    assert_eq!((shape.rows(), shape.cols(), shape.area()), (1, 2, 2));
    assert_eq!((shape.cells().last(), shape.cell(0, 2)), (Some(Cell { row: 0, col: 1 }), None));
    let error = stack::read(&b""[..]).only().unwrap_err();
    assert!(!matches!(error, Error::Board(_) | Error::Move(_) | Error::Io(_) | Error::Damaged));
    assert!(!matches!(error, Error::Memory | Error::Stopped));
    assert!(matches!(error, Error::Parse { line: 1, problem: _ }));
}

#[test]
fn stack_items() -> Result<()> {
    use stack::{Batch, Board, Color, Cycle, Direction, Game, Move, Outcome, Piece, Recipe, Rules};
    let (runner, rules) = (Runner::default(), Rules::new(2, false)?);
    assert_eq!((stack::MAX_SIDE, stack::MAX_PIECES), (1024, 65_535));
    let board = Board::new((1, 3), &[0, 1, 2], &[[0, 0, 1], [0, 2, 2]])?;
    assert_eq!(board.colors(), [Color::White, Color::Red, Color::Blue]);
    let Piece { cell: _, direction, height: _ } = board.pieces()[0];
    assert_eq!(Direction::from_code(2).map(Direction::code), Some(direction.reversed().code()));

    let mut game = Game::new(board.clone(), rules);
    let made: Move = game.step_piece()?;
    let Move { piece, source: _, target: _, direction: _, bounced, flipped, finished, .. } = made;
    assert_eq!(
        (piece, bounced, flipped, finished, made.carried()),
        (1, false, true, false, &[][..])
    );
    let mut twin = Game::from_bytes(&game.to_bytes()?)?;
    twin.undo(&runner)?;
    assert_eq!(twin.step()?.len(), 2);
    twin.reset();
    let position: &stack::Position = twin.position();
    assert_eq!((position.turn(), position.next_piece(), position.is_done()), (0, Some(1), false));
    assert_eq!((position.pieces(), twin.board().to_text()), (board.pieces(), board.to_text()));
    assert_eq!((game.rules().goal(), game.rules().bottom_only()), (2, false));
    match game.solve(None, &runner)? {
        Outcome::Finished(_) => {
            assert_ne!(game.cycle(&runner)?, Some(Cycle { start: 0, periods: vec![] }))
        }
        other @ (Outcome::Unfinished | Outcome::Never) => panic!("{}", other.answer()),
    }

    let batch = Batch::new((1, 3), 2, &[0, 1, 2], &[[0, 0, 1], [0, 2, 2]], rules)?;
    assert_eq!(Batch::from_boards([Ok(&board)], rules)?.to_text(0..1)?, batch.to_text(0..1)?);
    let batch = Batch::from_bytes(&batch.stepped(&runner)?.to_bytes(&runner)?, &runner)?;
    assert_eq!((batch.len(), batch.is_empty(), batch.pieces_each()), (1, false, 2));
    assert_eq!(
        (batch.shape(), batch.rules(), batch.colors()),
        (board.shape(), rules, board.colors())
    );
    assert_eq!((batch.turn(0), batch.pieces() == batch.starting_pieces()), ((1, true), false));
    assert_eq!(batch.select(&[0, 0], &runner)?.solve(Some(5), &runner)?, [1, 1]);
    let recipe = Recipe::new((4, 4), 4, 0.3, 0.3)?;
    let seeded = Batch::random(&recipe, rules, 1, 3..4, &runner)?.game(0).unwrap();
    assert_eq!(seeded.board(), &recipe.board(1, 3));
    Ok(())
}

#[test]
fn shark_items() -> Result<()> {
    use shark::{Batch, Bite, Board, Direction, Game, Hunt, Recipe, Rules, Swim, Swimmer};
    let (runner, start) = (Runner::default(), Cell::default());
    assert_eq!((shark::MAX_CELLS, Direction::Up.turned(6).code()), (64, 7));
    let board = Board::new((1, 2), &[1, 2], &[7, 1])?;
    let mut game = Game::new(board.clone(), Rules { start })?;
    let bite: Bite = game.step(start)?;
    let Swim { fish, source: _, target: _, direction: _, turns, swapped } = bite.swims()[0];
    assert_eq!((bite.cell, bite.fish, fish, turns, swapped), (start, 1, 2, 0, None));
    let position: shark::Position = game.position().clone();
    let direction = Direction::from_code(7).unwrap();
    assert_eq!(position.shark(), Some(Swimmer { cell: start, direction }));
    assert_eq!((position.fish(), position.score(), position.is_done()), (&[0, 2][..], 1, false));
    assert_eq!((position.school().count(), position.line_ahead().count()), (1, 1));
    assert_eq!((position.directions().count(), position.shape()), (2, board.shape()));
    let Hunt { score, bites, is_best } = game.solve(None, &runner)?;
    assert_eq!((score, Some(bites[0].0), is_best), (3, game.legal_moves().next(), true));
    let mut twin = Game::from_bytes(&game.to_bytes()?)?;
    assert_eq!((twin.path(), twin.board().to_text()), (&[start][..], board.to_text()));
    twin.undo()?;
    twin.reset();

    let batch = Batch::new((1, 2), board.fish(), board.directions(), twin.rules())?;
    assert_eq!(Batch::from_boards([Ok(&board)], batch.rules())?.to_text(0..1)?, board.to_text());
    let batch = Batch::from_bytes(&batch.stepped(None, &runner)?.to_bytes(&runner)?, &runner)?;
    assert_eq!((batch.len(), batch.is_empty(), batch.shape()), (1, false, board.shape()));
    assert_eq!((batch.board(0), batch.position(0)), (board, position));
    assert_eq!(
        batch.select(&[0, 0], &runner)?.stepped(Some(&[1, 1]), &runner)?.solve(&runner)?,
        [3, 3]
    );
    let recipe = Recipe::new(4, 4)?;
    let seeded = Batch::random(&recipe, batch.rules(), 1, 3..4, &runner)?.game(0).unwrap();
    assert_eq!(seeded.board(), &recipe.board(1, 3));
    Ok(())
}
