#nullable enable
using System;
using System.Collections.Generic;

namespace Affectgraph.Unity
{
    public sealed partial class Simulation
    {
        /// <summary>Of every graph that it was given, even one that has no world because of its faults.</summary>
        private readonly List<string> keys = new List<string>();
        /// <summary>In the order of the worlds.</summary>
        private readonly List<string> paths = new List<string>();
        private readonly double tickSeconds;
        private readonly ulong seed;

        /// <summary>
        /// Swaps in a new version of one of its graphs, and returns what could not be carried over. It does nothing
        /// for any other graph. Faults are reported, and the old version runs on.
        /// </summary>
        public Migration? Reload(PackedGraph graph)
        {
            if (!keys.Contains(graph.key))
            {
                return null;
            }
            try
            {
                var program = graph.Compile();
                if (!Worlds.Worlds.TryGetValue(graph.key, out var world))
                {
                    AddWorld(graph, program);
                    return null;
                }
                var (old, migration) = (world.Program, world.Reload(program));
                old.Dispose();
                Worlds.ShareAll();
                return migration;
            }
            catch (AffectgraphException faults)
            {
                complain(faults.Message, null);
                return null;
            }
            finally
            {
                RetryFailed();
            }
        }

        private void AddWorld(PackedGraph graph, MindProgram program)
        {
            var world = new MindWorld(program, tickSeconds);
            world.SetSeed(seed);
            Worlds.Add(graph.key, world);
            worlds.Add(world);
            paths.Add(graph.Path);
        }

        private MindWorld WorldOf(string? key) =>
            Worlds.Worlds.TryGetValue(key ??= keys.Count == 0 ? "" : keys[0], out var world) ? world
            : throw new InvalidOperationException(
                keys.Contains(key) ? "the graph has faults; mend those that were reported."
                : "the graph is not one of the Affect World's; add it to its Graphs.");
    }
}
