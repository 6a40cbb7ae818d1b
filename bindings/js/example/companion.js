// Gives an ink story the functions that road.ink declares. Nothing here knows the plot, so copy it as it is.

import { idOfName, World } from "affectgraph";

const PLAYER = 1;
const COMPANION = 2;

/**
 * @param {import("inkjs").Story} story
 * @param {import("affectgraph").Program} program a graph with the stimuli Deed and Gift, and `player` in its `named`
 * @param {import("affectgraph").SpawnOptions} personality
 */
export function giveCompanion(story, program, personality) {
  const world = new World(program, { tickSeconds: 60 });
  world.spawnThing(PLAYER);
  world.bind("player", PLAYER);
  world.spawn(COMPANION, personality);
  const parties = { actor: PLAYER, target: COMPANION };

  /**
   * Each deed or gift is a thing, whose tag says how she takes it and whose name is the story's words for it.
   * @param {string} stimulus
   */
  const sender = (stimulus) => (/** @type {string} */ words, /** @type {string} */ tag) => {
    const what = idOfName(words);
    if (!world.contains(what)) world.spawnThing(what, { tags: [tag] });
    world.setName(what, words);
    world.send(stimulus, { ...parties, details: { what } });
  };

  /**
   * Reasons come largest first, and a record keeps the event that made it.
   * @param {number} sign
   */
  const strongest = (sign) => (/** @type {string} */ node) => {
    const { reasons } = world.reasons(COMPANION, node, PLAYER);
    const what = reasons.find((it) => it.record && Math.sign(it.amount) === sign)?.record?.event?.details.what;
    return typeof what === "number" || typeof what === "bigint" ? (world.name(what) ?? "") : "";
  };

  const changing = {
    deed: sender("Deed"),
    gift: sender("Gift"),
    send: (/** @type {string} */ stimulus) => world.send(stimulus, parties) === null,
    pass: (/** @type {number} */ hours) => world.skip(hours * 3600),
    bark: () =>
      world
        .drainOutbox()
        .flatMap((it) => ("line" in it && it.line ? [it.line.text] : []))
        .at(-1) ?? "",
  };
  const reading = {
    refusal: (/** @type {string} */ stimulus) => world.refusal(stimulus, parties)?.reason ?? "",
    value: (/** @type {string} */ node) => world.get(COMPANION, node),
    state: (/** @type {string} */ label) => world.state(COMPANION, label),
    best: strongest(1),
    worst: strongest(-1),
  };
  // Ink runs ahead of the text and then rewinds, which is safe only for the functions that change nothing.
  for (const [name, call] of Object.entries(changing)) story.BindExternalFunction(name, call, false);
  for (const [name, call] of Object.entries(reading)) story.BindExternalFunction(name, call, true);
  return { world, companion: COMPANION, player: PLAYER };
}
