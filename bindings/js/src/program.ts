import * as check from "./check.js";
import { Owned } from "./engine.js";
import { add, fromDisk, fromMemory, fromServer, gathered, type Opened, type Origin } from "./files.js";
import type * as native from "./native.js";
import { Resource } from "./resource.js";
import type { Diagnostic, NodeInfo, ReadOptions, Source } from "./types.js";

type Catalogue = Record<"name" | "description", string> &
  Record<"nodes" | "stimuli" | "details" | "archetypes" | "named", readonly string[]>;

/** A graph that is ready to run. Any number of worlds can share it, and they go on if it is freed. */
export class Program extends Resource {
  /** @internal */
  readonly owned: Owned<native.Program>;
  #catalogue: Catalogue | undefined;

  private constructor(create: () => native.Program) {
    super();
    if (typeof create !== "function") throw new TypeError("make a Program with Program.read, load or fetch");
    this.owned = new Owned("Program", create);
  }

  /** @internal */
  static of(program: native.Program): Program {
    return new Program(() => program);
  }

  /**
   * Checks and compiles a graph from its text or bytes.
   * @throws {LoadError} with every fault and its line.
   */
  static read(source: Source, options?: ReadOptions): Program {
    const { name = "graph.ron", includes } = check.options(options, ["name", "includes"]);
    return compile(fromMemory(source, check.text(name, "`name`").replaceAll("\\", "/"), includes));
  }

  /** Reads a graph's file and those that it includes from the disk. It needs Node.js. */
  static load(path: string | URL): Program {
    return compile(fromDisk(path, "Program"));
  }

  /** Downloads a graph's file and those that it includes, which have to be on the same server. */
  static async fetch(url: string | URL): Promise<Program> {
    const origin = await fromServer(url);
    const files = gathered(origin);
    try {
      for (;;) {
        const program = files.get().compile();
        if (program) return Program.of(program);
        const missing = files.get().takeMissing() as string[];
        const opened = await Promise.all(missing.map(async (path) => [path, await origin.open(path)] as const));
        for (const [path, file] of opened) add(files, path, file);
      }
    } finally {
      files.free();
    }
  }

  /** The graph's own `name`, or an empty one. */
  get name(): string {
    return this.#listed.name;
  }

  get description(): string {
    return this.#listed.description;
  }

  /** Every node but the stimuli, in the graph's order. */
  get nodes(): readonly string[] {
    return this.#listed.nodes;
  }

  get stimuli(): readonly string[] {
    return this.#listed.stimuli;
  }

  /** Every detail that any Stimulus has. */
  get details(): readonly string[] {
    return this.#listed.details;
  }

  get archetypes(): readonly string[] {
    return this.#listed.archetypes;
  }

  /** The names that a game binds to subjects, such as `player`. */
  get named(): readonly string[] {
    return this.#listed.named;
  }

  /** What is legal in the graph, but likely to surprise. */
  get warnings(): Diagnostic[] {
    return this.owned.get().warnings() as Diagnostic[];
  }

  /** What the graph says of a node or a Stimulus. */
  node(name: string): NodeInfo {
    return this.owned.get().node(check.text(name, "the node")) as NodeInfo;
  }

  /** The states of a Label or a Choice, whose value is an index into them. A Choice's last is that of no pick. */
  states(node: string): string[] {
    return this.owned.get().states(check.text(node, "the node")) as string[];
  }

  free(): void {
    this.owned.free();
  }

  get #listed(): Catalogue {
    const program = this.owned.get();
    if (this.#catalogue === undefined) {
      this.#catalogue = program.catalogue() as Catalogue;
      Object.values(this.#catalogue).forEach(Object.freeze);
    }
    return this.#catalogue;
  }
}

/** @internal */
export function nativeProgram(program: unknown): native.Program {
  return check.instance(program, Program, "the program", "a Program, as Program.read gives").owned.get();
}

/** Each round finds the includes of the files that the one before has added. */
function compile(origin: Origin<Opened>): Program {
  const files = gathered(origin);
  return files.lend(() => {
    for (;;) {
      const program = files.get().compile();
      if (program) return Program.of(program);
      for (const path of files.get().takeMissing() as string[]) add(files, path, origin.open(path));
    }
  });
}
