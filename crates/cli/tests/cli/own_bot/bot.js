// Plays some games, and prints their mean lines. Its grid is one flat array from the floor, with null for an empty cell.
/* global console, logOption, logTurn, process, require */
require("./linesmith_log.js");

const [W, H] = [10, 8];
const genome = { height: 0.31, holes: 0.12, bumpiness: 0.27 };

function evaluate(grid) {
  const h = Array.from({ length: W }, (_, x) => Math.floor(grid.findLastIndex((c, i) => i % W === x && c !== null) / W) + 1);
  const height = h.reduce((a, b) => a + b);
  const holes = height - grid.filter((cell) => cell !== null).length;
  const bumpiness = h.slice(1).reduce((sum, own, x) => sum + Math.abs(own - h[x]), 0);
  let score = genome.height * height + genome.holes * holes + genome.bumpiness * bumpiness;
  logOption(grid, score);
  return score;
}

const pieces = require("fs").readFileSync("pieces.txt", "utf8").trim().split("\n");
const games = Number(process.argv[2]);
let [lines, random] = [0, 1];
for (let game = 0; game < games; game++) {
  for (let grid = Array(W * H).fill(null); grid; ) {
    logTurn(grid);
    random = (random * 48271) % 2147483647;
    let [best, least] = [null, 9999];
    for (const shape of pieces[random % 7].split(" ").map((text) => text.split("/").reverse())) {
      const cells = shape.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "X" ? [y * W + x] : [])));
      for (let left = 0; left + shape[0].length <= W; left++) {
        let row = H;
        while (row > 0 && cells.every((cell) => (grid[cell + left + (row - 1) * W] ?? null) === null)) row--;
        if (row + shape.length > H) continue;
        const placed = grid.map((cell, i) => (cells.includes(i - left - row * W) ? 0 : cell));
        const kept = placed.filter((_, i) => placed.slice(i - (i % W), i - (i % W) + W).includes(null));
        const after = [...kept, ...Array(W * H - kept.length).fill(null)];
        const score = evaluate(after);
        if (score < least) [best, least] = [{ after, rows: H - kept.length / W }, score];
      }
    }
    lines += best?.rows ?? 0;
    grid = best?.after;
  }
}
console.log(lines / games);
