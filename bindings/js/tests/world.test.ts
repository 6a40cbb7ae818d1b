import assert from "node:assert/strict";
import { test } from "node:test";
import { Cast, idOfName, idOfTags, World } from "affectgraph";
import { graph, near, refused, worldOf } from "./support.js";

const guard = graph(
  `"Temper": Trait(value: 0.5),
  "Bite": Stimulus(details: {"force": Number(1), "pack": Subjects}, requires: [(that: "target.Fear < 0.75", reason: "fled")]),
  "Howl": Stimulus(),
  "Hurt": Formula(is: "am(target) * event.force"),
  "Fear": Emotion(decay: HalfLife(1)),
  "Dread": Sentiment(decay: Never),
  "Wounds": Memory(range: (0, 10), hold: 60),
  "Hostile": Formula(is: "tagged(player, 'outlaw')"),
  "Pose": Label(by: Bands(of: "Fear", from: {"Easy": 0, "Pale": 0.3}), states: {"Pale": (lines: ["Off, {subject}!"])}),
  "Regard": Label(by: Bands(of: "Dread", from: {"Friend": -1, "Foe": 0.5}))`,
  `Push(from: "Hurt", to: "Fear", weight: 0.25), Push(from: "Bite", to: "Dread", weight: 0.5),
  Push(from: "Hurt", to: "Wounds", weight: 1), Push(from: "Howl", to: "Fear", weight: 0.25),
  Push(from: "Howl", to: "Fear", weight: 0.125, on: Witness)`,
  `named: ["player"], archetypes: {"Guard": (values: {"Temper": 0.75}, sentiments: {"Dread": {"@wolf": 0.125}}, tags: ["guard"])}`,
);

test("a character starts from its archetype and its options", () => {
  const world = worldOf(guard);
  world.spawnThing(9, { tags: new Set(["wolf"]) });
  world.spawn(1, { archetype: "Guard", tags: ["tall"], standings: { Dread: { 5: 0.5, "@ghost": 1 } } });
  world.spawn(2, { values: new Map([["Temper", 7]]), standings: { Dread: new Map([[9n, 0.25]]) } });
  assert.deepEqual([world.get(1, "Temper"), world.get(2, "Temper")], [0.75, 1]);
  assert.deepEqual(
    [world.feeling(1, "Dread", 9), world.feeling(1, "Dread", 5), world.feeling(2, "Dread", 9)],
    [0.125, 0.5, 0.25],
  );
  assert.deepEqual([world.hasTag(1, "guard"), world.hasTag(1, "tall"), world.hasTag(2, "tall")], [true, true, false]);
  assert.deepEqual([world.characters(), world.things(), world.indexOf(2)], [[1, 2], [9], 1]);

  world.setArchetype(1, null);
  world.setArchetype(2, "Guard");
  assert.deepEqual([world.archetype(1), world.archetype(2), world.feeling(1, "Dread", 9)], [null, "Guard", 0]);
  world.despawn(1);
  assert.deepEqual([world.contains(1), world.contains(9), world.indexOf(2)], [false, true, 0]);
});

test("an event with details tips a Label, leaves a record, and can be refused", () => {
  const world = worldOf(guard, 1);
  world.setName(9, "Wolf");
  const bite = { actor: 9, target: 1, note: 42, details: { force: 2, pack: [10, 11] } };
  assert.equal(world.send("Bite", bite), null);
  const [record] = world.memories(1, "Wounds");
  const event = { ...bite, id: record?.event?.id, stimulus: "Bite", teller: null, intensity: 1 };
  assert.deepEqual(record, { stimulus: "Bite", subject: 9, event, amount: 2, ageSeconds: 0, secondsLeft: 60 });
  const line = { key: "Pose/Pale/1", text: "Off, Wolf!", values: [{ placeholder: "subject", value: 9 }] };
  assert.deepEqual(world.drainOutbox(), [
    { kind: "label", tick: 0, who: 1, label: "Pose", from: "Easy", to: "Pale", event, line },
  ]);
  assert.deepEqual([world.drainOutbox(), world.droppedNotices], [[], 0]);

  assert.ok(world.allows("Bite", bite));
  world.send("Howl", { target: 1, intensity: 1.5 });
  const refusal = { stimulus: "Bite", actor: 9, target: 1, reason: "fled" };
  assert.deepEqual(
    [world.allows("Bite", bite), world.refusal("Bite", bite), world.send("Bite", bite)],
    [false, refusal, refusal],
  );
  assert.equal(world.get(1, "Fear"), 0.875);
});

