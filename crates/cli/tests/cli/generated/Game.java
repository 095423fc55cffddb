import java.util.List;
import java.util.Locale;

final class Game {
    public static void main(String[] words) {
        Object[] grid = {new boolean[6], new Object[] {"red", 2, true, 'T', new int[3], null}, "XXXX.."};
        for (Bot.Move move : List.of(Bot.bestMove(grid, 'S', "", 'o', true), Bot.bestMove(grid, 'S', "O", null, true))) {
            System.out.println(move.shape + " " + move.column + " " + move.row + " " + move.hold);
        }
        System.out.printf(Locale.ROOT, "%.4f%n", Bot.score(grid, "XX/XX", 4, Bot.DROP));
        for (Object[] bad : new Object[][] {null, {0, 0}, {new int[] {-1, -1, -1, -1, -1, -1}}}) {
            try {
                System.out.println("accepted: " + Bot.bestMove(bad, 'T'));
            } catch (IllegalArgumentException expected) {
                continue;
            }
        }
    }
}
