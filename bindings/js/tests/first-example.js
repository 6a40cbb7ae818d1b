import { Program, World } from "affectgraph";

const world = new World(Program.read(text), { ticksPerSecond: 30 });
world.spawn(7, { values: { Cheerfulness: 0.9 } });
world.send("Joke", { target: 7 });
world.step(3);
console.log(world.get(7, "Outer mood"));
