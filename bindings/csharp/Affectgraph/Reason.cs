#nullable enable
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>What a reason is. Later versions may add kinds.</summary>
    public enum ReasonKind
    {
        /// <summary>The kind of a default reason.</summary>
        None,
        /// <summary>A record of a Memory.</summary>
        Record,
        /// <summary>A standing toward a tag, or toward the subject itself.</summary>
        Standing,
        /// <summary>A source that is not taken apart further.</summary>
        Node,
        /// <summary>What pushes have added to a feeling.</summary>
        Learned,
        /// <summary>A Formula's own <c>is</c>.</summary>
        Base,
        /// <summary>What a range or a curve took off or added.</summary>
        Limit,
    }

    /// <summary>One part of a value.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Reason
    {
        private readonly ReasonKind kind;
        private readonly uint tag;
        private readonly double amount;
        private readonly NodeId node;
        private readonly Subject toward;
        private readonly MemoryRecord record;
        private readonly ulong reserved0, reserved1, reserved2;

        /// <summary>What it is.</summary>
        public ReasonKind Kind => kind;

        /// <summary>What it adds to the value, after every weight on the way.</summary>
        public double Amount => amount;

        /// <summary>The node that it is in.</summary>
        public NodeId Node => node;

        /// <summary>Toward whom that node was read, or nobody.</summary>
        public Subject Toward => toward;

        /// <summary>The record, if it is one.</summary>
        public MemoryRecord? Record => kind == ReasonKind.Record ? record : (MemoryRecord?)null;

        internal uint Tag => tag;
    }
}
