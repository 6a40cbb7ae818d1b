// What the calls take and give. All that they give is plain data, which holds nothing in the engine.

/**
 * The lasting identity of a character or a thing: a whole number from 0 to 2^64 - 1, of the game's choice. An id that
 * comes back is a number if it is below 2^53, and else a bigint.
 */
export type Id = number | bigint;

/** An array, a typed array, a Set or any other list of ids. A `BigUint64Array` is the quickest. */
export type Ids = Iterable<Id>;

/** Any list of numbers. A `Float32Array` is the quickest. */
export type Numbers = Iterable<number>;

export type Bytes = ArrayBufferView | ArrayBuffer;

/** Bytes in a buffer of their own. */
export type NewBytes = ReturnType<Uint8Array["slice"]>;

/** The text of a file, or its bytes in UTF-8 or in UTF-16 with a byte order mark. */
export type Source = string | Bytes;

/** An object or a Map. */
export type Table<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/** One subject, or everyone with a tag. */
export type Toward = Id | `@${string}`;

/** Pairs of a subject and its nearness, such as a Map has. */
export type Neighbors = Iterable<readonly [Id, number]>;

export interface ReadOptions {
  /** What messages call the file, and what the paths of its includes are relative to. It is `graph.ron` by default. */
  name?: string;
  /** The files that the graph includes, by path, or a function that gives each. */
  includes?: Table<Source> | ((path: string) => Source | null | undefined);
}

export type WorldOptions = (
  { ticksPerSecond: number; tickSeconds?: never } | { tickSeconds: number; ticksPerSecond?: never }
) & { seed?: number | bigint };

export interface ThingOptions {
  /** The tags by which characters may have standings toward it. */
  tags?: Iterable<string> & object;
}

export interface SpawnOptions extends ThingOptions {
  /** An archetype of the graph to start from. The other options come first, and are not spread. */
  archetype?: string | null;
  /** The starting values of Traits, Signals, Emotions, Moods and Drives. */
  values?: Table<number>;
  /** Where feelings rest, by Sentiment and then by id or `@tag`. */
  standings?: Table<Readonly<Record<number | `${bigint}` | `@${string}`, number>> | ReadonlyMap<Toward, number>>;
}

export interface EventOptions {
  /** Who or what does it. That one may be dead or away, and then feels nothing. */
  actor?: Id | null;
  /** Whom or what it is done to, who may be dead or away too. */
  target?: Id | null;
  /** Who sees it. */
  witnesses?: Ids;
  /** Scales every push. It is 1 by default, and may be negative. */
  intensity?: number;
  /** A whole number of the game's own, which a record of the event keeps. */
  note?: number | bigint;
  /** What the Stimulus's `details` ask for: a number, an id or a list of ids for each. */
  details?: Table<Id | Ids | null | undefined>;
}

export interface BatchEvent extends EventOptions {
  stimulus: string;
}

/** Lists with one entry for each event. */
export interface EventColumns {
  actors?: Ids;
  targets?: Ids;
  intensities?: Numbers;
}

/** The neighbours of many characters, laid end to end. */
export interface NeighborLists {
  who: Ids;
  /** How many of `subjects` each of `who` has. */
  counts: Numbers;
  subjects: Ids;
  /** One for each of `subjects`. */
  nearness: Numbers;
}

/** One fault in a file. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  help: string;
  file: string | null;
  /** Counted from 1, as the column is. */
  line: number | null;
  column: number | null;
  /** The node at fault. */
  node: string | null;
  /** All of that with the line of the file, as the command prints it. */
  text: string;
}

export type NodeKind =
  | "Trait"
  | "Signal"
  | "Stimulus"
  | "Sentiment"
  | "Emotion"
  | "Mood"
  | "Drive"
  | "Memory"
  | "Formula"
  | "Fuzzy"
  | "Label"
  | "Choice";

export interface NodeInfo {
  name: string;
  kind: NodeKind;
  description: string;
  /** Free text for the game, such as an icon or a translation key. */
  meta: Record<string, string>;
  range: { low: number; high: number } | null;
  /** What a Trait or a Signal starts at. */
  value: number | null;
  /** Whether `set` takes it. */
  isSettable: boolean;
  /** Whether `feeling` takes it. */
  hasToward: boolean;
  /** Those of a Label or a Choice. */
  states: StateInfo[];
  /** Those of a Stimulus. */
  details: Record<string, { kind: "Subject" | "Subjects" | "Number"; default: number | null }>;
  /** The conditions of a Stimulus. */
  requires: { that: string; reason: string }[];
}

export interface StateInfo {
  name: string;
  /** As in CSS: `#ff8000`. */
  color: string | null;
  meta: Record<string, string>;
  lines: string[];
}

/** A condition did not hold, so nobody felt the event. */
export interface Refusal {
  stimulus: string;
  actor: Id | null;
  target: Id | null;
  /** The condition's `reason`, or its formula if it gives none. */
  reason: string;
}

export interface SharedRefusal extends Refusal {
  /** The world that refused it. */
  world: string;
  /** Whether it was no condition, but an event of a Choice that does not fit that world. `reason` says what to mend. */
  isFault: boolean;
}

