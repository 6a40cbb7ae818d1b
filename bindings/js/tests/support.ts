import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AffectgraphError, type ErrorCode, Program, World } from "affectgraph";

/** `check` copies the project's graphs, fixtures and manual into the folder that the tests run in. */
export function data(path: string): string {
  return join(process.cwd(), "data", path);
}

export function textOf(path: string): string {
  return readFileSync(data(path), "utf8");
}

export function graph(nodes: string, edges = "", rest = ""): Program {
  return Program.read(`Graph(format: 1, nodes: {${nodes}}, edges: [${edges}], ${rest})`);
}

/** A world of one tick a second, with these characters. */
export function worldOf(program: Program, ...characters: number[]): World {
  const world = new World(program, { ticksPerSecond: 1 });
  for (const id of characters) world.spawn(id);
  return world;
}

export function near(found: number, wanted: number, within = 1e-5): void {
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);
}

export function refused(code: ErrorCode, words: RegExp, call: () => unknown): AffectgraphError {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof AffectgraphError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, words);
    return error;
  }
  assert.fail("it was allowed");
}

/** Lets a test pass what the types forbid, as plain JavaScript can. */
export function untyped(value: unknown): never {
  return value as never;
}
