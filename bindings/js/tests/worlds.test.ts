import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Cast, Program, Worlds } from "affectgraph";
import { data, graph, refused, worldOf } from "./support.js";

const people = graph(
  `"Bite": Stimulus(details: {"force": Number(1)}, requires: [(that: "target.Armour < 0.5", reason: "armoured")]),
  "Armour": Signal(), "Hurt": Formula(is: "am(target) * event.force"), "Dread": Sentiment(decay: Never)`,
  `Push(from: "Hurt", to: "Dread", weight: 0.25)`,
  `named: ["player"]`,
);
const dogs = graph(
  `"Bite": Stimulus(), "Full": Drive(decay: Never),
  "Plan": Choice(options: {"Bite": (score: "1", among: Near, perform: "Bite", lasts: 10)})`,
  `Push(from: "Bite", to: "Full", weight: 0.5, on: Actor)`,
  `archetypes: {"Hound": (tags: ["dog"])}`,
);
const [ANN, REX] = [1, 2];

function town(): Worlds {
  const worlds = new Worlds();
  worlds.insert("people", worldOf(people));
  worlds.insert("dogs", worldOf(dogs));
  worlds.spawn("people", ANN, { standings: { Dread: { "@dog": 0.125 } } });
  worlds.spawn("dogs", REX, { archetype: "Hound" });
  return worlds;
}

test("an event is felt in both graphs, or in neither", () => {
  const worlds = town();
  const bite = { actor: REX, target: ANN, details: { force: 2 } };
  assert.equal(worlds.send("Bite", bite), null);
  worlds.locate(ANN).set(ANN, "Armour", 1);
  const refusal = { stimulus: "Bite", actor: REX, target: ANN, reason: "armoured", world: "people", isFault: false };
  assert.deepEqual(
    [worlds.allows("Bite", bite), worlds.refusal("Bite", bite), worlds.send("Bite", bite)],
    [false, refusal, refusal],
  );
  worlds.setNeighbors(REX, [[ANN, 1]]);
  assert.deepEqual(worlds.step(), [refusal]);
  assert.deepEqual(
    [worlds.get("people").feeling(ANN, "Dread", REX), worlds.get("dogs").get(REX, "Full")],
    [0.625, 0.5],
  );
});

test("a Choice acts on a character of another graph", () => {
  const worlds = town();
  worlds.setNearness(REX, ANN, 1);
  assert.deepEqual(worlds.advance(1), []);
  assert.equal(worlds.locate(ANN).feeling(ANN, "Dread", REX), 0.375);
  worlds.forget([REX]);
  worlds.setArchetype(REX, null);
  assert.equal(worlds.locate(ANN).feeling(ANN, "Dread", REX), 0);
});

test("subjects, tags and names are in every world", () => {
  const worlds = town();
  worlds.spawnThing(3, { tags: ["bone"] });
  worlds.setTag(ANN, "tall", true);
  worlds.setName(ANN, "Ann");
  worlds.bind("player", 3);
  const cast = Cast.read(`Cast(format: 1, characters: {"Bo": ()})`, people);
  cast.setId("Bo", 4);
  worlds.spawnFrom("people", cast, "Bo");
  worlds.share(worlds.get("people").spawn(5));
  worlds.get("people").spawn(6);
  const kennel = worlds.get("dogs");
  assert.deepEqual([kennel.things(), kennel.hasTag(ANN, "tall"), kennel.name(ANN)], [[1, 3, 4, 5], true, "Ann"]);
  worlds.shareAll();
  assert.deepEqual([kennel.contains(6), worlds.get("people").bound("player")], [true, 3]);
  assert.deepEqual(
    Array.from(worlds, ([name]) => name),
    ["dogs", "people"],
  );
});

test("one save brings every world back", () => {
  const worlds = town();
  worlds.send("Bite", { actor: REX, target: ANN });
  worlds.skip(60);
  const later = town();
  later.despawn(ANN);
  assert.notEqual(later.digest(), worlds.digest());
  const migrations = later.restore(worlds.save());
  assert.deepEqual([migrations.dogs?.isEmpty, migrations.people?.isEmpty, later.get("dogs").ticks], [true, true, 60]);
  assert.equal(later.digest(), worlds.digest());
  refused("Unreadable", /snapshot/, () => later.restore(worlds.get("dogs").snapshot()));
});

test("a joined world keeps time with the others, and is freed with them", () => {
  const worlds = town();
  const kennel = worlds.get("dogs");
  refused("Unavailable", /call step on that/, () => kennel.step());
  refused("Unavailable", /already/, () => worlds.insert("again", kennel));
  refused("Unavailable", /already/, () => worlds.insert("dogs", worldOf(dogs)));
  refused("IdTaken", /id 1/, () => worlds.insert("cats", worldOf(dogs, ANN)));
  refused("UnknownName", /did you mean "dogs"/, () => worlds.get("dog"));
  refused("UnknownId", /8/, () => worlds.locate(8));
  kennel.free();
  assert.equal(kennel.get(REX, "Full"), 0);
  worlds.free();
  refused("Freed", /World/, () => kennel.get(REX, "Full"));
  refused("Freed", /Worlds/, () => worlds.step());
});

test("the released save of two worlds opens", () => {
  const worlds = new Worlds();
  for (const name of ["dogs", "village"])
    worlds.insert(name, worldOf(Program.load(data(`tests/fixtures/v2-${name}.ron`))));
  worlds.restore(readFileSync(data("tests/fixtures/v2-farm.save")));
  // The dog 3 robbed Ann, and she told the dog 4, who half believed it. For Bo the theft takes off 20, and a tag 10.
  const [heard] = worlds.locate(4).memories(4, "Crimes");
  assert.deepEqual([heard?.amount, heard?.event?.teller, worlds.locate(2).feeling(2, "Opinion", 3)], [0.5, ANN, -30]);
});
