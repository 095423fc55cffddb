// Times whole games of `bcts` under node against the native program's AVX2, on one thread and in turns.
//
//     node web/benchmark.js target/release/linesmith
import { execFileSync } from "node:child_process";

const { evaluate } = await import(new URL("../target/web/linesmith.js", import.meta.url).href);
const ROUNDS = 7;
const OPTIONS = { games: 512, cap: 10000, threads: 1, seed: 1 };
const WORDS = ["eval", "bcts", "--json", ...Object.entries(OPTIONS).map(([key, value]) => `--${key}=${value}`)];

function natively() {
  const env = { ...process.env, LINESMITH_BACKEND: "avx2" };
  return JSON.parse(execFileSync(process.argv[2], WORDS, { env, encoding: "utf8", stdio: "pipe" }));
}

/** @param {() => Promise<{ pieces: number }>} measure */
async function piecesASecond(measure) {
  const started = performance.now();
  return (await measure()).pieces / ((performance.now() - started) / 1000);
}

const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const [node, avx2] = [await piecesASecond(() => evaluate("bcts", OPTIONS)), await piecesASecond(natively)];
  rounds.push({ node: Math.round(node), avx2: Math.round(avx2), ratio: Number((node / avx2).toFixed(3)) });
}
console.table(rounds);
console.log("The median ratio is", rounds.map(({ ratio }) => ratio).sort((a, b) => a - b)[(ROUNDS - 1) / 2]);
