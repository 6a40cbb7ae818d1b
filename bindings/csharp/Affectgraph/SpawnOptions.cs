#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph
{
    /// <summary>How a character starts, where that differs from the graph. One may serve many spawns.</summary>
    public sealed class SpawnOptions
    {
        /// <summary>The archetype to start from. What is given besides comes first, and is not spread.</summary>
        public string? Archetype { get; set; }

        /// <summary>Starting values of Traits, Signals, Emotions, Moods and Drives.</summary>
        public Dictionary<NodeId, float> Values { get; } = new Dictionary<NodeId, float>();

        /// <summary>Tags, by which others may have standings toward this character.</summary>
        public List<string> Tags { get; } = new List<string>();

        /// <summary>Where its feelings rest, by Sentiment and subject.</summary>
        public Dictionary<(NodeId Sentiment, Toward Toward), float> Standings { get; } =
            new Dictionary<(NodeId, Toward), float>();

        internal unsafe AgSpawn Fields(Pins pins)
        {
            var values = Values.Select(entry => new AgValue { Node = entry.Key.Bits, Value = entry.Value });
            var standings = Standings.Select(entry => new AgStanding
            {
                Sentiment = entry.Key.Sentiment.Bits,
                SubjectId = entry.Key.Toward.Id,
                Tag = pins.Text(entry.Key.Toward.Tag),
                Value = entry.Value,
            });
            return new AgSpawn
            {
                Size = (uint)sizeof(AgSpawn),
                Archetype = pins.Text(Archetype),
                Values = (AgValue*)pins.Add(values.ToArray()),
                ValueCount = (nuint)Values.Count,
                Tags = pins.Texts(Tags.ToArray()),
                TagCount = (nuint)Tags.Count,
                Standings = (AgStanding*)pins.Add(standings.ToArray()),
                StandingCount = (nuint)Standings.Count,
            };
        }
    }

    /// <summary>Whom a standing is toward. A tag or an id converts to it.</summary>
    public readonly struct Toward
    {
        internal readonly string? Tag;
        internal readonly ulong Id;

        private Toward(string? tag, ulong id) => (Tag, Id) = (tag, id);

        /// <summary>Everyone with this tag.</summary>
        public static implicit operator Toward(string tag) =>
            new Toward(tag ?? throw new System.ArgumentNullException(nameof(tag)), 0);

        /// <summary>The subject with this id, who need not be in the world.</summary>
        public static implicit operator Toward(ulong id) => new Toward(null, id);
    }
}
