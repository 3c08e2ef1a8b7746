//! The ways to get each rule of the shark game wrong. Users keep the names, so they never change.

use crate::check::{Catalogue, mistakes};

pub(crate) const CATALOGUE: Catalogue = Catalogue { mistakes: MISTAKES, limit: None };

mistakes! {
    "A fish turns 45 degrees anticlockwise until it can move, and keeps that direction." {
        DirectionNotKept "direction-not-kept"
        "It does not save the new direction of a fish that turns."
        TurnsClockwise "turns-clockwise"
        "It turns a fish clockwise."
        TurnsRightAngles "turns-90-degrees"
        "It turns a fish 90 degrees at a time."
        NeverTurns "never-turns"
        "It lets a blocked fish stay without turning."
        TurnsOnce "turns-once"
        "It turns a blocked fish only once, and lets it stay if it is still blocked."
        TurnsWithoutMoving "turns-without-moving"
        "It turns a blocked fish, but does not move it."
        TurnsFirst "turns-first"
        "It turns every fish before it tries the cell ahead."
        TurnsAddUp "turns-add-up"
        "It turns a fish by 1 step, then by 2 more, then by 3 more, and so on."
        SkipsUp "turn-skips-up"
        "It never turns a fish to direction 1, up."
        SkipsUpRight "turn-skips-up-right"
        "It never turns a fish to direction 8, up-right."
    }
    "A fish may enter any cell of the board but the shark's, an empty cell too." {
        RefusesEmpty "fish-refuse-empty-cells"
        "It does not let a fish enter an empty cell, such as one where the shark was."
        EntersShark "fish-enter-shark-cell"
        "It lets a fish enter the shark's cell."
        WaitsAtShark "fish-wait-at-shark"
        "It lets a fish that faces the shark stay, and does not turn it further."
    }
    "A fish swaps places with the fish in the cell that it enters. Each takes its own direction along." {
        NoSwap "no-swap"
        "It does not let a fish enter the cell of another fish."
        DirectionsStay "directions-stay-in-cells"
        "It moves the numbers of the fish, but leaves their directions in the cells."
        DirectionsSwapped "directions-swapped"
        "It gives two fish that swap places each other's direction."
        OldPositions "positions-not-updated"
        "It finds all the fish before any swims, and later moves whatever is in those cells."
    }
    "After every bite, the living fish move once each, in number order." {
        CellOrder "fish-in-cell-order"
        "It moves the fish in the order of their cells."
        LargestFirst "largest-fish-first"
        "It moves the fish from the highest number to the lowest."
        TextOrder "fish-in-text-order"
        "It sorts the numbers of the fish as text, so 10 moves before 2."
        FirstFishStays "fish-1-stays"
        "It never moves fish 1."
        LastFishStays "fish-16-stays"
        "It never moves fish 16."
        StopsAtEatenFish "stops-at-eaten-fish"
        "It stops moving fish when it comes to the number of an eaten fish."
        MovesAgain "fish-moves-again"
        "It goes on searching the board after a fish has moved, finds the fish again, and moves it again."
        SwappedLosesMove "swapped-fish-loses-move"
        "It skips a fish that another fish has already swapped places with."
        NoFirstSwim "no-first-swim"
        "It does not move the fish after the first bite."
    }
    "Directions count from 1 and run anticlockwise: 1 is up, 3 is left, 5 is down and 7 is right." {
        DirectionsOffByOne "directions-off-by-one"
        "It reads each direction as the next one, so 1 is up-left."
        DirectionsClockwise "directions-clockwise"
        "It reads the directions clockwise, so 3 is right."
        AxesSwapped "axes-swapped"
        "It swaps rows and columns in the directions, so 1 is left."
    }
    "The shark takes the direction of the fish that it eats. It may move to any fish on that line, and passes over fish and empty cells." {
        StoppedByEmpty "stopped-by-empty-cell"
        "It does not let the shark pass over an empty cell."
        StoppedByFish "stopped-by-fish"
        "It lets the shark bite only the nearest fish."
        OneCell "one-cell-only"
        "It lets the shark move only one cell."
        TwoCells "two-cells-only"
        "It lets the shark move at most two cells."
        StopsOnEmpty "stops-on-empty-cell"
        "It lets the shark stop on an empty cell."
        KeepsFirstDirection "keeps-first-direction"
        "It never changes the shark's direction after the first bite."
    }
    "The answer is the highest sum of fish numbers that any series of bites can reach." {
        NoSecondBite "no-second-bite"
        "It never takes a second bite."
        Greedy "largest-fish-only"
        "It always bites the largest fish, and does not try the others."
        FarthestOnly "last-choice-only"
        "It counts only the bite of the farthest fish."
        FirstFishNotCounted "first-fish-not-counted"
        "It does not add the first fish to the score."
        FirstFishCountedTwice "first-fish-counted-twice"
        "It adds the first fish to the score twice."
        LastFishNotCounted "last-fish-not-counted"
        "It does not add the last fish to the score."
        CountsFish "counts-fish"
        "It counts the fish eaten, and does not add their numbers."
        ScoresOnlyAtEdge "scores-only-at-edge"
        "It counts a score only if the cell ahead of the shark is off the board."
    }
    "Each choice of the shark starts from the same board and the same score." {
        SharedBoard "branches-share-board"
        "It lists the shark's choices, and then tries them all on one board, which it does not restore."
        SharedBoardUnlisted "board-not-restored"
        "It looks for the shark's next choice on the board that the last choice has left."
        DirectionsNotRestored "directions-not-restored"
        "It restores the board after a choice, but not the directions of the fish."
        ScoreNotRestored "score-not-restored"
        "It keeps the fish of one choice in the score when it tries the next."
    }
}
