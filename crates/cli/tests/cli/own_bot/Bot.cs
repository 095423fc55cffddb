// Plays some games, and prints their mean lines. Its grid is a table of truths by column, and then from the floor.
using System;
using System.IO;
using System.Linq;

public static class Bot
{
    const int W = 10, H = 8;

    static double Evaluate(bool[,] grid)
    {
        int[] h = Enumerable.Range(0, W).Select(x => Enumerable.Range(0, H).Max(y => grid[x, y] ? y + 1 : 0)).ToArray();
        int holes = h.Sum() - grid.Cast<bool>().Count(cell => cell);
        int bumpiness = Enumerable.Range(1, W - 1).Sum(x => Math.Abs(h[x] - h[x - 1]));
        double score = -0.31f * h.Sum() - 0.12f * holes - 0.27f * bumpiness;
        LinesmithLog.Option(grid, score);
        return score;
    }

    public static void Main(string[] arguments)
    {
        string[] pieces = File.ReadAllLines("pieces.txt");
        long random = 1, lines = 0, games = long.Parse(arguments[0]);
        for (int game = 0; game < games; game++)
        {
            for (bool[,] grid = new bool[W, H]; ; )
            {
                LinesmithLog.Turn(grid);
                random = random * 48271 % 2147483647;
                bool[,] best = null;
                double greatest = -9999;
                foreach (string[] shape in pieces[random % 7].Split(' ').Select(text => text.Split('/').Reverse().ToArray()))
                {
                    var cells = shape.SelectMany((row, y) => row.Select((mark, x) => new { mark, x, y })).Where(c => c.mark == 'X').ToArray();
                    for (int left = 0; left + shape[0].Length <= W; left++)
                    {
                        int row = H;
                        while (row > 0 && cells.All(c => c.y + row > H || !grid[c.x + left, c.y + row - 1])) row--;
                        if (row + shape.Length > H) continue;
                        bool[,] after = (bool[,])grid.Clone();
                        foreach (var c in cells) after[c.x + left, c.y + row] = true;
                        double score = Evaluate(after);
                        if (score > greatest) best = after;
                        greatest = Math.Max(greatest, score);
                    }
                }
                if (best == null) break;
                int[] kept = Enumerable.Range(0, H).Where(y => Enumerable.Range(0, W).Any(x => !best[x, y])).ToArray();
                lines += H - kept.Length;
                for (int cell = 0; cell < W * H; cell++) grid[cell % W, cell / W] = cell / W < kept.Length && best[cell % W, kept[cell / W]];
            }
        }
        Console.WriteLine(((double)lines / games).ToString(System.Globalization.CultureInfo.InvariantCulture));
    }
}
