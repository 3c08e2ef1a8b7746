// 새로운 게임 2
#include <algorithm>
#include <cstdio>
#include <vector>

int n, k, color[14][14], row[10], col[10], way[10];
std::vector<int> pile[14][14];
const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {1, -1, 0, 0};

bool blocked(int r, int c) { return r < 1 || c < 1 || r > n || c > n || color[r][c] == 2; }

int play() {
    for (int turn = 1; turn <= 1000; turn++)
        for (int i = 0; i < k; i++) {
            if (blocked(row[i] + DOWN[way[i]], col[i] + RIGHT[way[i]])) way[i] ^= 1;
            int r = row[i] + DOWN[way[i]], c = col[i] + RIGHT[way[i]];
            if (blocked(r, c)) continue;
            auto &from = pile[row[i]][col[i]], &to = pile[r][c];
            auto first = std::find(from.begin(), from.end(), i);
            if (color[r][c] == 1) std::reverse(first, from.end());
            to.insert(to.end(), first, from.end());
            from.erase(first, from.end());
            for (int j : to) row[j] = r, col[j] = c;
            if (to.size() >= 4) return turn;
        }
    return -1;
}

int main() {
    // START
    scanf("%d %d", &n, &k);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &color[r][c]);
    for (int i = 0; i < k; i++) {
        scanf("%d %d %d", row + i, col + i, way + i);
        way[i]--;
        pile[row[i]][col[i]].push_back(i);
    }
    printf("%d\n", play());
}
