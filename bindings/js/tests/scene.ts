// The shared scene of bindings/scene. It uses nothing of Node.js, so that a browser can play it too.

import { type Program, World } from "affectgraph";

export function firstHalf(program: Program): World {
  const world = new World(program, { ticksPerSecond: 20, seed: 7 });
  const villagers = [1, 2, 3];
  for (const id of villagers) world.spawn(id, { archetype: "Villager", values: id === 1 ? { Nerves: 0.9 } : {} });
  const apple = world.spawnThing(10, { tags: ["apple"] });
  for (const id of villagers) {
    const others = villagers.filter((other) => other !== id).map((other) => [other, 0.5] as const);
    world.setNeighbors(id, [...others, [apple, 1]]);
  }
  world.step(20);
  world.send("Shove", { actor: 2, target: 1, witnesses: [3], details: { force: 1.5 } });
  world.step(40);
  world.set(3, "Darkness", 1);
  world.step(40);
  world.despawn(2);
  return world;
}

export function finalDigest(halfway: World): string {
  halfway.step(100);
  return halfway.digest();
}
