const assert = require("assert");
const fs = require("fs");
const vm = require("vm");
const required = require("./bot.js");

// A script tag runs the file with neither `module` nor `require`.
const inABrowser = vm.runInNewContext(`${fs.readFileSync("bot.js", "utf8")}; linesmithPlayer`);

const grid = [new Array(6).fill(null), ["red", 2, true, {}, 0, ""], "XXXX.."];
for (const move of [required.bestMove(grid, "S", "", "o"), inABrowser.bestMove(grid, "S", ["O"])]) {
  assert.equal(required.cells(grid, move).join(" "), "1,4 1,5 2,4 2,5");
  console.log(`${move.shape} ${move.column} ${move.row} ${move.hold}`);
}
console.log(required.score(grid, "XX/XX", 4).toFixed(4));