/** Later versions may add kinds. */
export type Notice = LabelChange | Pick | Trigger | Unbound;

/** A Label entered another state. */
export interface LabelChange {
  kind: "label";
  tick: number;
  who: Id;
  label: string;
  from: string;
  to: string;
  /** The event that tipped it, unless time or a write did. */
  event: PastEvent | null;
  line: Line | null;
}

/** What a Choice has picked. If its option performs an event, that has been felt. */
export interface Pick {
  kind: "pick";
  /** When it began. */
  tick: number;
  who: Id;
  choice: string;
  /** The option, or the Choice's last state if it has no pick. */
  state: string;
  subject: Id | null;
  /** The record that its option recalls. */
  record: MemoryRecord | null;
  /** Only a notice has one. */
  line: Line | null;
}

/** A Stimulus's `when` turned true, and the character has felt the event. */
export interface Trigger {
  kind: "trigger";
  tick: number;
  who: Id;
  stimulus: string;
  /** The one of its `among` for whom it turned true. */
  subject: Id | null;
}

/** The world stepped with nobody bound to one of the graph's `named`. It is posted once for each name. */
export interface Unbound {
  kind: "unbound";
  name: string;
}

/** What a character says on entering a state. */
export interface Line {
  /** For translations, such as `Talk/Tell/1`. */
  key: string;
  /** With its placeholders filled from the names that `setName` gave. */
  text: string;
  /** What each placeholder stands for: an id, a number or the name of a Stimulus. A list has an entry for each subject. */
  values: { placeholder: string; value: Id | string }[];
}

export interface PastEvent {
  /** It is the same for all who saw or heard of the event. */
  id: number | bigint;
  /** It is `null` if a patch has dropped the Stimulus. */
  stimulus: string | null;
  actor: Id | null;
  target: Id | null;
  /** Who told this character of it, if it was not there. */
  teller: Id | null;
  intensity: number;
  note: number | bigint;
  details: Record<string, Id | Id[] | null>;
}

export interface MemoryRecord {
  /** The kind of event that made it, unless an edge from another node did. */
  stimulus: string | null;
  /** Whom or what it is about. */
  subject: Id | null;
  event: PastEvent | null;
  /** What it counts for now. */
  amount: number;
  ageSeconds: number;
  /** It is `Infinity` while the Memory's `pace` is 0. */
  secondsLeft: number;
}

export interface Reasons {
  value: number;
  /** The parts that are not 0, the largest first. Their amounts add up to the value. */
  reasons: Reason[];
}

export interface Reason {
  kind: "record" | "standing" | "learned" | "node" | "base" | "limit";
  /** What it adds to the value, after every weight on the way. */
  amount: number;
  /** The node that it is in. */
  node: string;
  /** The subject toward whom that node was read. */
  toward: Id | null;
  /** For the kind `record`. */
  record: MemoryRecord | null;
  /** For a standing that is toward a tag. */
  tag: string | null;
}

export interface Explanation {
  value: number;
  /** What the value would lose without each origin, the largest first. */
  causes: { origin: Origin; amount: number }[];
  /** What no one origin accounts for: the resting level, fading and limits. */
  remainder: number;
}

export type Origin =
  | {
      kind: "event";
      stimulus: string;
      tick: number;
      note: number | bigint;
      actor: Id | null;
      target: Id | null;
      /** The actor's Choice that performed it. */
      choice: string | null;
      /** Whether its Stimulus's `when` started it. */
      triggered: boolean;
      teller: Id | null;
    }
  | { kind: "other_events"; stimulus: string }
  | { kind: "nearby"; subject: Id }
  | { kind: "signal" | "set"; node: string }
  | { kind: "start" };

export interface Deliberation {
  tick: number;
  /** Each option for each of its subjects: the winner, and then the others from the highest total down. */
  candidates: Candidate[];
}

export interface Candidate {
  option: string;
  subject: Id | null;
  record: MemoryRecord | null;
  score: number;
  /** What it got for being the present pick. */
  commitment: number;
  luck: number;
  /** The sum of those three, which is what is compared. */
  total: number;
  /** What its formula read. */
  terms: { term: string; value: number }[];
  verdict: Verdict;
}

export type Verdict =
  | { kind: "won" | "outscored" | "unwanted" | "repeated" | "no_subject" | "undrawn" | "already_known" }
  | { kind: "cooling_down"; secondsLeft: number }
  | { kind: "taken"; by: Id }
  /** `condition` is an index into the `requires` of the Stimulus that the option performs. */
  | { kind: "refused"; condition: number }
  | { kind: "overruled"; choice: string };

/** What could not be carried over as it was, when saved state met another graph. */
export interface Migration {
  isEmpty: boolean;
  renamed: { from: string; to: string }[];
  dropped: ({ kind: "node" | "archetype"; name: string } | { kind: "state"; name: string; node: string })[];
  /** The nodes that start as in a new character. */
  defaulted: string[];
  /** The nodes whose new range moved some saved values, with how many. */
  clamped: { node: string; count: number }[];
  /** The nodes and archetypes that were carried over, but read differently under the new rules. */
  changed: { kind: "per" | "total" | "tags" | "standings" | "regained" | "picks"; name: string }[];
  /** All of that in words, for a log. */
  text: string;
}
