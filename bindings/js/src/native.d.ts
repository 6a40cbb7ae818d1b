// Written by `build`, from the Rust code.

export class Cast {
    free(): void;
    [Symbol.dispose](): void;
    idOf(name: string): any;
    names(): any;
    constructor(files: Files, program: Program);
    setId(name: string, id: bigint): void;
}

export class Description {
    free(): void;
    [Symbol.dispose](): void;
    constructor(archetype: string | null | undefined, tags: string[]);
    standing(sentiment: string, tag: string | null | undefined, id: bigint, standing: number): void;
    value(node: string, value: number): void;
}

/**
 * The files of one graph, its own first.
 */
export class Files {
    free(): void;
    [Symbol.dispose](): void;
    addUnopened(path: string, cause: string, help: string): void;
    add(path: string, bytes: Uint8Array | number[]): void;
    /**
     * Gives nothing while some files are [missing](Self::take_missing).
     */
    compile(): Program | undefined;
    constructor();
    takeMissing(): any;
}

export class Program {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    catalogue(): any;
    node(name: string): any;
    states(node: string): any;
    warnings(): any;
}

/**
 * A [`Worlds`](crate::worlds::Worlds) may share it. No call runs a user's code, so no two borrows overlap.
 */
export class World {
    free(): void;
    [Symbol.dispose](): void;
    advance(seconds: number): number;
    archetype(who: bigint): any;
    bind(name: string, subject?: bigint | null): void;
    bound(name: string): any;
    catchUp(characters: BigUint64Array | bigint[], seconds: number): void;
    characterCount(): number;
    characters(): any;
    contains(id: bigint): boolean;
    copy(): World;
    deliberation(who: bigint, choice: string): any;
    despawn(id: bigint): void;
    digest(): bigint;
    drainOutbox(): any;
    drainRecording(): Uint8Array;
    droppedNotices(): number;
    explain(who: bigint, node: string, toward?: bigint | null): any;
    exportSubjects(subjects: BigUint64Array | bigint[]): Uint8Array;
    feeling(who: bigint, node: string, toward: bigint): number;
    feelings(who: bigint, sentiment: string): any;
    forget(subjects: BigUint64Array | bigint[]): void;
    getAll(node: string, values: Float32Array): void;
    get(who: bigint, node: string): number;
    hasTag(id: bigint, tag: string): any;
    importSubjects(bytes: Uint8Array | number[]): any;
    indexOf(who: bigint): any;
    memories(who: bigint, memory: string): any;
    name(id: bigint): any;
    neighbors(who: bigint): any;
    constructor(program: Program, tick_seconds: number);
    pick(who: bigint, choice: string): any;
    program(): Program;
    reasons(who: bigint, node: string, toward?: bigint | null): any;
    recentRecording(): Uint8Array | undefined;
    recordRecent(seconds: number): void;
    record(): void;
    refusal(event: import('./events.js').CheckedEvent): any;
    reload(program: Program): any;
    restore(bytes: Uint8Array | number[]): any;
    seed(): any;
    sendBatch(events: (import('./events.js').CheckedEvent)[]): any;
    /**
     * Each list is empty, or has `count` entries. The answer has 1 for each event that was allowed.
     */
    sendMany(stimulus: string, count: number, actors: BigUint64Array | bigint[], targets: BigUint64Array | bigint[], intensities: Float32Array | number[]): Uint8Array;
    send(event: import('./events.js').CheckedEvent): any;
    setAll(node: string, values: Float32Array | number[]): void;
    setArchetype(who: bigint, archetype?: string | null): void;
    setFeeling(who: bigint, sentiment: string, toward: bigint, value: number): void;
    setLongestAdvance(ticks: number): void;
    setName(id: bigint, name: string): void;
    setNearness(who: bigint, subject: bigint, nearness: number): void;
    /**
     * `counts` says how many of `subjects` and `nearness` each character has.
     */
    setNeighborsBatch(who: BigUint64Array | bigint[], counts: Uint32Array | number[], subjects: BigUint64Array | bigint[], nearness: Float32Array | number[]): void;
    setNeighbors(who: bigint, subjects: BigUint64Array | bigint[], nearness: Float32Array | number[]): void;
    setSeed(seed: bigint): void;
    setStanding(who: bigint, node: string, tag: string | null | undefined, id: bigint, value?: number | null): void;
    setTag(id: bigint, tag: string, has: boolean): void;
    set(who: bigint, node: string, value: number): void;
    skip(seconds: number): void;
    snapshot(): Uint8Array;
    spawnFrom(cast: Cast, name: string): any;
    /**
     * The ids differ. If one is taken, nobody is spawned.
     */
    spawnMany(ids: BigUint64Array | bigint[], description: Description): void;
    spawnThing(id: bigint, tags: string[]): void;
    spawn(id: bigint, description: Description): void;
    stateToward(who: bigint, label: string, toward: bigint): any;
    state(who: bigint, node: string): any;
    step(ticks: number): void;
    stopRecording(): void;
    things(): any;
    tickLength(): number;
    ticks(): number;
    unwatch(who: bigint): void;
    watch(who: bigint): void;
}

/**
 * No world is in it twice, which `src/worlds.ts` sees to.
 */
export class Worlds {
    free(): void;
    [Symbol.dispose](): void;
    advance(seconds: number): any;
    bind(name: string, subject?: bigint | null): void;
    /**
     * Fails as a call with this name would.
     */
    check(name: string): void;
    despawn(id: bigint): void;
    digest(): bigint;
    forget(subjects: BigUint64Array | bigint[]): void;
    insert(name: string, world: World): void;
    /**
     * The name of the world.
     */
    locate(id: bigint): any;
    names(): any;
    constructor();
    refusal(event: import('./events.js').CheckedEvent): any;
    restore(bytes: Uint8Array | number[]): any;
    save(): Uint8Array;
    send(event: import('./events.js').CheckedEvent): any;
    setArchetype(who: bigint, archetype?: string | null): void;
    setName(id: bigint, name: string): void;
    setNearness(who: bigint, subject: bigint, nearness: number): void;
    setNeighbors(who: bigint, subjects: BigUint64Array | bigint[], nearness: Float32Array | number[]): void;
    setTag(id: bigint, tag: string, has: boolean): void;
    share(id?: bigint | null): void;
    skip(seconds: number): void;
    spawnFrom(world: string, cast: Cast, name: string): any;
    spawnThing(id: bigint, tags: string[]): void;
    spawn(world: string, id: bigint, description: Description): void;
    step(ticks: number): any;
}

export function __wbg_reset_state(): void;

export function idOfName(name: string): bigint;

export function idOfTags(tags: string[]): bigint;

export function mostFileBytes(): number;

/**
 * Suggests the known name that is most like a wrong one, in the library's words.
 */
export function suggestion(name: string, known: string[]): string | undefined;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export type InitOutput = unknown;

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
