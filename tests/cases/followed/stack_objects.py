from collections import defaultdict

WAYS = {"1": (0, 1), "2": (0, -1), "3": (-1, 0), "4": (1, 0)}


class Piece:
    def __init__(self, number, row, col, code):
        self.number, self.cell, self.way = number, (int(row), int(col)), WAYS[code]

    def ahead(self):
        return self.cell[0] + self.way[0], self.cell[1] + self.way[1]


class Game:
    def __init__(self):
        n, k = map(int, input().split())
        self.colors = {(r + 1, c + 1): it for r in range(n) for c, it in enumerate(input().split())}
        self.pieces = [Piece(p + 1, *input().split()) for p in range(k)]
        self.from_top = defaultdict(list, {it.cell: [it] for it in self.pieces})

    def move(self, piece):
        if self.colors.get(piece.ahead(), "2") == "2":
            piece.way = -piece.way[0], -piece.way[1]
        target, source = piece.ahead(), self.from_top[piece.cell]
        color = self.colors.get(target, "2")
        if color != "2":
            group = [source.pop(0) for _ in range(source.index(piece) + 1)]
            self.from_top[target][:0] = group[::-1] if color == "1" else group
            for it in group:
                it.cell = target
        return len(self.from_top[piece.cell])

    def play(self):
        for move in range(1000 * len(self.pieces)):
            turn, p = move // len(self.pieces) + 1, move % len(self.pieces)
            height = self.move(self.pieces[p])
            # After each move
            if height >= 4:
                return turn
        return -1


print(Game().play())
