//! The ways to get each rule of the stack game wrong. Users keep the names, so they never change.

use super::limits::LAST_TURN;
use crate::check::{Catalogue, mistakes};

pub(crate) const CATALOGUE: Catalogue = Catalogue {
    mistakes: MISTAKES,
    limit: Some((
        LAST_TURN as u32,
        "A finish on turn 1000 counts. A later one does not: the answer is then -1.",
    )),
};

mistakes! {
    "The game finishes the moment a cell holds 4 or more pieces, even in the middle of a turn." {
        ExactlyFour "exactly-four"
        "It finishes only when a move lands on a cell that then holds exactly 4 pieces."
        ExactlyFourAnywhere "exactly-four-anywhere"
        "It finishes only when some cell of the board holds exactly 4 pieces."
        NeedsFive "needs-five"
        "It finishes only when a cell holds more than 4 pieces."
        ThreeIsEnough "three-is-enough"
        "It finishes when a cell holds 3 pieces."
        NeedsAllPieces "needs-all-pieces"
        "It finishes only when all the pieces are on one cell."
        CountsMovingPieces "counts-moving-pieces"
        "It finishes only when 4 or more pieces move together."
        NoFinishAfterBounce "no-finish-after-bounce"
        "It does not check for the finish after a piece reverses and moves."
        NoFinishOnRed "no-finish-on-red"
        "It does not check for the finish after a move onto red."
        NoFinishOnWhite "no-finish-on-white"
        "It does not check for the finish after a move onto white."
        FinishAtEndOfTurn "finish-at-end-of-turn"
        "It checks for the finish only at the end of a turn."
        FinishBeforeMove "finish-before-move"
        "It checks a piece's cell for the finish before the piece moves, not after."
    }
    "The answer is the number of the finishing turn, counted from 1." {
        OneTurnLess "one-turn-less"
        "It prints one less than the finishing turn."
        OneTurnMore "one-turn-more"
        "It prints one more than the finishing turn."
    }
    "A game that has not finished by turn 1000 has the answer -1." {
        UnfinishedIsZero "unfinished-is-0"
        "It prints 0 for a game that does not finish."
        UnfinishedIsLastTurn "unfinished-is-1000"
        "It prints 1000 for a game that does not finish."
        UnfinishedIsNextTurn "unfinished-is-1001"
        "It prints 1001 for a game that does not finish."
        NeverGivesUp "never-gives-up"
        "It has no turn limit, and runs for ever if the game does not finish."
        LoopsWhenFrozen "loops-when-frozen"
        "It runs for ever once there is a turn in which no piece moves."
        LoopsWhenFrozenAtStart "loops-when-frozen-at-start"
        "It runs for ever if no piece can move from the start."
    }
    "At a blue cell or the edge, the piece reverses, keeps its new direction, and tries the cell now ahead." {
        EntersBlue "enters-blue"
        "It lets a piece move onto blue, as if that were white."
        EdgeOnlyStops "edge-only-stops"
        "It lets a piece at the edge stay without reversing."
        NoMoveAfterBounce "no-move-after-bounce"
        "It reverses a blocked piece, but does not move it."
        NoMoveAfterBlue "no-move-after-blue"
        "It reverses a piece at a blue cell, but does not move it."
        NoMoveAfterEdge "no-move-after-edge"
        "It reverses a piece at the edge, but does not move it."
        BounceForgotten "bounce-forgotten"
        "It never saves a piece's reversed direction."
        BounceForgottenAfterMove "bounce-forgotten-after-move"
        "It does not save the reversed direction of a piece that then moves."
        QuarterTurn "wrong-opposite"
        "It reverses by adding 2 to the direction, so right becomes up and left becomes down."
    }
    "A piece that is blocked both ways stays, and keeps its reversed direction." {
        OldDirectionWhenBlocked "old-direction-when-blocked"
        "It leaves a piece that is blocked both ways with its old direction."
        ReversesTwiceAtBlue "reverses-twice-at-blue-then-edge"
        "It reverses a piece twice when blue is ahead and the edge is behind."
        ReversesTwiceAtEdge "reverses-twice-at-edge-then-blue"
        "It reverses a piece twice when the edge is ahead and blue is behind."
        EntersBlueAfterBounce "enters-blue-after-bounce"
        "It lets a piece that has reversed move onto blue."
        LoopsWhenBlocked "loops-when-blocked"
        "It reverses a piece that is blocked both ways again and again, for ever."
        RecursesWhenBlocked "crashes-when-blocked"
        "It crashes when a piece is blocked both ways, as a function that calls itself for ever does."
    }
    "Only the moving piece changes direction. The pieces that it carries keep their own." {
        CarriedReverse "carried-reverse-too"
        "It reverses the carried pieces together with the moving piece."
        CarriedTakeDirection "carried-take-direction"
        "It gives the carried pieces the direction of the moving piece."
        CarriedTakeDirectionOnBounce "carried-take-direction-on-bounce"
        "It gives the carried pieces the new direction of a piece that reverses."
    }
    "A piece takes along every piece above it, and they land on top of the pieces already there." {
        MovesAlone "moves-alone"
        "It moves a piece without the pieces above it."
        WholeStackMoves "whole-stack-moves"
        "It also moves the pieces under the moving piece."
        LandsUnderneath "lands-underneath"
        "It puts the moving pieces under those already there, or carries the wrong end of a stack."
        CarriedNotUpdated "carried-not-updated"
        "It does not update the positions of carried pieces, and skips a piece that it cannot find."
        CarriedNotUpdatedCrash "carried-not-updated-crash"
        "It does not update the positions of carried pieces, and crashes when it cannot find one."
    }
    "Only a move onto red turns pieces upside down, and only the pieces that move." {
        RedDoesNotFlip "red-does-not-flip"
        "It keeps the order of pieces that move onto red."
        NoFlipAfterBounce "no-flip-after-bounce"
        "It keeps the order of pieces that reverse and then move onto red."
        WhiteFlips "white-flips"
        "It turns over pieces that move onto white."
        TargetTurnedOver "target-turned-over"
        "On red, it also turns over the pieces that were already there."
        SourceTurnedOver "whole-stack-turned-over"
        "On red, it also turns over the pieces that stay behind."
        SourceTurnedOverFirst "turned-over-before-lifting"
        "On red, it turns over the whole stack first, and then takes the piece and those now above it."
        FlipsWhenLeavingRed "flips-when-leaving-red"
        "It turns pieces over when they leave red, not when they arrive on red."
        FlipsWhenBlockedOnRed "flips-when-blocked-on-red"
        "It turns over pieces that are blocked both ways and stay on red."
    }
    "In problem 17837, all the pieces move once in each turn, in number order." {
        OnlyBottomMoves "only-bottom-moves"
        "It moves only the piece at the bottom of a stack, which is the rule of problem 17780."
        CarriedLoseMove "carried-lose-their-move"
        "It skips a piece that was already carried in this turn."
        ReverseOrder "last-piece-first"
        "It moves the pieces from the highest number to the lowest."
        LastPieceStays "last-piece-stays"
        "It never moves the piece with the highest number."
        StuckOnBlue "stuck-on-blue"
        "It never moves a piece that starts on blue."
    }
    "In problem 17780, a piece that is not at the bottom of its stack does nothing, not even reverse." {
        EveryPieceMoves "every-piece-moves"
        "It also moves pieces that are not at the bottom, which is the rule of problem 17837."
        UpperPieceReverses "upper-piece-reverses"
        "It reverses a blocked piece that is not at the bottom."
    }
    "In the input, 1 is red and 2 is blue. A piece is row, column and direction: 1 right, 2 left, 3 up, 4 down." {
        RedBlueSwapped "red-and-blue-swapped"
        "It reads 1 as blue and 2 as red."
        RowColumnSwapped "row-and-column-swapped"
        "It reads a piece's row as its column, and its column as its row."
        UpDownSwapped "up-and-down-swapped"
        "It reads direction 3 as down and 4 as up."
        LeftRightSwapped "left-and-right-swapped"
        "It reads direction 1 as left and 2 as right."
    }
    "The board has N rows and N columns, and the input counts them from 1." {
        LastLineOff "last-row-off-board"
        "It takes the last row and the last column to be off the board."
        FirstLineOff "first-row-off-board"
        "It takes the first row and the first column to be off the board."
    }
}
