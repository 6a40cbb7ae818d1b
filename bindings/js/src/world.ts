import * as bulk from "./bulk.js";
import { type Cast, nativeCast } from "./cast.js";
import * as check from "./check.js";
import { Owned } from "./engine.js";
import { AffectgraphError } from "./errors.js";
import { CheckedEvent } from "./events.js";
import { hexadecimal } from "./ids.js";
import * as native from "./native.js";
import { nativeProgram, Program } from "./program.js";
import { Resource } from "./resource.js";
import * as subjects from "./subjects.js";
import type * as T from "./types.js";

const who = (id: unknown) => check.id(id, "the character's id");
const subject = (id: unknown) => check.id(id, "the subject's id");
const named = (node: unknown) => check.text(node, "the node");

/**
 * A crowd of characters who run one program, and the things that they have feelings about.
 *
 * The same calls at the same ticks give the same bits here as in every other language. A call that throws changes nothing.
 */
export class World extends Resource {
  /** @internal */
  owned: Owned<native.World>;
  /** @internal Whether a `Worlds` has it. */
  isJoined = false;
  #program: Program;

  constructor(program: Program, options: T.WorldOptions) {
    super();
    const graph = nativeProgram(program);
    const given = check.options(options, ["ticksPerSecond", "tickSeconds", "seed"]);
    if ((given.ticksPerSecond === undefined) === (given.tickSeconds === undefined)) {
      throw new TypeError("give either `ticksPerSecond` or `tickSeconds`, as in { ticksPerSecond: 30 }");
    }
    const tick = check.number(
      given.tickSeconds ?? 1 / check.number(given.ticksPerSecond, "`ticksPerSecond`"),
      "`tickSeconds`",
    );
    const seed = check.id(given.seed ?? 0, "`seed`");
    this.owned = new Owned("World", () => new native.World(graph, tick));
    this.#program = program;
    this.#native.setSeed(seed);
  }

