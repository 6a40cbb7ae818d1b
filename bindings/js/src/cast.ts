import * as check from "./check.js";
import { Owned } from "./engine.js";
import { fromDisk, fromMemory, fromServer, gathered, type Origin } from "./files.js";
import * as native from "./native.js";
import { nativeProgram, type Program } from "./program.js";
import { Resource } from "./resource.js";
import type { Id, Source } from "./types.js";

type Names = Record<"characters" | "things", string[]>;

/** Characters and things by name, from a `*.cast.ron` file that scenarios share with the game. */
export class Cast extends Resource {
  /** @internal */
  readonly owned: Owned<native.Cast>;

  private constructor(origin: Origin<unknown>, program: Program) {
    super();
    const graph = nativeProgram(program);
    this.owned = gathered(origin).lend((files) => new Owned("Cast", () => new native.Cast(files, graph)));
  }

  /**
   * Reads a cast's text or bytes, and checks it against the program that will run it.
   * @throws {LoadError} with every fault and its line.
   */
  static read(source: Source, program: Program, options?: { name?: string }): Cast {
    const { name = "cast.ron" } = check.options(options, ["name"]);
    return new Cast(fromMemory(source, check.text(name, "`name`"), undefined), program);
  }

  /** Reads a cast's file from the disk. It needs Node.js. */
  static load(path: string | URL, program: Program): Cast {
    return new Cast(fromDisk(path, "Cast"), program);
  }

  /** Downloads a cast's file. */
  static async fetch(url: string | URL, program: Program): Promise<Cast> {
    return new Cast(await fromServer(url), program);
  }

  get characters(): string[] {
    return (this.owned.get().names() as Names).characters;
  }

  get things(): string[] {
    return (this.owned.get().names() as Names).things;
  }

  /** The id under which a name is spawned: the one from `setId`, or else a hash of the name. */
  idOf(name: string): Id {
    return this.owned.get().idOf(check.text(name, "the name")) as Id;
  }

  /** Gives a name the game's own id. Do so before spawning anyone who has a standing toward it. */
  setId(name: string, id: Id): void {
    this.owned.get().setId(check.text(name, "the name"), check.id(id, "the id"));
  }

  free(): void {
    this.owned.free();
  }
}

/** @internal */
export function nativeCast(cast: unknown): native.Cast {
  return check.instance(cast, Cast, "the cast", "a Cast, as Cast.read gives").owned.get();
}
