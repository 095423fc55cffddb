import java.util.List;
import java.util.Locale;

final class Game {
    public static void main(String[] words) {
        Object[] grid = {new boolean[6], new Object[] {"red", 2, true, 'T', 0, null}, "XXXX.."};
        for (Bot.Move move : List.of(Bot.bestMove(grid, 'S', "", 'o', true), Bot.bestMove(grid, 'S', "O", null, true))) {
            System.out.println(move.shape + " " + move.column + " " + move.row + " " + move.hold);
        }
        System.out.printf(Locale.ROOT, "%.4f%n", Bot.score(grid, "XX/XX", 4, Bot.DROP));
    }
}
