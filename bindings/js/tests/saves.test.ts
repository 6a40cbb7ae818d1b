import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Program, World } from "affectgraph";
import { finalDigest, firstHalf } from "./scene.js";
import { data, graph, near, refused, textOf, worldOf } from "./support.js";

const orchard = Program.load(data("bindings/scene/mind.ron"));
const digest = textOf("bindings/scene/digest.txt").trim();
const halfway = readFileSync(data("bindings/scene/halfway.snapshot"));
const fixture = (name: string) => readFileSync(data(`tests/fixtures/${name}`));

test("the shared scene gives its digest, and saves the bytes that Rust does", () => {
  const world = firstHalf(orchard);
  assert.deepEqual(world.snapshot(), new Uint8Array(halfway));
  assert.equal(finalDigest(world), digest);
});

test("Rust's snapshot goes on to the digest, from any kind of bytes", () => {
  const padded = Buffer.concat([Buffer.alloc(3), halfway]).subarray(3);
  for (const bytes of [halfway, padded, new Uint8Array(halfway).buffer]) {
    const world = new World(orchard, { ticksPerSecond: 20 });
    assert.ok(world.restore(bytes).isEmpty);
    assert.deepEqual([world.ticks, world.seed], [100, 7]);
    assert.equal(finalDigest(world), digest);
  }
});

test("a clone is a checkpoint", () => {
  const world = firstHalf(orchard);
  const checkpoint = world.clone();
  world.set(1, "Fear", 1);
  assert.notEqual(finalDigest(world), digest);
  world.free();
  assert.equal(finalDigest(checkpoint), digest);
});

test("the released worlds and characters open", () => {
  // Fear is held for a second and then halves in two. Dread's learned half has halved, above a standing of an eighth.
  const bitten = { Nerves: 0.75, Hurt: 2, Fear: 0.4, Gloom: -0.37, Dread: 0.375, Wounds: 2, "Body/Pain": 0.25 };
  const program = Program.load(data("tests/fixtures/mind.ron"));
  for (const version of ["v1", "v2"]) {
    const [whole, younger] = [worldOf(program), worldOf(program)];
    younger.spawnThing(9, { tags: ["wolf"] });
    assert.ok(whole.restore(fixture(`${version}-world.snapshot`)).isEmpty);
    assert.ok(younger.import(fixture(`${version}-ann.snapshot`)).isEmpty);
    for (const world of [whole, younger]) {
      for (const [node, value] of Object.entries(bitten)) near(world.get(1, node), value);
      assert.deepEqual(
        [world.state(1, "Face"), world.pick(1, "Plan").subject, world.archetype(1)],
        ["Pale", 9, "Guard"],
      );
    }
  }
});

test("the released village opens, with its gossip", () => {
  const program = Program.load(data("tests/fixtures/v2-village.ron"));
  const [village, elsewhere] = [worldOf(program), worldOf(program)];
  village.restore(fixture("v2-village.snapshot"));
  elsewhere.import(fixture("v2-bo.snapshot"));
  for (const world of [village, elsewhere]) {
    const [record] = world.memories(2, "Crimes");
    const event = { stimulus: "Theft", actor: 9, target: 8, teller: 1, intensity: 2, note: 99 };
    assert.deepEqual(record, {
      ...{ stimulus: "Theft", subject: 9, amount: 1, ageSeconds: 3, secondsLeft: 47 },
      event: { ...event, id: record?.event?.id, details: { worth: 7, goods: [50, 51] } },
    });
  }
  assert.deepEqual(village.getAll("Approval"), Float32Array.of(-50, -30, -10));
  assert.equal(village.bound("player"), 9);
});

test("a damaged snapshot is refused, and changes nothing", () => {
  const world = firstHalf(orchard);
  for (let place = 0; place < halfway.length; place += 7) {
    const flipped = Uint8Array.from(halfway, (byte, index) => (index === place ? byte ^ 4 : byte));
    refused("Unreadable", /snapshot/, () => world.restore(flipped));
    refused("Unreadable", /snapshot/, () => world.import(halfway.subarray(0, place)));
  }
  refused("Unreadable", /recording/, () => world.restore(fixture("v2-bite.recording")));
  assert.equal(finalDigest(world), digest);
});

