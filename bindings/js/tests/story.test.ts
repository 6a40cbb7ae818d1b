import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** Types these numbers into the example, and returns what it prints. */
function play(...answers: (number | string)[]): string {
  const input = answers.map((answer) => `${answer}\r\n`).join("");
  return execFileSync(process.execPath, ["example/play.js", "--mind"], { input, encoding: "utf8" });
}

function approvals(story: string): number[] {
  return Array.from(story.matchAll(/approval (\S+),/g), ([, approval]) => Number(approval));
}

test("kindness wins Wren over, and she tires of the same gift", () => {
  // Mercy is worth 20 and care 10. A book is worth 16, and then half of that.
  const story = play(1, 2, 1, 1, 1, 1, 1, 1);
  assert.deepEqual(approvals(story), [0, 20, 30, 46, 54, 54, 54, 54, 54]);
  assert.match(story, /my notes.*mostly about you.*"You let that boy go," she says. "I did notice.".*library at Ys/s);
});

test("she names the worst thing, and hears an apology only once her anger has passed", () => {
  // Vandalism costs 30, violets earn 8, and the apology leaves a quarter of the 30.
  const story = play(1, 1, 2, 4, 1, 1, 2, 1, 1);
  assert.deepEqual(approvals(story), [0, 20, -10, -2, -2, -2, -2, -2, 20.5, 20.5]);
  assert.match(story, /white about the mouth.*"You let that boy go," she says. "And you burned the psalters\./s);
  assert.match(story, /too angry to listen.*Morning.*in pencil.*pays you double. "Because you let that boy go,"/s);
});

test("a cruel guide is told why at the gate", () => {
  const story = play("what?", 2, 2, 3, 4, 1, 2, 2);
  assert.deepEqual(approvals(story), [0, -30, -20, -35, -35, -35, -35, -35]);
  assert.match(story, /Type a number from 1 to 2.*wrong guide.*to the penny. "You sold a child for one coin,"/s);
});
