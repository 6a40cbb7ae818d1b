// Plays the story in a terminal: `node play.js`. With `--mind`, it shows what Wren feels before each choice.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Program } from "affectgraph";
import { Compiler } from "inkjs/full";
import { giveCompanion } from "./companion.js";

const story = new Compiler(readFileSync(new URL("road.ink", import.meta.url), "utf8")).Compile();
const program = Program.load(new URL("wren.ron", import.meta.url));
const { world, companion, player } = giveCompanion(story, program, { archetype: "Scholar" });

/** Prints the story as far as the next choice, and returns whether there is one. */
function tell() {
  while (story.canContinue) {
    const line = story.Continue()?.trim();
    if (line) console.log(line);
  }
  if (process.argv.includes("--mind")) {
    const [approval, anger] = [world.feeling(companion, "Approval", player), world.get(companion, "Anger")];
    console.log(`[${world.state(companion, "Stance")}: approval ${approval.toFixed(1)}, anger ${anger.toFixed(2)}]`);
  }
  console.log();
  story.currentChoices.forEach((choice, index) => console.log(`  ${index + 1}. ${choice.text}`));
  return story.currentChoices.length > 0;
}

tell();
const input = createInterface({ input: process.stdin });
for await (const answer of input) {
  const choice = story.currentChoices[Number(answer) - 1];
  if (choice === undefined) {
    console.log(`Type a number from 1 to ${story.currentChoices.length}.`);
    continue;
  }
  console.log(`\n> ${choice.text}`);
  story.ChooseChoiceIndex(choice.index);
  if (!tell()) break;
}
input.close();
