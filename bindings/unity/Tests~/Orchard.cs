using System;
using System.Linq;
using System.Threading;
using UnityEngine;

namespace Affectgraph.Unity.Tests
{
    /// <summary>Plays the scene of bindings/scene/README.md through the components, as the other examples do.</summary>
    internal static class Orchard
    {
        public static void Main(string[] arguments)
        {
            using var scene = new Scene();
            var graph = scene.Import<GraphAsset>(arguments[0]);
            var world = new AffectWorld { graphs = new[] { graph }, ticksPerSecond = 20, seed = 7 };
            var folk = Array.ConvertAll(
                new ulong[] { 1, 2, 3 }, id => new Mind { id = id, archetype = "Villager", radius = 0 });
            var apple = new Thing { id = 10, tags = new[] { "apple" } };
            folk[0].values = new[] { new NamedValue("Nerves", 0.9f) };
            scene.Add(folk[0], folk[1], folk[2], apple, world);
            foreach (var mind in folk)
            {
                var others = folk.Where(it => it != mind).Select(it => new Neighbor(it.Member.Subject, 0.5f));
                var near = others.Append(new Neighbor(apple.Member.Subject, 1)).ToArray();
                world.Simulation.Worlds.SetNeighbors(mind.Member.Subject, near);
            }
            Debug.isDebugBuild = arguments.Contains("--attach");
            for (var tick = 1; tick <= 200 || Debug.isDebugBuild; tick++)
            {
                scene.Play(1, 0.05f);
                switch (tick)
                {
                    case 20:
                        var (seenBy, hard) = (new[] { folk[2].Member }, new[] { new NamedValue("force", 1.5f) });
                        world.Simulation.Send("Shove", folk[1].Member, folk[0].Member, 1, seenBy, hard);
                        break;
                    case 60:
                        folk[2].Set("Darkness", 1);
                        break;
                    case 100:
                        scene.Destroy(folk[1]);
                        break;
                }
                Thread.Sleep(Debug.isDebugBuild ? 50 : 0);
            }
            Console.WriteLine($"{world.Simulation.Worlds.Digest():x16}");
        }
    }
}
