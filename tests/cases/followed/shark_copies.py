WAYS = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def hunt(before, path):
    sea = [[list(it) for it in row] for row in before]
    row, col = path[-1]
    eaten, heading = sea[row][col]
    sea[row][col] = [0, 0]
    for number in range(1, 17):
        for r, c in [(r, c) for r in range(4) for c in range(4) if sea[r][c][0] == number]:
            for way in range(sea[r][c][1], 16):
                to_r, to_c = r + WAYS[way % 8][0], c + WAYS[way % 8][1]
                if 0 <= to_r < 4 and 0 <= to_c < 4 and (to_r, to_c) != (row, col):
                    break
            sea[r][c], sea[to_r][to_c] = sea[to_r][to_c], [number, way % 8]
            # After each move
    best = 0
    for far in range(1, 4):
        r, c = row + far * WAYS[heading][0], col + far * WAYS[heading][1]
        if 0 <= r < 4 and 0 <= c < 4 and sea[r][c][0]:
            best = max(best, hunt(sea, [*path, (r, c)]))
    return eaten + best


lines = [list(map(int, input().split())) for _ in range(4)]
print(hunt([[(it[2 * c], it[2 * c + 1] - 1) for c in range(4)] for it in lines], [(0, 0)]))
