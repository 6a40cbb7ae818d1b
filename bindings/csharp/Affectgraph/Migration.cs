#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph
{
    /// <summary>What happened to something saved. Later versions may add kinds.</summary>
    public enum MigrationKind
    {
        /// <summary>None of these.</summary>
        None,
        /// <summary>A node was found by its <c>was</c>. The second name is its new one.</summary>
        Renamed,
        /// <summary>A node is gone, with all that it held.</summary>
        DroppedNode,
        /// <summary>A Label or a Choice has lost the state that has the second name.</summary>
        DroppedState,
        /// <summary>An archetype is gone.</summary>
        DroppedArchetype,
        /// <summary>A node starts as in a new character.</summary>
        Defaulted,
        /// <summary>A node's new range moved some values.</summary>
        Clamped,
        /// <summary>A Sentiment has another <c>per</c>, so what was learned was pooled or shared out.</summary>
        ChangedPer,
        /// <summary>A Sentiment or a Memory has another total.</summary>
        ChangedTotal,
        /// <summary>The characters of an archetype have other tags.</summary>
        ChangedTags,
        /// <summary>The characters of an archetype have other standings.</summary>
        ChangedStandings,
        /// <summary>An archetype that had been dropped is back, and its characters have it again.</summary>
        Regained,
        /// <summary>Some picks of a Choice were given up.</summary>
        ChangedPicks,
    }

    /// <summary>One thing that could not be carried over as it was.</summary>
    public sealed class MigrationEntry
    {
        internal MigrationEntry(AgMigrationEntry fields, string name, string second) =>
            (Kind, Count, Name, SecondName) = (fields.Kind, (long)fields.Count, name, second == "" ? null : second);

        /// <summary>What happened to it.</summary>
        public MigrationKind Kind { get; }

        /// <summary>The node or the archetype. What was renamed or dropped has its saved name.</summary>
        public string Name { get; }

        /// <summary>A renamed node's new name, or a dropped state's name, or else null.</summary>
        public string? SecondName { get; }

        /// <summary>How many values were clamped, or else 0.</summary>
        public long Count { get; }
    }

    /// <summary>What a restore, an import or a reload could not carry over as it was.</summary>
    public sealed class Migration
    {
        private readonly string report;

        internal Migration(MigrationEntry[] entries, string report) => (Entries, this.report) = (entries, report);

        /// <summary>Each thing that the counts below count.</summary>
        public IReadOnlyList<MigrationEntry> Entries { get; }

        /// <summary>How many nodes were found by their <c>was</c>.</summary>
        public int Renamed => Count(MigrationKind.Renamed, MigrationKind.Renamed);

        /// <summary>How many nodes, states and archetypes the program lacks.</summary>
        public int Dropped => Count(MigrationKind.DroppedNode, MigrationKind.DroppedArchetype);

        /// <summary>How many nodes start as in a new character.</summary>
        public int Defaulted => Count(MigrationKind.Defaulted, MigrationKind.Defaulted);

        /// <summary>How many nodes have a range that no longer holds some values.</summary>
        public int Clamped => Count(MigrationKind.Clamped, MigrationKind.Clamped);

        /// <summary>How many new rules moved something saved, such as the tags of an archetype.</summary>
        public int Changed => Entries.Count - Renamed - Dropped - Defaulted - Clamped;

        /// <summary>Whether everything was carried over as it was, under the same names.</summary>
        public bool IsEmpty => Entries.Count == 0;

        /// <summary>Names them all, for a log.</summary>
        public override string ToString() => report;

        private int Count(MigrationKind first, MigrationKind last) =>
            Entries.Count(entry => entry.Kind >= first && entry.Kind <= last);
    }
}
