n, k = map(int, input().split())
color = [list(map(int, input().split())) for _ in range(n)]
grid = [[[] for _ in range(n)] for _ in range(n)]
pieces = []
for p in range(k):
    r, c, d = (int(word) - 1 for word in input().split())
    pieces.append([r, c, d])
    grid[r][c].append(p)


def ahead(r, c, d):
    r, c = r + (0, 0, -1, 1)[d], c + (1, -1, 0, 0)[d]
    return r, c, color[r][c] if 0 <= r < n and 0 <= c < n else 2


def play():
    for turn in range(1, 1001):
        for p in range(k):
            r, c, d = pieces[p]
            if ahead(r, c, d)[2] == 2:
                d = pieces[p][2] = d ^ 1
            to_r, to_c, kind = ahead(r, c, d)
            if kind != 2:
                at = grid[r][c].index(p)
                group, grid[r][c] = grid[r][c][at:], grid[r][c][:at]
                grid[to_r][to_c] += group[::-1] if kind else group
                for q in group:
                    pieces[q][:2] = to_r, to_c
            # After each move
            if kind != 2 and len(grid[to_r][to_c]) >= 4:
                return turn
    return -1


print(play())
