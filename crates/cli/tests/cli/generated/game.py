import bot

grid: bot.Grid = [[None] * 6, ["red", 2, True, (0, 0, 255), 0, ""], "XXXX.."]
for move in bot.best_move(grid, "S", held="o"), bot.best_move(grid, "S", ["O"]):
    assert move and move.cells(grid) == [(1, 4), (1, 5), (2, 4), (2, 5)]
    print(move.shape, move.column, move.row, str(move.hold).lower())
print(f"{bot.score(grid, 'XX/XX', 4):.4f}")
