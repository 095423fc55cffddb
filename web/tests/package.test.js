// The package, as a program that has installed it uses it. The command is its oracle.
// LINESMITH_WEB names the folder that web/build has written, and LINESMITH the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "linesmith-"));
process.chdir(folder);
after(() => rmSync(folder, { recursive: true }));

const output = (program, words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
const command = (words) => output(process.env.LINESMITH, words.split(" "));
writeFileSync("package.json", '{"type": "module"}');
output("npm", ["install", "--offline", "--no-audit", output("npm", ["pack", process.env.LINESMITH_WEB]).trim()]);
writeFileSync("entry.js", 'export * from "linesmith";');
const { LinesmithError, Player, evaluate, exportPlayer, features, fitness, presets, resume, train } = await import(
  pathToFileURL("entry.js")
);

const SMALL = { board: "5x6", games: 2, population: 6, seed: 1 };
const FLAGS = "--board 5x6 --games 2 --population 6 --seed 1";
const WELL = Array(4).fill("XXXXXXXXX.");
const emptyGrid = () => Array.from({ length: 20 }, () => Array(10).fill(0));

/** Plays a move, and gives the grid with its full rows cleared. */
function played(grid, move) {
  for (const [i, j] of move.cells(grid)) {
    assert.equal(grid[i][j], 0);
    grid[i][j] = 1;
  }
  return [...emptyGrid(), ...grid.filter((row) => row.includes(0))].slice(-20);
}

test("a run has the command's weights on any threads, and goes on in either", async () => {
  command(`train ${FLAGS} --generations 3 --optimizer genetic --set genetic.elite=0.5 --bound holes=-9..-1 --out run`);
  const options = { ...SMALL, generations: 3, optimizer: "genetic", genetic: { elite: 0.5 }, bound: { holes: [-9, -1] } };
  for (const threads of [1, 3]) {
    const run = await train({ ...options, threads });
    assert.deepEqual(JSON.parse(await exportPlayer(run)).weights, JSON.parse(readFileSync("run/weights.json")).weights);
    assert.deepEqual(run.weights, JSON.parse(command("export run --format flat")));
    mkdirSync(`on-${threads}`);
    writeFileSync(`on-${threads}/checkpoint.bin`, run.checkpoint);
  }
  const longer = await resume("run", { generations: 5 });
  command("resume on-1 --generations 5");
  assert.deepEqual(longer.weights, JSON.parse(command("export on-1 --format flat")));
});

test("a callback sees each generation and ends the run, and a stopped run is not lost", async () => {
  const seen = [];
  const run = await train({ ...SMALL, generations: 99, onGeneration: (row) => seen.push(row) === 3 });
  assert.deepEqual([seen.map((row) => row.generation), seen[1]], [[1, 2, 3], run.history[1]]);

  const [control, cause] = [new AbortController(), new Error("mine")];
  const throwing = () => Promise.reject(cause);
  for (const options of [{ signal: control.signal, onGeneration: () => control.abort() }, { onGeneration: throwing }]) {
    const error = await train({ ...SMALL, generations: 1e6, ...options }).catch((error) => error);
    assert.deepEqual([error.code, error.cause], ["interrupted", options.signal ? undefined : cause]);
    assert.equal((await resume(error.run, { generations: 3 })).history[2].median, run.history[2].median);
  }
  const endless = evaluate("champion", { games: 1000, signal: AbortSignal.timeout(200) });
  await assert.rejects(endless, { code: "interrupted" });
});

test("a run that is copied or saved as JSON keeps its rules, and goes on", async () => {
  const run = await train({ ...SMALL, hold: true, generations: 1 });
  writeFileSync("saved.json", JSON.stringify(run));
  for (const copy of [structuredClone(run), JSON.stringify(run), JSON.parse(JSON.stringify(run)), "saved.json"]) {
    const { rules, weights } = await Player.load(copy);
    assert.deepEqual([rules.board, rules.hold, weights], ["5x6", true, run.weights]);
    assert.equal((await resume(copy, { generations: 2, noScore: true })).history.length, 2);
  }
  const { rules } = JSON.parse(command("eval saved.json --games 1 --json"));
  assert.deepEqual([rules.board, rules.hold], ["5x6", true]);
});

test("a run with no generation says so, and a search for features can be stopped within one", async () => {
  const warnings = [];
  await train({ game: "nes", seconds: 0.01, onWarning: ({ message }) => warnings.push(message) });
  assert.match(warnings.join(), /no generation has finished/);
  const error = await train({ optimizer: "discover", signal: AbortSignal.timeout(100) }).catch((error) => error);
  assert.deepEqual([error.code, error.run.history], ["interrupted", []]);
});

test("evaluate gives the command's figures, by games and by the estimate", async () => {
  for (const [flags, options] of [["--games 50", { games: 50 }], ["--estimate --precision 30%", { estimate: true, precision: "30%" }]]) {
    const expected = JSON.parse(command(`eval bcts --board 10x8 --seed 1 --json ${flags}`));
    const measured = await evaluate("bcts", { board: [10, 8], seed: 1, ...options });
    assert.deepEqual([measured.meanLines, measured.pieces], [expected.mean_lines, expected.pieces]);
    assert.equal(measured.perGame?.length, options.games);
  }
});

test("fitness plays all rows on the same pieces", async () => {
  const options = { features: ["holes", "landing_height"], board: "6x8", games: 20, estimate: false, seed: 1 };
  const [good, scaled, bad] = await fitness([[-4, -1], new Float64Array([-8, -2]), [4, 1]], options);
  assert.ok(good === scaled && good > 5 * bad, `${[good, scaled, bad]}`);
});

test("a player's moves are those of its generated code, for weights and for a net", async () => {
  for (const name of ["champion", "hazard-fast"]) {
    command(`export ${name} -o ${name}.cjs --format javascript`);
    const generated = (await import(pathToFileURL(`${name}.cjs`))).default;
    const player = await Player.load(name);
    let grid = emptyGrid();
    for (const piece of "TSZLJOI".repeat(8)) {
      const [own, other] = [player.bestMove(grid, piece), generated.bestMove(grid, piece)];
      assert.deepEqual([own.shape, own.column, own.row, own.keys.at(-1)], [other.shape, other.column, other.row, "drop"]);
      grid = played(grid, own);
    }
  }
});

test("every game's player takes a tetris, and says how", async () => {
  const deep = Array(9).fill(WELL[0]);
  for (const [name, options] of [["nes", {}], ["nes-fast", { das: true, reaction: 18 }], ["versus", {}], ["tetrio", {}]]) {
    const player = await Player.load(name, options);
    const move = player.bestMove(name.startsWith("nes") ? WELL : deep, "I", { preview: "O", mayHold: false });
    assert.deepEqual([move.shape, move.column, move.row, move.hold], ["X/X/X/X", 9, 0, false], name);
    assert.ok(move.keys.includes("right") && Boolean(move.taps) === name.startsWith("nes"), name);
    assert.equal(move.charge !== null, "das" in options);
  }
  const held = (await Player.load("bcts", { hold: true })).bestMove(deep, "S", { held: "I" });
  assert.deepEqual([held.hold, held.keys[0], held.shape], [true, "hold", "X/X/X/X"]);
  assert.equal((await Player.load("bcts", { board: "4x4" })).bestMove(Array(4).fill("X.X."), "O"), null);
});

test("a player comes from a name, weights, a file's text or bytes, a path or another player", async () => {
  const bcts = await Player.load("bcts");
  const text = await exportPlayer(bcts, { noScore: true });
  writeFileSync("wide.json", Buffer.from(`\ufeff${text}`, "utf16le"));
  const sources = [bcts, bcts.weights, text, JSON.parse(text), readFileSync("wide.json"), "wide.json", pathToFileURL("wide.json")];
  for (const player of await Promise.all(sources.map((source) => Player.load(source)))) {
    assert.deepEqual(player.weights, bcts.weights);
  }
  assert.deepEqual((await Player.load([-4, -1], { features: "holes,bumpiness" })).weights, { holes: -4, bumpiness: -1 });
  assert.ok((await presets()).some(({ name }) => name === "hazard") && "bcts" in (await features()).sets);
});

test("bad input is refused with its cause, in JavaScript's words", async () => {
  const player = await Player.load("bcts");
  for (const [call, cause] of [
    [() => train({ generatoins: 3 }), /generatoins.*generations/],
    [() => train({ tap_hz: 3 }), /tapHz/],
    [() => train({ population: NaN }), /population is NaN/],
    [() => train({ evaluator: "ls" }), /no option/],
    [() => train("bcts"), /give an object/],
    [() => evaluate("bcts", { games: 0 }), /games/],
    [() => evaluate(undefined), /no player/],
    [() => evaluate("missing.json"), /cannot be read/],
    [() => resume({ holes: -1 }), /no run/],
    [() => train({ from: "bcts" }), /start/],
    [() => train({ signal: new AbortController() }), /controller's signal/],
    [() => train({ onGeneration: 1 }), /no function/],
    [() => player.bestMove([WELL[0], ".".repeat(10)], "T"), /float.*top first/],
    [() => player.bestMove(WELL, "T").cells(), /needs the grid/],
    [() => fitness([1, 2]), /a row for each candidate/],
    [() => fitness([[1, 2]]), /2 numbers for 8 features.*`features`/],
    [() => Player.load("bctss"), /bcts/],
    [() => Player.load({ holes: Infinity }), /a weight is Infinity/],
    [() => player.bestMove([[0, 1]], "T"), /2 cells/],
    [() => player.bestMove([...WELL, ...emptyGrid()], "T"), /top first/],
    [() => player.bestMove(WELL, 3), /not a piece/],
    [() => player.bestMove(WELL, "T", "IO"), /preview/],
    [() => player.bestMove(WELL, "T", { next: "I" }), /next.*preview/],
    [() => player.bestMove(WELL, "T", { held: "I" }), /hold: true/],
    [() => player.bestMove(WELL, "T", { combo: 1 }), /game: "guideline"/],
  ]) {
    await assert.rejects(async () => call(), (error) => error instanceof LinesmithError && !assert.match(error.message, cause));
  }
  const warnings = [];
  await evaluate("bcts", { board: "4x4", games: 1, beamWidth: 1, terms: 3, onWarning: (warning) => warnings.push(warning) });
  assert.ok(warnings.some(({ code, setting }) => code === "no-effect" && setting === "terms"), JSON.stringify(warnings));
});

test("a program ends by itself once its work is done", () => {
  const program = `import { train } from "linesmith"; console.log((await train(${JSON.stringify({ ...SMALL, generations: 1 })})).seed);`;
  assert.equal(output(process.execPath, ["--input-type=module", "--eval", program]), "1\n");
});
