/* 청소년 상어 */
#include <stdio.h>

typedef struct { int fish, way; } Cell;
typedef struct { Cell at[16]; } Sea;
const int DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT[] = {0, -1, -1, -1, 0, 1, 1, 1};

int ahead(int at, int way) {
    int r = at / 4 + DOWN[way], c = at % 4 + RIGHT[way];
    return r < 0 || c < 0 || r > 3 || c > 3 ? -1 : 4 * r + c;
}

int hunt(Sea sea, int shark) {
    Cell eaten = sea.at[shark];
    int best = 0;
    sea.at[shark].fish = 0;
    for (int fish = 1; fish <= 16; fish++)
        for (int at = 0; at < 16; at++) {
            Cell mover = sea.at[at];
            int to;
            if (mover.fish != fish) continue;
            while ((to = ahead(at, mover.way)) < 0 || to == shark) mover.way = (mover.way + 1) % 8;
            sea.at[at] = sea.at[to];
            sea.at[to] = mover;
            break;
        }
    for (int at = ahead(shark, eaten.way); at >= 0; at = ahead(at, eaten.way)) {
        int score = sea.at[at].fish ? hunt(sea, at) : 0;
        if (score > best) best = score;
    }
    return eaten.fish + best;
}

int main(void) {
    Sea sea = {0};
    // START
    for (int at = 0; at < 16; at++)
        if (scanf("%d %d", &sea.at[at].fish, &sea.at[at].way) == 2) sea.at[at].way--;
    printf("%d\n", hunt(sea, 0));
}