test("feelings are toward subjects, and add up over those who are near", () => {
  const world = worldOf(guard, 1, 2);
  world.spawnThing(9, { tags: ["wolf"] });
  world.setStanding(1, "Dread", "@wolf", 0.25);
  world.send("Bite", { actor: 9, target: 1 });
  world.setFeeling(1, "Dread", 2, 0.25);
  world.setNeighbors(1, new Map([[9, 0.5]]));
  world.setNearness(1, 2, 1);
  assert.deepEqual([...world.neighbors(1)].flat(), [2, 1, 9, 0.5]);
  assert.deepEqual([...world.feelings(1, "Dread")].flat(), [2, 0.25, 9, 0.75]);
  assert.equal(world.get(1, "Dread"), 0.625);
  assert.deepEqual([world.stateToward(1, "Regard", 9), world.stateToward(1, "Regard", 2)], ["Foe", "Friend"]);
  const part = { node: "Dread", toward: 9, record: null };
  assert.deepEqual(world.reasons(1, "Dread", 9), {
    value: 0.75,
    reasons: [
      { ...part, kind: "learned", amount: 0.5, tag: null },
      { ...part, kind: "standing", amount: 0.25, tag: "wolf" },
    ],
  });
  world.setStanding(1, "Dread", "@wolf", null);
  world.forget([2]);
  assert.deepEqual([...world.feelings(1, "Dread")], [[9, 0.5]]);
});

test("a name is bound, and tags change", () => {
  const world = worldOf(guard, 1);
  world.step();
  assert.deepEqual(world.drainOutbox(), [{ kind: "unbound", name: "player" }]);
  world.bind("player", world.spawnThing(0));
  world.setTag(0, "outlaw", true);
  assert.deepEqual([world.bound("player"), world.get(1, "Hostile")], [0, 1]);
  world.bind("player", null);
  assert.deepEqual([world.bound("player"), world.get(1, "Hostile")], [null, 0]);
});

test("what is learned by tags has the id of those tags", () => {
  const world = worldOf(graph(`"Taste": Sentiment(per: Tags)`), 1);
  world.setFeeling(1, "Taste", world.spawnThing(2, { tags: ["red", "apple"] }), 0.5);
  assert.deepEqual([...world.feelings(1, "Taste")], [[idOfTags(["apple", "red"]), 0.5]]);
});

test("a frame of one tick's length runs one tick, and a long frame is capped", () => {
  for (const rate of [24, 30, 60, 144]) {
    const world = new World(guard, { ticksPerSecond: rate });
    for (let frame = 0; frame < 1000; frame++) assert.equal(world.advance(1 / rate), 1);
    assert.deepEqual([world.advance(0.5 / rate), world.advance(0.5 / rate), world.advance(1e300)], [0, 1, rate]);
    world.setLongestAdvance(2);
    assert.equal(world.advance(1), 2);
  }
  const slow = new World(guard, { tickSeconds: 2 });
  slow.spawn(1, { values: { Fear: 1 } });
  slow.step();
  assert.deepEqual([slow.get(1, "Fear"), slow.ticks, slow.tickSeconds], [0.25, 1, 2]);
});

