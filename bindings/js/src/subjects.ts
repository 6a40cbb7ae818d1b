// Checks how characters are to start and who is near them, for `World` and `Worlds` alike.

import * as check from "./check.js";
import { Owned } from "./engine.js";
import * as native from "./native.js";

/** A tag, or else an id. The key of an object is a string even if it was written as a number. */
export function toward(given: unknown): [string | undefined, bigint] {
  const what = "whom a standing is toward";
  if (typeof given !== "string") return [undefined, check.id(given, what)];
  if (given.startsWith("@")) return [given, 0n];
  if (/^\d+$/.test(given)) return [undefined, check.id(BigInt(given), what)];
  throw check.wrongType(what, 'an id, or a tag with its @, such as "@orc"', given);
}

export function describe(options: unknown): Owned<native.Description> {
  const given = check.options(options, ["archetype", "values", "tags", "standings"]);
  const archetype = check.optionalText(given.archetype, "`archetype`");
  const tags = check.texts(given.tags ?? [], "`tags`");
  const description = new Owned("description", () => new native.Description(archetype, tags));
  for (const [node, value] of check.entries(given.values, "`values`")) {
    description.get().value(check.text(node, "a node"), check.number(value, `the value of ${check.shown(node)}`));
  }
  for (const [key, standings] of check.entries(given.standings, "`standings`")) {
    const sentiment = check.text(key, "a Sentiment");
    for (const [subject, standing] of check.entries(standings, `the standings of ${check.shown(sentiment)}`)) {
      description.get().standing(sentiment, ...toward(subject), check.number(standing, "a standing"));
    }
  }
  return description;
}

export function thingTags(options: unknown): string[] {
  return check.texts(check.options(options, ["tags"]).tags ?? [], "`tags`");
}

export function neighbors(given: unknown): [BigUint64Array, Float32Array] {
  const pairs = check.list(given, "the neighbours");
  const [subjects, nearness] = [new BigUint64Array(pairs.length), new Float32Array(pairs.length)];
  for (const [index, pair] of pairs.entries()) {
    if (!Array.isArray(pair) || pair.length !== 2) throw check.wrongType("each neighbour", "[id, nearness]", pair);
    subjects[index] = check.id(pair[0], "a neighbour's id");
    nearness[index] = check.number(pair[1], "the nearness");
  }
  return [subjects, nearness];
}
