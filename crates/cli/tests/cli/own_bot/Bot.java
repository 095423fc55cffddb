// Plays some games, and prints their mean lines. Its grid is columns of characters, top first, with two hidden rows.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class Bot {
    static final int W = 10, H = 10;
    static final int[] WEIGHTS = {-31, -12, -27};

    static int evaluate(char[][] grid) {
        int height = 0, holes = 0, bumpiness = 0, last = 0;
        for (int x = 0; x < W; x++) {
            int h = 0;
            for (int y = 0; y < H; y++) {
                if (grid[x][y] != 0 && h == 0) h = H - y;
                if (grid[x][y] == 0 && h > 0) holes++;
            }
            bumpiness += x > 0 ? Math.abs(h - last) : 0;
            height += last = h;
        }
        int score = WEIGHTS[0] * height + WEIGHTS[1] * holes + WEIGHTS[2] * bumpiness;
        LinesmithLog.option(grid, score);
        return score;
    }

    static char[][] with(char[][] grid, String[] shape, int left, int top) {
        char[][] after = new char[W][];
        for (int x = 0; x < W; x++) after[x] = grid[x].clone();
        for (int y = 0; y < shape.length; y++) {
            for (int x = 0; x < shape[y].length(); x++) {
                if (shape[y].charAt(x) != 'X') continue;
                if (top + y >= H || after[left + x][top + y] != 0) return null;
                after[left + x][top + y] = '#';
            }
        }
        return after;
    }

    public static void main(String[] arguments) throws Exception {
        List<String> pieces = Files.readAllLines(Path.of("pieces.txt"));
        long random = 1, lines = 0, games = Long.parseLong(arguments[0]);
        for (int game = 0; game < games; game++) {
            for (char[][] grid = new char[W][H]; grid != null; ) {
                LinesmithLog.turn(grid);
                random = random * 48271 % 2147483647;
                char[][] best = null;
                int greatest = Integer.MIN_VALUE;
                for (String picture : pieces.get((int) (random % 7)).split(" ")) {
                    String[] shape = picture.split("/");
                    for (int left = 0; left + shape[0].length() <= W; left++) {
                        char[][] after = null, lower;
                        for (int top = 0; (lower = with(grid, shape, left, top)) != null; top++) after = lower;
                        int score = after == null ? greatest : evaluate(after);
                        if (score > greatest) best = after;
                        greatest = Math.max(greatest, score);
                    }
                }
                grid = best;
                for (int y = 0; y < H && grid != null; y++) {
                    int count = 0;
                    for (char[] column : grid) count += column[y] != 0 ? 1 : 0;
                    if (count > 0 && y < 2) grid = null;
                    if (count < W) continue;
                    lines++;
                    for (char[] column : grid) System.arraycopy(column, 0, column, 1, y);
                }
            }
        }
        System.out.println((double) lines / games);
    }
}
