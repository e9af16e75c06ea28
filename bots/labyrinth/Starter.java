/* A Labyrinth bot to copy: it ends each turn as near to its goal as it can.
 *
 *     javac -encoding UTF-8 Starter.java
 *     maze labyrinth check --bot 'mine=java Starter'
 *     maze labyrinth match --bot 'mine=java Starter' --bot riemann
 *
 * Standard output is for replies alone: print anything else to System.err. To need no library, it
 * finds its fields by name in the JSON as `maze` writes it.
 */
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

public class Starter {
    /** Counter-clockwise. A tile has the bit 1 << side for each side on which it is open. */
    static final String[] SIDES = {"UP", "LEFT", "DOWN", "RIGHT"};
    static final String TILES = "...┘.│┐┤.└─┴┌├┬┼";

    /** A place is row * columns + column. */
    static int rows, columns, goalRow, goalColumn;

    /** The reply to take-turn. This is the part to improve. */
    static String choose(String call) {
        String grid = between(call, "\"connectors\":", "]]");
        int[] board = grid.chars().map(TILES::indexOf).filter(tile -> tile > 0).toArray();
        rows = grid.split("]").length;
        columns = board.length / rows;
        int spare = TILES.indexOf(between(call, "\"tilekey\":\"", "\""));
        int[] current = coordinate(between(call, "\"current\":", "}"));
        int avatar = current[0] * columns + current[1];

        String best = "\"PASS\"";
        int least = Integer.MAX_VALUE;
        for (int side = 0; side < 4; side++) {
            for (int index = 0; index < (side % 2 == 0 ? columns : rows); index += 2) {
                if (call.contains("\"last\":[" + index + ",\"" + SIDES[side ^ 2])) continue; // An undo.
                // Tiles move towards `side`, and the spare goes in at the far end of the line.
                int[] after = board.clone();
                int end = side % 2 == 0 ? index : index * columns, start = avatar;
                while (beyond(end, side) >= 0) end = beyond(end, side);
                boolean isPushedOff = avatar == end;
                for (int next; (next = beyond(end, side ^ 2)) >= 0; end = next) {
                    after[end] = board[next];
                    if (avatar == next) start = end;
                }
                if (isPushedOff) start = end;
                for (int turns = 0; turns < 4; turns++) {
                    after[end] = (spare << turns | spare >> 4 - turns) & 15;
                    boolean[] reached = new boolean[board.length];
                    reach(after, start, reached);
                    for (int place = 0; place < board.length; place++) {
                        int row = place / columns, column = place % columns;
                        int down = row - goalRow, across = column - goalColumn;
                        int distance = down * down + across * across;
                        if (!reached[place] || place == start || distance >= least) continue;
                        least = distance;
                        best = "[" + index + ",\"" + SIDES[side] + "\"," + 90 * turns
                                + ",{\"row#\":" + row + ",\"column#\":" + column + "}]";
                        if (distance == 0) return best;
                    }
                }
            }
        }
        return best;
    }

    /** Marks the places that corridors join to `place`. */
    static void reach(int[] board, int place, boolean[] reached) {
        reached[place] = true;
        for (int side = 0; side < 4; side++) {
            int next = (board[place] >> side & 1) == 1 ? beyond(place, side) : -1;
            if (next >= 0 && !reached[next] && (board[next] >> (side ^ 2) & 1) == 1) {
                reach(board, next, reached);
            }
        }
    }

    /** The neighbour on one side, or -1 off the board. */
    static int beyond(int place, int side) {
        int row = place / columns + (side == 2 ? 1 : side == 0 ? -1 : 0);
        int column = place % columns + (side == 3 ? 1 : side == 1 ? -1 : 0);
        return row < 0 || row >= rows || column < 0 || column >= columns ? -1 : row * columns + column;
    }

    static String between(String text, String before, String after) {
        int start = text.indexOf(before) + before.length();
        return text.substring(start, text.indexOf(after, start));
    }

    static int[] coordinate(String json) {
        String row = between(json, "\"row#\":", ","), column = between(json + "}", "\"column#\":", "}");
        return new int[] {Integer.parseInt(row), Integer.parseInt(column)};
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String call; (call = input.readLine()) != null; ) {
            if (call.startsWith("[\"setup\"")) {
                int[] goal = coordinate(call.substring(call.lastIndexOf('{')));
                goalRow = goal[0];
                goalColumn = goal[1];
                System.out.println("\"void\"");
            } else {
                // "again" keeps this JVM for the next game, so remember nothing of the last one.
                System.out.println(call.startsWith("[\"win\"") ? "\"again\"" : choose(call));
            }
        }
    }
}
