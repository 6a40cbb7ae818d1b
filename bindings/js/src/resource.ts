/// <reference lib="esnext.disposable" preserve="true" />

/** Holds memory in the engine. The garbage collector frees that in its own time, and `free` or `using` does so at once. */
export abstract class Resource {
  /** Frees it now. Any later call but this one throws. */
  abstract free(): void;

  declare [Symbol.dispose]: () => void;
}

// Compilers that translate `using` for an engine without the symbol look for this one.
Object.defineProperty(Resource.prototype, (Symbol.dispose as symbol | undefined) ?? Symbol.for("Symbol.dispose"), {
  value(this: Resource) {
    this.free();
  },
  writable: true,
  configurable: true,
});