test("a watched value is explained", () => {
  const world = worldOf(guard, 1);
  refused("NotWatched", /watch/, () => world.explain(1, "Fear"));
  world.watch(1);
  world.send("Bite", { actor: 9, target: 1, note: 5 });
  world.step();
  const origin = {
    kind: "event",
    stimulus: "Bite",
    tick: 0,
    note: 5,
    actor: 9,
    target: 1,
    choice: null,
    triggered: false,
    teller: null,
  };
  assert.deepEqual(world.explain(1, "Fear"), { value: 0.125, causes: [{ origin, amount: 0.125 }], remainder: 0 });
  assert.deepEqual(world.explainFeeling(1, "Dread", 9).causes, [{ origin, amount: 0.5 }]);
  world.unwatch(1);
  refused("NotWatched", /watch/, () => world.explain(1, "Fear"));
});

test("two pigs want one apple, and the loser can say why", () => {
  const pig = `"Hunger": Drive(rest: 1), "Plan": Choice(options: {
    "Eat": (score: "Hunger * near(target)", among: Near, exclusive: true), "Doze": (score: "0.125")})`;
  const world = worldOf(graph(pig), 1, 2);
  const apple = world.spawnThing(3);
  world.setNeighborsBatch({ who: [1, 2], counts: [1, 1], subjects: [apple, apple], nearness: [1, 0.5] });
  world.watch(2);
  world.step();
  const pick = { kind: "pick", tick: 1, choice: "Plan", record: null, line: null };
  const picks = [
    { ...pick, who: 1, state: "Eat", subject: apple },
    { ...pick, who: 2, state: "Doze", subject: null },
  ];
  assert.deepEqual([world.drainOutbox(), [world.pick(1, "Plan"), world.pick(2, "Plan")]], [picks, picks]);
  const [won, lost] = world.deliberation(2, "Plan")?.candidates ?? [];
  assert.deepEqual([won?.option, won?.total, won?.verdict], ["Doze", 0.125, { kind: "won" }]);
  assert.deepEqual(
    [lost?.score, lost?.verdict, lost?.terms[0]],
    [0.5, { kind: "taken", by: 1 }, { term: "Hunger", value: 1 }],
  );
});

test("gossip is told, half believed, and given as a reason", () => {
  const gossip = graph(
    `"Theft": Stimulus(), "Belief": Formula(is: "Theft * (not am(actor)) * if(heard, 0.5, 1)"),
    "Crimes": Memory(range: (0, 10), hold: 600), "Opinion": Sentiment(range: (-100, 100), decay: Never),
    "Talk": Choice(options: {"Tell": (score: "record.amount", among: Near, recall: "Crimes", retell: true, lasts: 2)},
      states: {"Tell": (lines: ["{subject}, watch out for {record.actor}."])})`,
    `Push(from: "Belief", to: "Crimes", weight: 1, about: "actor"), Rest(from: "Crimes", to: "Opinion", weight: -40)`,
  );
  const world = worldOf(gossip, 1, 2);
  world.setName(2, "Bø 🐷");
  world.setName(3, "{self}");
  world.send("Theft", { actor: 3, witnesses: [1] });
  world.setNearness(1, 2, 1);
  world.step();
  const [told] = world.drainOutbox();
  assert.ok(told?.kind === "pick");
  assert.deepEqual(
    [told.line?.text, told.record?.subject, world.name(2)],
    ["Bø 🐷, watch out for {self}.", 3, "Bø 🐷"],
  );
  const [reason] = world.reasons(2, "Opinion", 3).reasons;
  assert.deepEqual(
    [reason?.kind, reason?.amount, reason?.record?.secondsLeft, reason?.record?.event?.teller],
    ["record", -20, 599, 1],
  );
});

test("a cast spawns by name, under hashed or chosen ids", () => {
  const text = `Cast(format: 1, characters: {"Ann": (archetype: "Guard", sentiments: {"Dread": {"Bo": 0.5}}), "Bo": ()},
    things: {"Rex": (tags: ["wolf"])})`;
  const [cast, world] = [Cast.read(text, guard), worldOf(guard)];
  cast.setId("Bo", 2);
  const ids = [...cast.characters, ...cast.things].map((name) => world.spawnFrom(cast, name));
  assert.deepEqual(ids, [idOfName("Ann"), 2, cast.idOf("Rex")]);
  // The published XXH3 of no bytes.
  assert.equal(idOfName(""), 0x2d06800538d394c2n);
  const ann = idOfName("Ann");
  assert.deepEqual(
    [world.name(ann), world.feeling(ann, "Dread", 2), world.feeling(ann, "Dread", idOfName("Rex"))],
    ["Ann", 0.5, 0.125],
  );
  refused("UnknownName", /did you mean "Ann"/, () => world.spawnFrom(cast, "Anne"));
  refused("Load", /people\.cast\.ron:1:/, () =>
    Cast.read(text.replace("Guard", "Gard"), guard, { name: "people.cast.ron" }),
  );
});

