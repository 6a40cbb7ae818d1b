// Stands between the package and its WebAssembly, so that a trap becomes an error and leaves a sound engine.

import { clear } from "./answers.js";
import { AffectgraphError } from "./errors.js";
import * as native from "./native.js";

/** Counts the restarts. What was made before the latest is gone. */
let generation = 0;

/**
 * A trap stops the Rust code in the middle of a change, so nothing in its memory can be trusted afterwards. Arguments
 * are checked before they get here, so whatever is thrown that is not ours has cut a call short.
 */
export function guarded<This, Arguments extends unknown[], Result>(
  call: (this: This, ...given: Arguments) => Result,
): (this: This, ...given: Arguments) => Result {
  return function guard(...given) {
    try {
      return call.apply(this, given);
    } catch (cause) {
      if (cause instanceof AffectgraphError) {
        // A trace has ten frames, and the engine's own would push the caller's out.
        if ("captureStackTrace" in Error) Error.captureStackTrace(cause, guard);
        throw cause;
      }
      generation += 1;
      clear();
      native.__wbg_reset_state();
      const message =
        "the engine has crashed, most likely because it ran out of memory, of which WebAssembly has at most 4 GiB; " +
        "it has started afresh, so read your graphs again and restore your worlds from a save";
      throw new AffectgraphError("Crashed", message, { cause });
    }
  };
}

for (const { prototype } of [
  native.Cast,
  native.Description,
  native.Files,
  native.Program,
  native.World,
  native.Worlds,
]) {
  for (const [name, { value }] of Object.entries<{ value?: unknown }>(Object.getOwnPropertyDescriptors(prototype))) {
    if (name !== "constructor" && typeof value === "function") {
      Object.defineProperty(prototype, name, { value: guarded(value as () => unknown) });
    }
  }
}

/** An object in the engine's memory. If nobody frees it, the garbage collector does. */
export class Owned<Native extends { free(): void }> {
  #native: Native | undefined;
  readonly #generation = generation;
  readonly #what: string;

  constructor(what: string, create: () => Native) {
    this.#native = guarded(create)();
    this.#what = what;
  }

  get isAlive(): boolean {
    return this.#native !== undefined && this.#generation === generation;
  }

  get(): Native {
    if (this.#native === undefined) {
      throw new AffectgraphError("Freed", `this ${this.#what} has been freed; make a new one, or free it later`);
    }
    if (this.#generation !== generation) {
      throw new AffectgraphError("Crashed", `this ${this.#what} was lost when the engine crashed; make a new one`);
    }
    return this.#native;
  }

  free(): void {
    if (this.isAlive) this.#native?.free();
    this.#native = undefined;
  }

  /** Frees it once `use` is done. */
  lend<Result>(use: (native: Native) => Result): Result {
    try {
      return use(this.get());
    } finally {
      this.free();
    }
  }
}
