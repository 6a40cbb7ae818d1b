// Plays the scene of bindings/scene/README.md, and prints the digest last. Pass it the path of that mind.ron.

using System;
using Affectgraph;

using var program = MindProgram.Load(args[0]);
var (darkness, shove, force) = (program.Node("Darkness"), program.Node("Shove"), program.Detail("force"));

using var world = new MindWorld(program, 1.0 / 20);
world.SetSeed(7);
var villager = new SpawnOptions { Archetype = "Villager" };
var nervous = new SpawnOptions { Archetype = "Villager", Values = { [program.Node("Nerves")] = 0.9f } };
Subject[] folk = { world.Spawn(1, nervous), world.Spawn(2, villager), world.Spawn(3, villager) };
var apple = world.SpawnThing(10, "apple");
for (var i = 0; i < 3; i++)
{
    Neighbor[] around = { new(folk[(i + 1) % 3], 0.5f), new(folk[(i + 2) % 3], 0.5f), new(apple, 1) };
    world.SetNeighbors(folk[i], around);
}

ReadOnlySpan<DetailValue> hard = stackalloc[] { new DetailValue(force, 1.5f) };
var servesEditor = args.Length > 1 && args[1] == "--attach";
while (world.Ticks < 200 || servesEditor)
{
    world.Step(); // or world.Advance(frameSeconds)
    switch (world.Ticks)
    {
        case 20:
            world.Send(shove, actor: folk[1], target: folk[0], witnesses: folk.AsSpan(2), details: hard);
            break;
        case 60:
            world.Set(folk[2], darkness, 1);
            break;
        case 100:
            world.Despawn(folk[1]);
            break;
    }
    foreach (var notice in world.DrainOutbox())
    {
        if (notice.Kind is NoticeKind.Label or NoticeKind.Pick)
        {
            var state = program[notice.Node].States[notice.State];
            Console.WriteLine($"tick {notice.Tick}: villager {notice.Who.Id}: {state}");
        }
    }
    if (servesEditor)
    {
        world.ServeEditor("Orchard");
        System.Threading.Thread.Sleep(50);
    }
}
Console.WriteLine($"{world.Digest():x16}");
