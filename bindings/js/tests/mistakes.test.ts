import assert from "node:assert/strict";
import { test } from "node:test";
import { Cast, Program, World, Worlds } from "affectgraph";
import { graph, refused, untyped, worldOf } from "./support.js";

const program = graph(
  `"Gift": Stimulus(details: {"item": Subject, "worth": Number(1)}), "Joy": Emotion(), "Liking": Sentiment(decay: Never),
  "Given": Memory(hold: 10)`,
  `Push(from: "Gift", to: "Liking", weight: 0.5), Push(from: "Gift", to: "Given", weight: 1, about: "item")`,
);

test("large ids come back whole", () => {
  const [safe, first, second, last] = [Number.MAX_SAFE_INTEGER, 2n ** 53n, 2n ** 53n + 1n, 2n ** 64n - 1n];
  const world = new World(program, { ticksPerSecond: 1, seed: last });
  world.spawnMany([7n, safe, first, second]);
  world.spawn(last, { standings: { Liking: { "9007199254740993": 0.25 } } });
  world.send("Gift", { actor: second, target: last, note: last, details: { item: second, worth: 3 } });
  assert.deepEqual([world.characters(), world.seed], [[7, safe, first, second, last], last]);
  assert.deepEqual([...world.feelings(last, "Liking")], [[second, 0.75]]);
  const event = world.memories(last, "Given")[0]?.event;
  assert.deepEqual([event?.note, event?.details], [last, { item: second, worth: 3 }]);
});

test("what is no id is refused, wherever an id goes", () => {
  const world = worldOf(program, 0, 1);
  const before = world.digest();
  const calls = [
    (id: never) => world.spawn(id),
    (id: never) => world.get(id, "Joy"),
    (id: never) => world.spawnMany([5, id]),
    (id: never) => world.send("Gift", { target: id, details: { item: 1 } }),
    (id: never) => world.send("Gift", { target: 1, details: { item: id } }),
    (id: never) => world.setNeighbors(1, [[id, 1]]),
    (id: never) => world.setStanding(1, "Liking", id, 1),
    (id: never) => (world.seed = id),
  ];
  for (const call of calls) {
    for (const id of [-1, 0.5, NaN, Infinity, 2 ** 53, -1n, 2n ** 64n, "Ann", true, {}]) {
      assert.throws(() => call(untyped(id)), /must be|pass a bigint|is a subject/);
    }
  }
  assert.throws(() => world.spawn(2 ** 53), { name: "RangeError", message: /pass a bigint/ });
  assert.throws(() => world.forget(Int32Array.of(-1)), RangeError);
  assert.equal(world.digest(), before);
});

test("a misspelt option is refused, with a suggestion", () => {
  const world = worldOf(program, 1);
  const calls = {
    ticksPerSecond: () => new World(program, untyped({ tickspersecond: 30 })),
    values: () => world.spawn(2, untyped({ value: {} })),
    tags: () => world.spawnThing(2, untyped({ tag: [] })),
    target: () => world.send("Gift", untyped({ traget: 1 })),
    targets: () => world.sendMany("Gift", untyped({ target: [1] })),
    includes: () => Program.read("", untyped({ include: {} })),
  };
  for (const [meant, call] of Object.entries(calls)) {
    assert.throws(call, { name: "TypeError", message: new RegExp(`did you mean "${meant}"`) });
  }
  assert.throws(() => world.spawn(2, untyped({ Joy: 1 })), /the options are archetype, values/);
  assert.throws(() => world.spawn(2, { tags: untyped("orc") }), /`tags` must be an array/);
  assert.throws(() => world.send("Gift", untyped(1)), /the options must be an object/);
  assert.throws(() => new World(program, untyped(undefined)), /ticksPerSecond/);
});

test("the engine's refusals have a code and a remedy", () => {
  const world = worldOf(program, 1);
  world.spawnThing(2);
  assert.match(refused("UnknownName", /did you mean "Joy"/, () => world.get(1, "Joi")).stack ?? "", /mistakes\.test/);
  refused("WrongKind", /"Joy" is not one/, () => world.feeling(1, "Joy", 2));
  refused("UnknownId", /id 3/, () => world.get(3, "Joy"));
  refused("NotACharacter", /thing/, () => world.get(2, "Joy"));
  refused("IdTaken", /in use/, () => world.spawn(2));
  refused("NotANumber", /usable/, () => world.set(1, "Joy", NaN));
  refused("BadDetail", /"item"/, () => world.send("Gift", { target: 1 }));
  for (const rate of [0, -1, NaN]) refused("BadTick", /tick/, () => new World(program, { ticksPerSecond: rate }));
  for (const time of [-1, NaN, Infinity]) assert.throws(() => world.advance(time), RangeError);
  assert.throws(() => world.step(0.5), RangeError);
  assert.throws(() => world.set(1, "Joy", untyped("1")), TypeError);
});

test("no wrong argument of any call gets as far as a crash", () => {
  const wrong = [
    undefined,
    null,
    1,
    -1,
    NaN,
    "Joy",
    "Gift",
    "Liking",
    "",
    [],
    [1],
    [[1]],
    {},
    1n,
    true,
    Symbol(),
    () => 1,
    program,
  ];
  const worlds = new Worlds();
  worlds.insert("Joy", worldOf(program, 1));
  for (const object of [worldOf(program, 1), worlds, Cast.read("Cast(format: 1)", program), program]) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)));
    for (const [name, { value }] of members.filter(([name]) => name !== "constructor" && name !== "free")) {
      if (typeof value !== "function") continue;
      for (const given of wrong.flatMap((a) => wrong.flatMap((b) => [1, "x", undefined].map((c) => [a, b, c, c])))) {
        try {
          Reflect.apply(value as () => unknown, object, given);
        } catch (error) {
          assert.doesNotMatch(String(error), /crash|Cannot|is not a function|not iterable/, name);
        }
      }
    }
  }
});

test("what has been freed says so, and a world outlives its program", () => {
  const own = graph(`"Joy": Emotion()`);
  let world: World;
  {
    using scoped = worldOf(own, 1);
    world = scoped;
    own.free();
    assert.deepEqual([world.get(1, "Joy"), world.program.nodes], [0, ["Joy"]]);
  }
  refused("Freed", /this World has been freed/, () => world.step());
  refused("Freed", /this Program has been freed/, () => worldOf(own));
  world.free();
});
