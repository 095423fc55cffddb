const assert = require("assert");
const fs = require("fs");
const vm = require("vm");
const required = require("./bot.js");

// A script tag runs the file with neither `module` nor `require`.
const inABrowser = vm.runInNewContext(`${fs.readFileSync("bot.js", "utf8")}; linesmithPlayer`);

const grid = [new Array(6).fill(null), ["red", 2, true, {}, [0, 0, 0], ""], "XXXX.."];
for (const move of [required.bestMove(grid, "S", null, "o"), inABrowser.bestMove(grid, "S", ["O"])]) {
  assert.equal(required.cells(grid, move).join(" "), "1,4 1,5 2,4 2,5");
  console.log(`${move.shape} ${move.column} ${move.row} ${move.hold}`);
}
console.log(required.score(grid, "XX/XX", 4).toFixed(4));

assert.deepEqual(required.bestMove(grid, "T", null, null), required.bestMove(grid, "T"));
assert.throws(() => required.cells(["XXXX.."], { shape: "XX/XX", column: 4, row: 0 }), /on top, to make 2/);
assert.throws(() => required.bestMove(grid, 3), /"3" is not a piece/);
assert.throws(() => required.bestMove(grid, "T", 3), /the preview is 3/);
assert.throws(() => required.bestMove([0, 0, 0, 0, 0, 0], "T"), /not an array of rows/);
assert.throws(() => required.bestMove(null, "T"), /not an array of rows/);
assert.throws(() => required.bestMove([new Array(6).fill("black")], "T"), /every cell/);
assert.throws(() => required.score(grid, "XX/XX", "3"), /the column is 3, of type string/);
assert.throws(() => required.score(grid, "XX/XX", 3, 2.5), /the row is 2.5/);
