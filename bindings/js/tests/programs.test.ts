import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { LoadError, Program, type Source } from "affectgraph";
import { finalDigest, firstHalf } from "./scene.js";
import { data, graph, refused, textOf, untyped, worldOf } from "./support.js";

function loadError(words: RegExp, call: () => unknown): LoadError {
  const error = refused("Load", words, call);
  assert.ok(error instanceof LoadError && error instanceof Error);
  return error;
}

/** A text as editors save it. */
function savedForms(text: string): Source[] {
  const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const utf16 = () => Buffer.from(windows, "utf16le");
  return [text, windows, Buffer.from(windows), new TextEncoder().encode(text).buffer, utf16(), utf16().swap16()];
}

test("a byte order mark, CRLF, UTF-16 and bytes read as the clean text does", () => {
  for (const source of savedForms(textOf("bindings/scene/mind.ron"))) {
    assert.equal(finalDigest(firstHalf(Program.read(source))), textOf("bindings/scene/digest.txt").trim());
  }
});

test("a fault has its file, line, column and cause", () => {
  const text = `Graph(format: 1,\n  nodes: {"Féar": Emotion()},\n  edges: [Push(from: "Féar", to: "Fear", weight: 1),\n Push(from: "X", to: "Féar", weight: 1)])`;
  for (const source of savedForms(text)) {
    const error = loadError(/guard\.ron:3:34/, () => Program.read(source, { name: "guard.ron" }));
    assert.deepEqual([error.name, error.file, error.line, error.column], ["LoadError", "guard.ron", 3, 34]);
    assert.deepEqual([error.cause, error.help], ['there is no node named "Fear"', 'did you mean "Féar"?']);
    assert.deepEqual(
      error.diagnostics.filter((it) => it.severity === "error").map((it) => it.line),
      [3, 4],
    );
  }
  loadError(/not UTF-8/, () => Program.read(Buffer.from(text, "latin1")));
  loadError(/snapshot/, () => Program.read(worldOf(graph("")).snapshot()));
  loadError(/accent/, () => Program.read(text.replace('"Fear"', '"Fe\u0301ar"')));
  assert.throws(() => Program.read(untyped(Promise.resolve(text))), /TypeError: .*awaited/);
});

const outer = `Graph(format: 1, includes: [(file: "../parts/body.ron", prefix: "Body")], nodes: {})`;
const parts = {
  "parts/body.ron": `Graph(format: 1, includes: [(file: "skin.ron")], nodes: {"Pain": Drive()})`,
  "./parts/skin.ron": Buffer.from(`Graph(format: 1, nodes: {"Itch": Drive()})`),
};

test("includes come from an object, a Map or a function", () => {
  const asked: string[] = [];
  const resolver = (path: string) => {
    asked.push(path);
    // It may use the package itself.
    graph("").free();
    return path.includes("body") ? parts["parts/body.ron"] : parts["./parts/skin.ron"];
  };
  for (const includes of [parts, new Map(Object.entries(parts)), resolver]) {
    assert.deepEqual(Program.read(outer, { name: "minds/a.ron", includes }).nodes, ["Body/Pain", "Body/Itch"]);
  }
  assert.deepEqual(asked, ["parts/body.ron", "parts/skin.ron"]);
});

test("an include that is missing, broken or endless is reported", () => {
  const read = (includes: (path: string) => string | undefined) => () =>
    Program.read(outer, { name: "minds/a.ron", includes });
  assert.equal(loadError(/`includes` has no/, () => Program.read(outer)).line, 1);
  loadError(/did you mean "parts\/body.ron"/, () => Program.read(outer, { includes: parts }));
  loadError(
    /gave nothing/,
    read(() => undefined),
  );
  const broken = loadError(
    /Driv/,
    read(() => `Graph(format: 1,\n nodes: {"A": Driv()})`),
  );
  assert.deepEqual([broken.file, broken.line], ["parts/body.ron", 2]);
  loadError(
    /loop/,
    read(() => outer),
  );
  loadError(
    /nest more than/,
    read(() => `Graph(format: 1, includes: [(file: "in/a.ron")], nodes: {})`),
  );
  assert.throws(
    read(() => assert.fail("my own error")),
    /my own error/,
  );
});

test("every shipped graph loads from the disk, and runs", () => {
  const paths = readdirSync(data("graphs"), { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith("mind.ron"),
  );
  assert.ok(paths.length >= 10);
  for (const path of paths) {
    const world = worldOf(Program.load(pathToFileURL(data(`graphs/${path}`))), 1, 2);
    world.setNearness(1, 2, 1);
    world.step(10);
    world.skip(60);
    for (const node of world.program.nodes) assert.ok(world.getAll(node).every(Number.isFinite), `${path}: ${node}`);
  }
  assert.equal(loadError(/did you mean "mind.ron"/, () => Program.load(data("graphs/occ/mnid.ron"))).line, null);
  loadError(/folder/, () => Program.load(data("graphs")));
});

test("a program lists what its graph has", () => {
  const program = graph(
    `"Nerves": Trait(value: 0.25, range: (0, 2), description: "Jumpy.", meta: {"__proto__": "kept"}),
    "Bite": Stimulus(details: {"with": Subject, "force": Number(1)}, requires: [(that: "Nerves < 1", reason: "scared")]),
    "Face": Label(by: Bands(of: "Nerves", from: {"Calm": 0, "Pale": 1}), states: {"Pale": (color: "#00ff08", lines: ["Oh."])})`,
    "",
    `name: "Guard", description: "At the gate.", named: ["player"], archetypes: {"Old": ()}`,
  );
  const { name, description, nodes, stimuli, details, archetypes, named } = program;
  assert.deepEqual(
    [name, description, nodes, stimuli, [...details].sort(), archetypes, named, program.states("Face")],
    ["Guard", "At the gate.", ["Nerves", "Face"], ["Bite"], ["force", "with"], ["Old"], ["player"], ["Calm", "Pale"]],
  );
  assert.deepEqual(program.node("Nerves"), {
    ...{ name: "Nerves", kind: "Trait", description: "Jumpy.", meta: { ["__proto__"]: "kept" }, value: 0.25 },
    ...{ range: { low: 0, high: 2 }, isSettable: true, hasToward: false, states: [], details: {}, requires: [] },
  });
  assert.deepEqual(program.node("Face").states[1], { name: "Pale", color: "#00ff08", meta: {}, lines: ["Oh."] });
  const bite = program.node("Bite");
  assert.deepEqual(bite.details, { with: { kind: "Subject", default: null }, force: { kind: "Number", default: 1 } });
  assert.deepEqual(bite.requires, [{ that: "Nerves < 1", reason: "scared" }]);
  const lookalikes = graph(`"Café": Trait(), "Cafe\u0301": Trait()`);
  assert.deepEqual(
    [program.warnings, lookalikes.warnings.map((it) => [it.severity, it.node, it.line])],
    [[], [["warning", "Café", 1]]],
  );
  refused("UnknownName", /did you mean "Nerves"/, () => program.node("nerves"));
});
