import { type Cast, nativeCast } from "./cast.js";
import * as check from "./check.js";
import { Owned } from "./engine.js";
import { AffectgraphError } from "./errors.js";
import { CheckedEvent } from "./events.js";
import { hexadecimal } from "./ids.js";
import * as native from "./native.js";
import { Resource } from "./resource.js";
import * as subjects from "./subjects.js";
import type * as T from "./types.js";
import { World } from "./world.js";

const subject = (id: unknown) => check.id(id, "the subject's id");
const named = (world: unknown) => check.text(world, "the name of the world");

/**
 * The worlds of a game that has several graphs, each under a name.
 *
 * A character has its mind in one world, and a stand-in in each of the others. Spawn, send, step and save through this
 * class. Read and write a mind in its own world, which `locate` finds.
 */
export class Worlds extends Resource {
  readonly #owned = new Owned("Worlds", () => new native.Worlds());
  readonly #worlds = new Map<string, World>();

  get #native(): native.Worlds {
    return this.#owned.get();
  }

  /** Adds a world, which is then freed with the others. A save finds it again by its name. */
  insert(name: string, world: World): void {
    const newcomer = check.instance(world, World, "the world", "a World").owned.get();
    if (world.isJoined) throw new AffectgraphError("Unavailable", "this world is in a Worlds already; insert a clone");
    this.#native.insert(named(name), newcomer);
    this.#worlds.set(name, world);
    world.isJoined = true;
  }

  /** The world with this name, for its outbox, bulk calls, a reload or a recording. */
  get(name: string): World {
    this.#native.check(named(name));
    return this.#worlds.get(name) as World;
  }

  /** The world that has a character's mind. For a thing it is the first world. */
  locate(id: T.Id): World {
    return this.get(this.#native.locate(subject(id)) as string);
  }

  /** Each name with its world, in order of name. */
  *[Symbol.iterator](): IterableIterator<[string, World]> {
    for (const name of this.#native.names() as string[]) yield [name, this.get(name)];
  }

  /** Spawns a character in one world, and its stand-ins in the others. */
  spawn<Given extends T.Id>(world: string, id: Given, options?: T.SpawnOptions): Given {
    subjects.describe(options).lend((description) => {
      this.#native.spawn(named(world), subject(id), description);
    });
    return id;
  }

  spawnFrom(world: string, cast: Cast, name: string): T.Id {
    return this.#native.spawnFrom(named(world), nativeCast(cast), check.text(name, "the name")) as T.Id;
  }

  /** Spawns a thing in every world, and in those that are inserted later. */
  spawnThing<Given extends T.Id>(id: Given, options?: T.ThingOptions): Given {
    this.#native.spawnThing(subject(id), subjects.thingTags(options));
    return id;
  }

  despawn(id: T.Id): void {
    this.#native.despawn(subject(id));
  }

  forget(ids: T.Ids): void {
    this.#native.forget(check.ids(ids, "the ids"));
  }

  setTag(id: T.Id, tag: string, has: boolean): void {
    this.#native.setTag(subject(id), check.text(tag, "the tag"), check.boolean(has, "`has`"));
  }

  setArchetype(id: T.Id, archetype: string | null): void {
    this.#native.setArchetype(subject(id), archetype === null ? null : check.text(archetype, "the archetype"));
  }

  setName(id: T.Id, name: string): void {
    this.#native.setName(subject(id), check.text(name, "the name"));
  }

  /** Binds a name in each world whose graph has it in its `named`. At least one must. */
  bind(name: string, id: T.Id | null): void {
    this.#native.bind(check.text(name, "the name"), id === null ? null : subject(id));
  }

  setNearness(id: T.Id, toward: T.Id, nearness: number): void {
    this.#native.setNearness(subject(id), subject(toward), check.number(nearness, "the nearness"));
  }

  /** Replaces a character's neighbours, who may be of any world. */
  setNeighbors(id: T.Id, neighbors: T.Neighbors): void {
    this.#native.setNeighbors(subject(id), ...subjects.neighbors(neighbors));
  }

  /** Tells the other worlds of a subject that you have spawned, imported, named or retagged in its own. */
  share(id: T.Id): void {
    this.#native.share(subject(id));
  }

  shareAll(): void {
    this.#native.share();
  }

  /** Delivers an event in each world that has its Stimulus and a participant's mind. If one refuses it, nobody feels it. */
  send(stimulus: string, options?: T.EventOptions): T.SharedRefusal | null {
    return this.#native.send(CheckedEvent.of(stimulus, options)) as T.SharedRefusal | null;
  }

  /** What `send` would be refused for now. */
  refusal(stimulus: string, options?: T.EventOptions): T.SharedRefusal | null {
    return this.#native.refusal(CheckedEvent.of(stimulus, options)) as T.SharedRefusal | null;
  }

  allows(stimulus: string, options?: T.EventOptions): boolean {
    return this.refusal(stimulus, options) === null;
  }

  /** Runs this many ticks of every world. It returns the events that Choices performed and that other worlds refused. */
  step(ticks = 1): T.SharedRefusal[] {
    return this.#native.step(check.count(ticks, "the ticks")) as T.SharedRefusal[];
  }

  /** The same for a frame's seconds. */
  advance(seconds: number): T.SharedRefusal[] {
    return this.#native.advance(check.seconds(seconds, "the time")) as T.SharedRefusal[];
  }

  skip(seconds: number): void {
    this.#native.skip(check.seconds(seconds, "the time"));
  }

  /** A snapshot of each world under its name, as one file. */
  save(): T.NewBytes {
    return this.#native.save() as T.NewBytes;
  }

  /** Restores each world that the save has, and returns their migrations by name. */
  restore(save: T.Bytes): Record<string, T.Migration> {
    return this.#native.restore(check.bytes(save, "the save")) as Record<string, T.Migration>;
  }

  digest(): string {
    return hexadecimal(this.#native.digest());
  }

  /** Frees its worlds too. */
  free(): void {
    this.#owned.free();
    for (const world of this.#worlds.values()) {
      world.isJoined = false;
      world.free();
    }
  }
}
