package boj.gold;

import java.io.*;
import java.util.*;

class Helper {}

// 청소년 상어
public final class 상어_19236 {
    static final int[] DOWN = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT = {0, -1, -1, -1, 0, 1, 1, 1};

    static int ahead(int at, int way) {
        int r = at / 4 + DOWN[way], c = at % 4 + RIGHT[way];
        return r < 0 || c < 0 || r > 3 || c > 3 ? -1 : 4 * r + c;
    }

    static int hunt(List<Integer> before, int[] facing, int shark) {
        List<Integer> sea = new ArrayList<>(before);
        int[] way = facing.clone();
        int 먹이 = sea.set(shark, 0), best = 0;
        for (int fish = 1; fish <= 16; fish++) {
            int at = sea.indexOf(fish), to;
            if (at < 0) continue;
            while ((to = ahead(at, way[fish])) < 0 || to == shark) way[fish] = (way[fish] + 1) % 8;
            Collections.swap(sea, at, to);
        }
        int heading = way[먹이];
        for (int at = ahead(shark, heading); at >= 0; at = ahead(at, heading))
            if (sea.get(at) > 0) best = Math.max(best, 상어_19236.hunt(sea, way, at));
        return 먹이 + best;
    }

    public static void main(String[] args) throws IOException {
        // START
        StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));
        List<Integer> sea = new ArrayList<>();
        int[] way = new int[17];
        for (int at = 0; at < 16; at++) {
            in.nextToken();
            sea.add((int) in.nval);
            in.nextToken();
            way[sea.get(at)] = (int) in.nval - 1;
        }
        System.out.println(hunt(sea, way, 0));
    }
}
