import assert from "node:assert/strict";
import { test } from "node:test";
import { AffectgraphError, Program, type World } from "affectgraph";
import { graph, refused, worldOf } from "./support.js";

const times = (count: number, each: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => each(index));

test("input that is too deep or too large is refused with a message", () => {
  refused("Load", /64/, () => Program.read(`Graph(nodes: ${"[".repeat(1e6)}`));
  refused("Load", /comment/, () => Program.read("/*".repeat(1e6)));
  for (const formula of ["(".repeat(4000), `${"-".repeat(4000)}1`, `${"1^".repeat(2000)}1`, `${"1+".repeat(2000)}1`]) {
    refused("Load", /64|256/, () => graph(`"A": Formula(is: "${formula}")`));
  }
  refused("Load", /larger than 64 MiB/, () => Program.read(" ".repeat(70 << 20)));
});

test("the deepest formulas and long chains fit on the stack", () => {
  const nested = `${"abs(".repeat(60)}${times(190, () => "In").join(" + ")}${")".repeat(60)}`;
  const world = worldOf(graph(`"In": Signal(value: 1), "A": Formula(is: "${nested}", range: (0, 1000))`), 1);
  assert.equal(world.get(1, "A"), 190);

  const chain = (count: number) =>
    times(count, (index) => `"N${count - index}": Formula(is: "N${count - index - 1}")`).join();
  const long = worldOf(graph(`${chain(30_000)}, "N0": Signal(value: 1)`), 1);
  long.skip(10);
  assert.equal(long.get(1, "N30000"), 1);
  refused("Load", /loop|itself/, () => graph(`${chain(30_000)}, "N0": Formula(is: "N30000")`));

  const toward = worldOf(graph(`${chain(120)}, "N0": Sentiment()`), 1);
  toward.setFeeling(1, "N0", 2, 0.5);
  assert.deepEqual([toward.feeling(1, "N120", 2), toward.reasons(1, "N120", 2).value], [0.5, 0.5]);

  const ring = times(30_000, (index) => `Rest(from: "N${index}", to: "N${(index + 1) % 30_000}", weight: 0.5)`);
  const looped = worldOf(graph(times(30_000, (index) => `"N${index}": Emotion()`).join(), ring.join()), 1);
  looped.skip(10);
  assert.equal(looped.get(1, "N0"), 0);
});

test("running out of memory is an error, after which the engine works", () => {
  const wide = graph(times(10_000, (index) => `"N${index}": Trait()`).join());
  const world = worldOf(wide, 0);
  const ids = (count: number) => Uint32Array.from({ length: count }, (_, index) => index + 1);
  refused("OutOfMemory", /memory/, () => world.spawnMany(ids(200_000)));
  assert.deepEqual(world.characters(), [0]);

  // Address space that is only reserved costs the machine nothing, and a spawn that fails has reserved its room.
  const hoard: World[] = [];
  for (let count = 32_768; count >= 256;) {
    const other = worldOf(wide);
    hoard.push(other);
    try {
      other.spawnMany(ids(count), { archetype: "None" });
    } catch (error) {
      assert.ok(error instanceof AffectgraphError);
      if (error.code !== "UnknownName") count /= 2;
    }
  }
  const crash = refused("Crashed", /ran out of memory/, () => world.restore(new Uint8Array(1 << 28)));
  assert.ok(crash.cause instanceof Error);
  refused("Crashed", /lost/, () => world.get(0, "N0"));
  world.free();
  assert.equal(worldOf(graph(`"A": Trait(value: 0.5)`), 1).get(1, "A"), 0.5);
});