  get #native(): native.World {
    return this.owned.get();
  }

  /** The program that it runs. */
  get program(): Program {
    const world = this.#native;
    if (!this.#program.owned.isAlive) this.#program = Program.of(world.program());
    return this.#program;
  }

  /** It decides the luck of Choices and of `random()`, and the spread of characters who are spawned from now on. */
  get seed(): T.Id {
    return this.#native.seed() as T.Id;
  }

  set seed(seed: T.Id) {
    this.#native.setSeed(check.id(seed, "the seed"));
  }

  /** A checkpoint to roll back to. It carries on the world's recording and its watches. */
  clone(): World {
    const copy = new World(this.program, { tickSeconds: this.tickSeconds });
    copy.owned.free();
    copy.owned = new Owned("World", () => this.#native.copy());
    return copy;
  }

  /** A world that is in a `Worlds` lasts until that is freed. */
  free(): void {
    if (!this.isJoined) this.owned.free();
  }

  // Subjects

  /** Adds a character under an id of your choice, and returns that. */
  spawn<Given extends T.Id>(id: Given, options?: T.SpawnOptions): Given {
    subjects.describe(options).lend((description) => {
      this.#native.spawn(who(id), description);
    });
    return id;
  }

  /** Adds a character for each id, all with the same options. */
  spawnMany(ids: T.Ids, options?: T.SpawnOptions): void {
    subjects.describe(options).lend((description) => {
      this.#native.spawnMany(bulk.newIds(ids), description);
    });
  }

  /** Adds something that can be near, act and be felt about, but feels nothing itself. */
  spawnThing<Given extends T.Id>(id: Given, options?: T.ThingOptions): Given {
    this.#native.spawnThing(subject(id), subjects.thingTags(options));
    return id;
  }

  /** Adds a character or a thing of a cast, with its name, and returns its id. */
  spawnFrom(cast: Cast, name: string): T.Id {
    return this.#native.spawnFrom(nativeCast(cast), check.text(name, "the name")) as T.Id;
  }

  /** Removes a character or a thing. Others keep their feelings toward it until `forget`. */
  despawn(id: T.Id): void {
    this.#native.despawn(subject(id));
  }

  /** Purges what everyone has learned and remembers about these ids. */
  forget(ids: T.Ids): void {
    this.#native.forget(check.ids(ids, "the ids"));
  }

  /** Whether a character or a thing has this id. */
  contains(id: T.Id): boolean {
    return this.#native.contains(subject(id));
  }

  /** Every character, in the order of `getAll`. A new one goes last, and the last takes the place of one who leaves. */
  characters(): T.Id[] {
    return this.#native.characters() as T.Id[];
  }

  /** Every thing, in order of id. */
  things(): T.Id[] {
    return this.#native.things() as T.Id[];
  }

  /** Where a character stands in `characters`. */
  indexOf(id: T.Id): number {
    return this.#native.indexOf(who(id)) as number;
  }

  hasTag(id: T.Id, tag: string): boolean {
    return this.#native.hasTag(subject(id), check.text(tag, "the tag")) as boolean;
  }

  /** Gives a tag or takes one away, even one of the archetype's. Others' standings follow. */
  setTag(id: T.Id, tag: string, has: boolean): void {
    this.#native.setTag(subject(id), check.text(tag, "the tag"), check.boolean(has, "`has`"));
  }

  archetype(id: T.Id): string | null {
    return this.#native.archetype(who(id)) as string | null;
  }

  /** Gives a character the standings and tags of another archetype, or of none. Its values and what it has learned stay. */
  setArchetype(id: T.Id, archetype: string | null): void {
    this.#native.setArchetype(who(id), archetype === null ? null : check.text(archetype, "the archetype"));
  }

  /** Says whom one of the graph's `named` stands for, such as the player. That one need not be in the world. */
  bind(name: string, id: T.Id | null): void {
    this.#native.bind(check.text(name, "the name"), id === null ? null : subject(id));
  }

  bound(name: string): T.Id | null {
    return this.#native.bound(check.text(name, "the name")) as T.Id | null;
  }

  /** Gives the name by which lines and tools show someone, who may be dead or away. No snapshot holds it. */
  setName(id: T.Id, name: string): void {
    this.#native.setName(subject(id), check.text(name, "the name"));
  }

  name(id: T.Id): string | null {
    return this.#native.name(subject(id)) as string | null;
  }

  // Nearness

  /** Sets how near a subject is to a character, from 0 to 1. It is one-way, and holds until it is changed. */
  setNearness(id: T.Id, toward: T.Id, nearness: number): void {
    this.#native.setNearness(who(id), subject(toward), check.number(nearness, "the nearness"));
  }

  /** Replaces everyone who is near a character. It costs little when nothing differs. */
  setNeighbors(id: T.Id, neighbors: T.Neighbors): void {
    this.#native.setNeighbors(who(id), ...subjects.neighbors(neighbors));
  }

  /** Replaces the neighbours of many characters. If any list has a fault, none is set. */
  setNeighborsBatch(lists: T.NeighborLists): void {
    this.#native.setNeighborsBatch(...bulk.neighborLists(lists));
  }

  /** The nearness of everyone who is near a character, in order of id. */
  neighbors(id: T.Id): Map<T.Id, number> {
    return new Map(this.#native.neighbors(who(id)) as [T.Id, number][]);
  }

  // Events

  /** Makes something happen, which is felt at once. It returns `null`, or why the event was refused. */
  send(stimulus: string, options?: T.EventOptions): T.Refusal | null {
    return this.#native.send(CheckedEvent.of(stimulus, options)) as T.Refusal | null;
  }

  /** What `send` would be refused for now, for greying out a menu entry. The details need not be given. */
  refusal(stimulus: string, options?: T.EventOptions): T.Refusal | null {
    return this.#native.refusal(CheckedEvent.of(stimulus, options)) as T.Refusal | null;
  }

  /** Whether there is no `refusal`. */
  allows(stimulus: string, options?: T.EventOptions): boolean {
    return this.refusal(stimulus, options) === null;
  }

  /** `send` for each event in turn. If any has a fault, none is sent. */
  sendBatch(events: Iterable<T.BatchEvent>): (T.Refusal | null)[] {
    return this.#native.sendBatch(bulk.events(events)) as (T.Refusal | null)[];
  }

  /** The same for many events of one Stimulus. It returns 1 for each that was felt, and 0 for each that was refused. */
  sendMany(stimulus: string, columns: T.EventColumns): Uint8Array {
    return this.#native.sendMany(check.text(stimulus, "the stimulus"), ...bulk.eventColumns(columns));
  }

  /** Takes the notices of Labels, picks and triggers, oldest first. Call it in each frame. */
  drainOutbox(): T.Notice[] {
    return this.#native.drainOutbox() as T.Notice[];
  }

  /** How many notices were dropped because nobody drained the outbox for thousands of steps. */
  get droppedNotices(): number {
    return this.#native.droppedNotices();
  }

  // Time

  /** How many ticks have run. */
  get ticks(): number {
    return this.#native.ticks();
  }

  /** The length of a tick. */
  get tickSeconds(): number {
    return this.#native.tickLength();
  }

  /** Runs exactly this many ticks. */
  step(ticks = 1): void {
    this.#alone("step").step(check.count(ticks, "the ticks"));
  }

  /** Runs the whole ticks that fit in a frame's seconds, keeps the remainder, and returns how many ran. */
  advance(seconds: number): number {
    return this.#alone("advance").advance(check.seconds(seconds, "the time"));
  }

  /** Sets the most ticks that one `advance` runs. A new world allows a second's worth, and at least 8. */
  setLongestAdvance(ticks: number): void {
    this.#native.setLongestAdvance(check.count(ticks, "the ticks"));
  }

  /** Moves the clock on, quickly, for a night's sleep or a journey. Nobody picks anything new meanwhile. */
  skip(seconds: number): void {
    this.#alone("skip").skip(check.seconds(seconds, "the time"));
  }

  /** Ages some characters by the seconds that they were away, while the clock and everyone else stand still. */
  catchUp(ids: T.Ids, seconds: number): void {
    this.#native.catchUp(check.ids(ids, "the ids"), check.seconds(seconds, "the time"));
  }

  #alone(call: string): native.World {
    if (!this.isJoined) return this.#native;
    throw new AffectgraphError(
      "Unavailable",
      `this world is in a Worlds, and keeps time with the others; call ${call} on that`,
    );
  }

  // Values

  /** A node's value. A Sentiment's is the sum over those who are near, and a Label's or a Choice's is its state's index. */
  get(id: T.Id, node: string): number {
    return this.#native.get(who(id), named(node));
  }

  /** Sets a Trait, a Signal, an Emotion, a Mood or a Drive, clamped to its range. */
  set(id: T.Id, node: string, value: number): void {
    this.#native.set(who(id), named(node), check.number(value, "the value"));
  }

  /** `get` for each of `characters`. Pass an array to have it filled, in the place of a new one. */
  getAll(node: string, into?: Float32Array): Float32Array {
    const values = into ?? new Float32Array(this.#native.characterCount());
    this.#native.getAll(named(node), check.instance(values, Float32Array, "the array to fill", "a Float32Array"));
    return values;
  }

  /** `set` for each of `characters`. */
  setAll(node: string, values: T.Numbers): void {
    this.#native.setAll(named(node), check.numbers(values, "the values"));
  }

  /** The name of the state that a Label or a Choice is in. */
  state(id: T.Id, node: string): string {
    return this.#native.state(who(id), named(node)) as string;
  }

  /** The state that a Label's inputs give toward a subject, with no hysteresis or dwell. */
  stateToward(id: T.Id, label: string, toward: T.Id): string {
    return this.#native.stateToward(who(id), named(label), subject(toward)) as string;
  }

  /** What a character's Choice has picked, and toward whom. */
  pick(id: T.Id, choice: string): T.Pick {
    return this.#native.pick(who(id), named(choice)) as T.Pick;
  }

  /** A Sentiment, a Memory or a Formula toward one subject, who may be far, dead or away. */
  feeling(id: T.Id, node: string, toward: T.Id): number {
    return this.#native.feeling(who(id), named(node), subject(toward));
  }

  /** A Sentiment toward each subject that the character knows, in order of id. */
  feelings(id: T.Id, sentiment: string): Map<T.Id, number> {
    return new Map(this.#native.feelings(who(id), named(sentiment)) as [T.Id, number][]);
  }

  /** Makes a feeling this value. The difference is learned, and so fades. */
  setFeeling(id: T.Id, sentiment: string, toward: T.Id, value: number): void {
    this.#native.setFeeling(who(id), named(sentiment), subject(toward), check.number(value, "the value"));
  }

  /** Sets where a feeling rests, toward a subject or a tag. `null` removes the character's own entry. */
  setStanding(id: T.Id, sentiment: string, toward: T.Toward, standing: number | null): void {
    const value = standing === null ? null : check.number(standing, "the standing");
    this.#native.setStanding(who(id), named(sentiment), ...subjects.toward(toward), value);
  }

  /** The live records of a Memory, oldest first. */
  memories(id: T.Id, memory: string): T.MemoryRecord[] {
    return this.#native.memories(who(id), named(memory)) as T.MemoryRecord[];
  }

  // Asking why

  /** The parts that a value is made of now, for a tooltip. It needs no watch. */
  reasons(id: T.Id, node: string, toward?: T.Id): T.Reasons {
    return this.#native.reasons(who(id), named(node), check.optionalId(toward, "the subject's id")) as T.Reasons;
  }

  /** Begins to keep track of where a character's values come from. It costs as much as 64 more characters. */
  watch(id: T.Id): void {
    this.#native.watch(who(id));
  }

  unwatch(id: T.Id): void {
    this.#native.unwatch(who(id));
  }

  /** The events and other origins of a watched character's value. */
  explain(id: T.Id, node: string): T.Explanation {
    return this.#native.explain(who(id), named(node)) as T.Explanation;
  }

  /** The same for a `feeling`. */
  explainFeeling(id: T.Id, node: string, toward: T.Id): T.Explanation {
    return this.#native.explain(who(id), named(node), subject(toward)) as T.Explanation;
  }

  /** The latest decision of a watched character's Choice, if it has made one since the watch began. */
  deliberation(id: T.Id, choice: string): T.Deliberation | null {
    return this.#native.deliberation(who(id), named(choice)) as T.Deliberation | null;
  }

  // Saves

  /** Everything that the world holds. `restore` goes on from it with the same bits, in any language. */
  snapshot(): T.NewBytes {
    return this.#native.snapshot() as T.NewBytes;
  }

  /** Replaces the world's state with a snapshot's, fitted to the present program and tick. */
  restore(snapshot: T.Bytes): T.Migration {
    return this.#native.restore(check.bytes(snapshot, "the snapshot")) as T.Migration;
  }

  /** A snapshot of some characters or things, for `import`. They stay here until they are despawned. */
  export(ids: T.Ids): T.NewBytes {
    return this.#native.exportSubjects(check.ids(ids, "the ids")) as T.NewBytes;
  }

  /** Adds a snapshot's characters and things, as if no time had passed for them. */
  import(snapshot: T.Bytes): T.Migration {
    return this.#native.importSubjects(check.bytes(snapshot, "the snapshot")) as T.Migration;
  }

  /** Swaps the program and keeps the state, as far as the new one has a place for it. */
  reload(program: Program): T.Migration {
    const migration = this.#native.reload(nativeProgram(program)) as T.Migration;
    this.#program = program;
    return migration;
  }

  /** A hash of all that decides what the world does next, as 16 hexadecimal digits, for finding a desync. */
  digest(): string {
    return hexadecimal(this.#native.digest());
  }

  // Recordings

  /** Begins to record everything that is done to the world. */
  record(): void {
    this.#native.record();
  }

  /** The bytes that `record` has gathered since the last call. Append them to one file. */
  drainRecording(): T.NewBytes {
    return this.#native.drainRecording() as T.NewBytes;
  }

  /** Keeps a recording of at least the last so many seconds, and at most twice that. */
  recordRecent(seconds: number): void {
    this.#native.recordRecent(check.seconds(seconds, "the span"));
  }

  /** What `recordRecent` holds now, as a whole file, or `null` if it was not called. */
  recentRecording(): T.NewBytes | null {
    return (this.#native.recentRecording() as T.NewBytes | undefined) ?? null;
  }

  /** Ends both kinds of recording, and drops what has not been taken. */
  stopRecording(): void {
    this.#native.stopRecording();
  }
}
