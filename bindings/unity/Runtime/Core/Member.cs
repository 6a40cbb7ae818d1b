#nullable enable
using System;

namespace Affectgraph.Unity
{
    /// <summary>A node's name with a number.</summary>
    [Serializable]
    public struct NamedValue
    {
        /// <summary>The name of a node, or of a detail.</summary>
        public string name;

        /// <summary>Its value.</summary>
        public float value;

        /// <summary>Pairs them.</summary>
        public NamedValue(string name, float value) => (this.name, this.value) = (name, value);
    }

    /// <summary>How a character or a thing starts. An empty text counts as none, as in the inspector.</summary>
    public sealed class MemberSetup
    {
        /// <summary>Its name in the cast and in saves.</summary>
        public string? Name { get; set; }

        /// <summary>Its id, in place of the hash of that name, or 0.</summary>
        public ulong Id { get; set; }

        /// <summary>What lines and the editor call it, if it has no name.</summary>
        public string? Caption { get; set; }

        /// <summary>The name in the graphs' <c>named</c> that stands for it.</summary>
        public string? BoundAs { get; set; }

        /// <summary>Whether it has a mind.</summary>
        public bool HasMind { get; set; }

        /// <summary>The key of that mind's graph, or null for the first graph.</summary>
        public string? Graph { get; set; }

        /// <summary>The cast to spawn it from, by its name. What else is given here then overrides that.</summary>
        public PackedFile? Cast { get; set; }

        /// <summary>The archetype to start from.</summary>
        public string? Archetype { get; set; }

        /// <summary>Starting values.</summary>
        public NamedValue[] Values { get; set; } = Array.Empty<NamedValue>();

        /// <summary>Tags.</summary>
        public string[] Tags { get; set; } = Array.Empty<string>();
    }

    /// <summary>What the game supplies for a member. The components implement it.</summary>
    public interface IMemberHost
    {
        /// <summary>Where it is, or null while it is near nobody.</summary>
        (float X, float Y, float Z)? Position { get; }

        /// <summary>How far it senses others. At 0 or less, the game says who is near it.</summary>
        float Radius { get; }

        /// <summary>How it starts. It is asked when it is first needed, and again if a save lacks it.</summary>
        MemberSetup Describe();

        /// <summary>Takes a notice from its mind.</summary>
        void Hear(MindNotice notice);
    }

    /// <summary>A character or a thing of a <see cref="Simulation"/>, with the common calls by name.</summary>
    public sealed class Member
    {
        private readonly Simulation simulation;

        internal Member(Simulation simulation, IMemberHost host) => (this.simulation, Host) = (simulation, host);

        /// <summary>The component that it belongs to.</summary>
        public IMemberHost Host { get; }

        /// <summary>The world that has its mind, for every other call of the wrapper.</summary>
        public MindWorld World => Present().Home!;

        /// <summary>Its subject in that world.</summary>
        public Subject Subject => Present().Handle;

        /// <summary>The id under which others' feelings toward it are kept.</summary>
        public ulong Id => Subject.Id;

        internal MindWorld? Home { get; set; }

        internal Subject Handle { get; set; }

        internal bool HasMind { get; set; }

        internal string Name { get; set; } = "";

        /// <summary>Why it is in no world, once it has been tried or removed.</summary>
        internal string? Absence { get; set; }

        /// <summary>A node's value.</summary>
        public float Get(string node) => World.Get(Subject, simulation.Node(node));

        /// <summary>Sets a Trait, a Signal, an Emotion, a Mood or a Drive.</summary>
        public void Set(string node, float value) => World.Set(Subject, simulation.Node(node), value);

        /// <summary>The state that a Label or a Choice is in.</summary>
        public string GetState(string node) => World.GetState(Subject, simulation.Node(node));

        /// <summary>What it feels toward another, near or not.</summary>
        public float GetFeeling(string node, Member toward) =>
            World.GetFeeling(Subject, simulation.Node(node), toward.Id);

        private Member Present()
        {
            if (Home == null)
            {
                simulation.SpawnWaiting();
            }
            return Home == null ? throw new InvalidOperationException($"This subject is in no world: {Absence}") : this;
        }
    }
}
