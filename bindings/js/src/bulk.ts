// Checks the arguments of the calls that take many characters or events at once.

import * as check from "./check.js";
import { inBatch } from "./errors.js";
import { CheckedEvent } from "./events.js";

export function newIds(given: unknown): BigUint64Array {
  const ids = check.ids(given, "the ids");
  const sorted = ids.slice().sort();
  const twice = sorted.find((id, index) => id === sorted[index + 1]);
  if (twice !== undefined) throw new RangeError(`the id ${twice} is given twice; give each character its own`);
  return ids;
}

export function events(given: unknown): CheckedEvent[] {
  return check.list(given, "the events").map((entry, index) => {
    try {
      return CheckedEvent.ofEntry(entry);
    } catch (error) {
      if (error instanceof TypeError) throw new TypeError(inBatch(index, error.message), { cause: error });
      if (error instanceof RangeError) throw new RangeError(inBatch(index, error.message), { cause: error });
      throw error;
    }
  });
}

export function eventColumns(columns: unknown): [number, BigUint64Array, BigUint64Array, Float32Array] {
  const given = check.options(columns, ["actors", "targets", "intensities"]);
  if (given.actors === undefined && given.targets === undefined)
    throw new TypeError("give `actors`, `targets` or both");
  const checked = {
    targets: check.ids(given.targets ?? [], "`targets`"),
    actors: check.ids(given.actors ?? [], "`actors`"),
    intensities: check.numbers(given.intensities ?? [], "`intensities`"),
  };
  const first = given.targets === undefined ? "actors" : "targets";
  for (const key of ["actors", "intensities"] as const) {
    if (given[key] !== undefined)
      check.sameLength(`\`${key}\``, checked[key].length, `\`${first}\``, checked[first].length);
  }
  return [checked[first].length, checked.actors, checked.targets, checked.intensities];
}

export function neighborLists(lists: unknown): [BigUint64Array, Uint32Array, BigUint64Array, Float32Array] {
  const given = check.options(lists, ["who", "counts", "subjects", "nearness"]);
  const who = check.ids(given.who, "`who`");
  const counts = check.list(given.counts, "`counts`").map((count) => check.count(count, "each of `counts`"));
  const subjects = check.ids(given.subjects, "`subjects`");
  const nearness = check.numbers(given.nearness, "`nearness`");
  const total = counts.reduce((sum, count) => sum + count, 0);
  check.sameLength("`counts`", counts.length, "`who`", who.length);
  check.sameLength("`subjects`", subjects.length, "the sum of `counts`", total);
  check.sameLength("`nearness`", nearness.length, "`subjects`", total);
  return [who, new Uint32Array(counts), subjects, nearness];
}