test("a reload keeps the state, and reports what it could not", () => {
  const face = (states: string) => `"Face": Label(by: Bands(of: "Joy", from: {${states}}))`;
  const old = `"Fear": Emotion(), "Joy": Emotion(), "Gone": Trait(), "Liking": Sentiment(), ${face(`"Flat": 0, "Glad": 0.5`)}`;
  const world = worldOf(graph(old));
  world.spawn(1, { values: { Fear: 0.5, Joy: 1 } });
  world.setFeeling(1, "Liking", world.spawnThing(2, { tags: ["apple"] }), 0.5);
  const patched = graph(`"Dread": Emotion(was: ["Fear"]), "Joy": Emotion(range: (0, 0.75)), "New": Trait(),
    "Liking": Sentiment(per: Tags), ${face(`"Flat": 0, "Beaming": 0.5`)}`);
  const { text, ...migration } = world.reload(patched);
  assert.deepEqual(migration, {
    isEmpty: false,
    renamed: [{ from: "Fear", to: "Dread" }],
    dropped: [
      { kind: "state", name: "Glad", node: "Face" },
      { kind: "node", name: "Gone" },
    ],
    defaulted: ["New"],
    clamped: [{ node: "Joy", count: 1 }],
    changed: [{ kind: "per", name: "Liking" }],
  });
  assert.match(text, /Gone/);
  assert.deepEqual([world.get(1, "Dread"), world.get(1, "Joy")], [0.5, 0.75]);
  assert.equal(world.program, patched);
});

test("a character goes away, comes back and catches up", () => {
  const world = worldOf(graph(`"Grief": Mood(decay: HalfLife(3600))`), 1, 2);
  world.setAll("Grief", [1, 1]);
  const away = world.export([1]);
  refused("IdTaken", /id 1/, () => world.import(away));
  world.despawn(1);
  world.import(away);
  world.catchUp([1], 7200);
  near(world.get(1, "Grief"), 0.25, 0.02);
  assert.deepEqual([world.get(2, "Grief"), world.ticks], [1, 0]);
});

test("a skip moves the clock, and fires triggers on the way", () => {
  const nodes = `"Grudge": Sentiment(decay: HalfLife(3600)), "Forgiven": Stimulus(when: "Grudge < 0.1", among: Known("Grudge"))`;
  const world = worldOf(graph(nodes), 1, 2);
  world.setFeeling(1, "Grudge", 2, 0.8);
  world.skip(8 * 3600);
  const [notice] = world.drainOutbox();
  assert.ok(notice?.kind === "trigger");
  assert.deepEqual([notice.who, notice.stimulus, notice.subject, world.ticks], [1, "Forgiven", 2, 8 * 3600]);
  near(notice.tick, 3 * 3600, 2);
  refused("BadSkip", /skip/, () => world.skip(1e300));
  assert.throws(() => world.skip(-1), RangeError);
});

test("a recording has the header of its kind, the graph, and what was done", () => {
  const header = fixture("v2-bite.recording").subarray(0, 8);
  const world = firstHalf(orchard);
  assert.equal(world.recentRecording(), null);
  world.record();
  world.recordRecent(60);
  const start = Buffer.from(world.drainRecording());
  world.setName(1, "Annabel");
  world.step(5);
  const [more, recent] = [Buffer.from(world.drainRecording()), Buffer.from(world.recentRecording() ?? [])];
  assert.deepEqual([start.subarray(0, 8), recent.subarray(0, 8)], [header, header]);
  assert.ok(start.includes("too scared to eat") && more.includes("Annabel") && recent.includes("Annabel"));
  world.stopRecording();
  world.step();
  assert.deepEqual([world.drainRecording().length, world.recentRecording()], [0, null]);
});
