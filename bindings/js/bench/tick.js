// Times a tick of a crowd here and in native code with SSE4.2, in turns, and fails if it takes over 3 times as long here.
//
//   node tick.js COMMAND GRAPH

import { execFileSync } from "node:child_process";
import { Program, World } from "affectgraph";

const [command = "", graph = ""] = process.argv.slice(2);
const CHARACTERS = 10_000;
const TURNS = 5;
const ROUNDS = 7;
const TICKS = 600;
const MOST = 3;

function native() {
  const options = ["--characters", String(CHARACTERS), "--neighbors", "0", "--instructions", "sse4.2", "--json"];
  const report = execFileSync(command, ["bench", graph, ...options], { encoding: "utf8" });
  return Number(/"ms_per_tick":([^,}]+)/.exec(report)?.[1]);
}

/** The work of the command's `bench`: everyone has traits and feelings of their own, and each tick's notices are drained. */
function here() {
  const program = Program.load(graph);
  const world = new World(program, { ticksPerSecond: 60 });
  world.spawnMany(Uint32Array.from({ length: CHARACTERS }, (_, index) => index));
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    let share = 0;
    for (const { name, range, isSettable } of program.nodes.map((name) => program.node(name))) {
      if (!isSettable || range === null) continue;
      const next = () => range.low + (range.high - range.low) * (0.1 + 0.8 * (share = (share + 0.618033988749895) % 1));
      world.setAll(name, Float32Array.from({ length: CHARACTERS }, next));
    }
    world.drainOutbox();
    const start = performance.now();
    for (let tick = 0; tick < TICKS; tick++) {
      world.step();
      world.drainOutbox();
    }
    best = Math.min(best, (performance.now() - start) / TICKS);
  }
  world.free();
  return best;
}

// Each keeps its best turn, so that a busy moment counts against neither.
const turns = Array.from({ length: TURNS }, () => ({ native: native(), here: here() }));
const [wasm, rust] = [Math.min(...turns.map((turn) => turn.here)), Math.min(...turns.map((turn) => turn.native))];
console.log(
  `A tick of ${CHARACTERS} takes ${wasm.toFixed(3)} ms in Node.js and ${rust.toFixed(3)} ms natively with SSE4.2.`,
);
console.log(`That is ${(wasm / rust).toFixed(2)} times as long, and the target is ${MOST}.`);
if (!(wasm / rust <= MOST)) process.exitCode = 1;
