#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph.Unity
{
    /// <summary>
    /// All that the components do, with no call to Unity: a world for each graph, their members, and their notices.
    /// Call it from one thread.
    /// </summary>
    public sealed partial class Simulation : IDisposable
    {
        private readonly List<MindWorld> worlds = new List<MindWorld>();
        private readonly List<string> listedNames = new List<string>();
        private readonly Dictionary<string, NodeId> nodes = new Dictionary<string, NodeId>();
        private readonly Queue<(Member, MindNotice)> notices = new Queue<(Member, MindNotice)>();
        private readonly Proximity proximity = new Proximity();
        private readonly Action<string, IMemberHost?> complain;
        private double untilNearness;

        /// <summary>Compiles the graphs. One that has faults is reported, and left out until it is reloaded.</summary>
        /// <param name="graphs">The first is the default.</param>
        /// <param name="tickSeconds">The length of a tick.</param>
        /// <param name="seed">Seeds Choices and archetypes.</param>
        /// <param name="complain">Takes each fault that no call of the game can be blamed for.</param>
        public Simulation(
            IEnumerable<PackedGraph> graphs, double tickSeconds, ulong seed, Action<string, IMemberHost?> complain)
        {
            (this.tickSeconds, this.seed, this.complain) = (tickSeconds, seed, complain);
            foreach (var graph in graphs.Where(graph => !keys.Contains(graph.key)))
            {
                keys.Add(graph.key);
                Reload(graph);
            }
        }

        /// <summary>The worlds, each under its graph's key, for every other call of the wrapper.</summary>
        public MindWorlds Worlds { get; } = new MindWorlds();

        /// <summary>The seconds between two updates of who is near whom.</summary>
        public double NearnessInterval { get; set; } = 0.25;

        /// <summary>A node of any of the graphs. It is looked up once.</summary>
        public NodeId Node(string name) => nodes.TryGetValue(name, out var node) ? node : nodes[name] = LookUp(name);

        /// <summary>A detail of any of the graphs.</summary>
        public DetailId Detail(string name) => Find(program => program.Details.ContainsKey(name)).Detail(name);

        /// <summary>Delivers an event and returns null, or else why nobody felt it.</summary>
        public Refusal? Send(
            string stimulus,
            Member? actor = null,
            Member? target = null,
            float intensity = 1,
            IEnumerable<Member>? witnesses = null,
            IEnumerable<NamedValue>? details = null)
        {
            var seeing = witnesses?.Select(witness => witness.Subject).ToArray();
            var given = details?.Select(detail => new DetailValue(Detail(detail.name), detail.value)).ToArray();
            var (by, to) = (actor?.Subject ?? default, target?.Subject ?? default);
            return Worlds.Send(Node(stimulus), by, to, intensity, seeing, given);
        }

        /// <summary>Passes a frame's time, and hands each member its notices.</summary>
        public void Advance(double seconds)
        {
            SpawnWaiting();
            if ((untilNearness -= seconds) <= 0)
            {
                untilNearness = NearnessInterval;
                proximity.Update(members, worlds);
            }
            foreach (var refusal in Worlds.Advance(seconds))
            {
                if (refusal.IsFault)
                {
                    complain(refusal.Reason, Find(refusal.Actor.Id)?.Host);
                }
            }
            // Every notice is read before any is handed out, since a listener may change the worlds.
            foreach (var world in worlds)
            {
                ReadNotices(world);
            }
            while (notices.TryDequeue(out var next))
            {
                if (next.Item1.Home != null)
                {
                    next.Item1.Host.Hear(next.Item2);
                }
            }
        }

        /// <summary>Lists each world for the editor, and answers that. Call it in each frame, or not at all.</summary>
        public void ServeEditor(string game)
        {
            for (var index = 0; index < worlds.Count; index++)
            {
                if (index == listedNames.Count)
                {
                    listedNames.Add(keys.Count == 1 ? game : $"{game}: {paths[index]}");
                }
                worlds[index].ServeEditor(listedNames[index]);
            }
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            foreach (var member in members.Values.Concat(waiting).Concat(failed))
            {
                (member.Home, member.Absence) = (null, "its world has been destroyed.");
            }
            members.Clear();
            waiting.Clear();
            Worlds.Dispose();
            foreach (var world in worlds)
            {
                world.Program.Dispose();
                world.Dispose();
            }
        }

        private void ReadNotices(MindWorld world)
        {
            foreach (var notice in world.DrainOutbox())
            {
                if (notice.Kind == NoticeKind.Unbound)
                {
                    var name = world.Program.Named[notice.NamedIndex];
                    complain($"Nobody is \"{name}\"; write that in the Bound As of a Mind or a Thing.", null);
                }
                else if (notice.Kind <= NoticeKind.Trigger && Find(notice.Who.Id) is { } member)
                {
                    var toward = notice.SubjectId is ulong id ? Find(id) : null;
                    notices.Enqueue((member, new MindNotice(notice, world, toward)));
                }
            }
        }

        // It stands apart so that a name which is known makes no closure, and so no garbage.
        private NodeId LookUp(string name) => Find(program => program.Nodes.Any(it => it.Name == name)).Node(name);

        // If no program has the name, the first is asked, for its message.
        private MindProgram Find(Func<MindProgram, bool> hasName) =>
            worlds.Select(world => world.Program).FirstOrDefault(hasName) ?? WorldOf(null).Program;
    }
}
