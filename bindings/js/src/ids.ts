import * as check from "./check.js";
import { guarded } from "./engine.js";
import * as native from "./native.js";
import type { Id } from "./types.js";

function narrowed(id: bigint): Id {
  return id <= Number.MAX_SAFE_INTEGER ? Number(id) : id;
}

/** The id that a cast or a scenario gives to the character or thing with this name. It never changes. */
export function idOfName(name: string): Id {
  return narrowed(guarded(native.idOfName)(check.text(name, "the name")));
}

/** The id under which a Sentiment with `per: Tags` keeps what it has learned about this set of tags. */
export function idOfTags(tags: Iterable<string>): Id {
  return narrowed(guarded(native.idOfTags)(check.texts(tags, "the tags")));
}

/** @internal A digest as the command prints it. */
export function hexadecimal(digest: bigint): string {
  return digest.toString(16).padStart(16, "0");
}
