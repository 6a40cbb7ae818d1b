#nullable enable

namespace Affectgraph
{
    /// <summary>What a restore, an import or a reload could not carry over as it was.</summary>
    public sealed class Migration
    {
        private readonly AgMigration counts;
        private readonly string report;

        internal Migration(AgMigration counts, string report) => (this.counts, this.report) = (counts, report);

        /// <summary>How many nodes were found by their <c>was</c>.</summary>
        public int Renamed => (int)counts.Renamed;

        /// <summary>How many nodes, states and archetypes the program lacks.</summary>
        public int Dropped => (int)counts.Dropped;

        /// <summary>How many nodes start as in a new character.</summary>
        public int Defaulted => (int)counts.Defaulted;

        /// <summary>How many nodes have a range that no longer holds some values.</summary>
        public int Clamped => (int)counts.Clamped;

        /// <summary>How many new rules moved something saved, such as the tags of an archetype.</summary>
        public int Changed => (int)counts.Changed;

        /// <summary>Whether everything was carried over as it was, under the same names.</summary>
        public bool IsEmpty => Renamed + Dropped + Defaulted + Clamped + Changed == 0;

        /// <summary>Names them all, for a log.</summary>
        public override string ToString() => report;
    }
}
