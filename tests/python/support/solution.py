"""The naive reference as a judge's entry: `solution.py GAME [MISTAKE] < board`."""

import sys

import reference

GAMES = {
    "stack": (reference.Stack, {}),
    "stack-bottom-only": (reference.Stack, {"bottom_only": True}),
    "shark": (reference.Shark, {}),
}


def solver(name, mistake=None):
    game, rules = GAMES[name]
    return lambda text: game.parse(text, mistake=mistake, **rules).answer()


if __name__ == "__main__":
    print(solver(*sys.argv[1:])(sys.stdin.read()))
