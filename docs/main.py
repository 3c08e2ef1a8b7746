# A solution to the stack game with one fault, for trying `gridgames check stack main.py`.
RED, BLUE = 1, 2
DOWN, RIGHT = (0, 0, -1, 1), (1, -1, 0, 0)

n, k = map(int, input().split())
color = [list(map(int, input().split())) for _ in range(n)]
pieces = [[int(word) - 1 for word in input().split()] for _ in range(k)]
board = [[[] for _ in range(n)] for _ in range(n)]
for p, (r, c, _) in enumerate(pieces):
    board[r][c].append(p)


def ahead(p: int) -> tuple[int, int, int]:
    r, c, way = pieces[p]
    r, c = r + DOWN[way], c + RIGHT[way]
    return r, c, color[r][c] if 0 <= r < n and 0 <= c < n else BLUE


def play() -> int:
    for turn in range(1, 1001):
        for p in range(k):
            if ahead(p)[2] == BLUE:
                pieces[p][2] ^= 1
            r, c, kind = ahead(p)
            if kind == BLUE:
                continue
            source = board[pieces[p][0]][pieces[p][1]]
            moving = source[source.index(p) :]
            del source[source.index(p) :]
            if kind == RED:
                moving = moving[1:] + moving[:1]
            board[r][c] += moving
            for q in moving:
                pieces[q][:2] = r, c
            if len(board[r][c]) >= 4:
                return turn
    return -1


print(play())
