// What the package's types must allow, and refuse. .ci/lint_page checks this file, and nothing runs it.
import { type Evaluation, LinesmithError, Player, evaluate, fitness, resume, train } from "../linesmith.js";

const run = await train({ board: "10x10", generations: 5, genetic: { elite: 0.5 }, onGeneration: (row) => row.median > 9 });
const measured: Evaluation = await evaluate(await resume(run, { generations: 9 }), { games: 10, tapHz: 12, hold: true });
const scores: number[] = await fitness([[1, 2]], { features: ["holes", "bumpiness"] });
const move = (await Player.load(run.weights)).bestMove([[0, 1]], "T", { preview: "IO", held: null });
const column: number | undefined = move?.column;
console.log(measured.meanLines, scores, column, LinesmithError);

// @ts-expect-error: no such option
await train({ generatoins: 5 });
// @ts-expect-error: no number
await evaluate("bcts", { games: "many" });
// @ts-expect-error: there may be no move
console.log(move.shape);
