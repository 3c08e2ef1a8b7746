// A solution to the stack game with one mistake, for trying `gridgames check stack Main.java`.
import java.util.*;

public class Main {
    static final int RED = 1, BLUE = 2;
    static final int[] DOWN = {0, 0, -1, 1}, RIGHT = {1, -1, 0, 0};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt();
        int[][] color = new int[n + 2][n + 2];
        for (int[] line : color) Arrays.fill(line, BLUE);
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) color[r][c] = in.nextInt();

        int[] row = new int[k], col = new int[k], way = new int[k];
        Map<Integer, List<Integer>> stacks = new HashMap<>();
        for (int p = 0; p < k; p++) {
            row[p] = in.nextInt();
            col[p] = in.nextInt();
            way[p] = in.nextInt() - 1;
            stacks.put(row[p] * 100 + col[p], new ArrayList<>(Arrays.asList(p)));
        }

        for (int turn = 1; turn <= 1000; turn++) {
            for (int p = 0; p < k; p++) {
                if (color[row[p] + DOWN[way[p]]][col[p] + RIGHT[way[p]]] == BLUE) way[p] ^= 1;
                int r = row[p] + DOWN[way[p]], c = col[p] + RIGHT[way[p]];
                if (color[r][c] == BLUE) continue;

                List<Integer> source = stacks.get(row[p] * 100 + col[p]);
                List<Integer> moving = source.subList(source.indexOf(p), source.size());
                List<Integer> target = stacks.computeIfAbsent(r * 100 + c, at -> new ArrayList<>());
                if (color[r][c] == RED) Collections.reverse(moving);
                for (int q : moving) {
                    row[q] = r;
                    col[q] = c;
                }
                target.addAll(moving);
                moving.clear();
                if (target.size() == 4) {
                    System.out.println(turn);
                    return;
                }
            }
        }
        System.out.println(-1);
    }
}