test("bulk calls do what single calls do", () => {
  const ids = Uint32Array.from({ length: 300 }, (_, index) => 1000 - index);
  const fears = Float32Array.from(ids, (id) => id / 1024);
  const [bulk, batched, single] = [worldOf(guard), worldOf(guard, ...ids), worldOf(guard, ...ids)];
  bulk.spawnMany(ids);
  const others = BigUint64Array.from(ids, (id) => BigInt(1701 - id));
  for (const world of [bulk, batched]) {
    world.setAll("Fear", fears);
    world.setNeighborsBatch({ who: ids, counts: ids.map(() => 1), subjects: others, nearness: fears });
  }
  const felt = bulk.sendMany("Bite", { actors: others, targets: ids, intensities: fears });
  const events = Array.from(ids, (id) => ({ actor: 1701 - id, target: id, intensity: id / 1024 }));
  const refusals = batched.sendBatch(events.map((event) => ({ stimulus: "Bite", ...event })));
  for (const id of ids) {
    single.set(id, "Fear", id / 1024);
    single.setNearness(id, 1701 - id, id / 1024);
  }
  assert.deepEqual(
    refusals,
    events.map((event) => single.send("Bite", event)),
  );
  assert.deepEqual(
    felt,
    Uint8Array.from(ids, (id) => Number(id < 768)),
  );
  assert.deepEqual([bulk.digest(), batched.digest()], [single.digest(), single.digest()]);
  const into = new Float32Array(new ArrayBuffer(2000), 8, ids.length);
  assert.equal(bulk.getAll("Fear", into), into);
  assert.deepEqual(
    into,
    Float32Array.from(ids, (id) => single.get(id, "Fear")),
  );
  near(into[0] ?? NaN, 1000 / 1024);
});

test("a batch with a fault changes nothing, and names the entry", () => {
  const world = worldOf(guard, 1, 2);
  const [before, howl] = [world.digest(), { stimulus: "Howl", target: 1 }];
  const errors = [
    refused("UnknownName", /entry 1 .*"Howl"/, () => world.sendBatch([howl, { stimulus: "Houl" }])),
    refused("NotANumber", /entry 1/, () => world.sendMany("Howl", { targets: [1, 2], intensities: [1, NaN] })),
    refused("UnknownId", /entry 1 .*id 8/, () =>
      world.setNeighborsBatch({ who: [1, 2], counts: [1, 1], subjects: [2, 8], nearness: [1, 1] }),
    ),
    refused("IdTaken", /entry 1 .*id 2/, () => world.spawnMany([3, 2])),
  ];
  assert.deepEqual(
    errors.map((error) => error.index),
    [1, 1, 1, 1],
  );
  assert.throws(() => world.sendBatch([howl, { ...howl, target: -1 }]), /RangeError: in entry 1/);
  assert.throws(() => world.spawnMany([3, 4, 3]), /id 3 is given twice/);
  assert.throws(
    () => world.sendMany("Howl", { targets: [1, 2], actors: [] }),
    /`actors` has 0 entries, and must have 2/,
  );
  assert.throws(
    () => world.setNeighborsBatch({ who: [1], counts: [2], subjects: [2], nearness: [1] }),
    /sum of `counts`/,
  );
  refused("UnknownName", /Tempr/, () => world.spawnMany([3, 4], { values: { Tempr: 1 } }));
  refused("WrongLength", /2 characters/, () => world.setAll("Fear", [1]));
  assert.equal(world.digest(), before);
});
