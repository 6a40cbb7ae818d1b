#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>
    /// A node, which may be a Stimulus. Look it up once: it works in every program that has a node of that name, and so
    /// across reloads.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NodeId : IEquatable<NodeId>
    {
        internal readonly ulong Bits;

        internal NodeId(ulong bits) => Bits = bits;

        internal NodeId? OrNull => Bits == 0 ? (NodeId?)null : this;

        /// <inheritdoc/>
        public bool Equals(NodeId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NodeId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(NodeId left, NodeId right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(NodeId left, NodeId right) => !left.Equals(right);
    }

    /// <summary>A detail that stimuli have. It lasts as a <see cref="NodeId"/> does.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DetailId : IEquatable<DetailId>
    {
        internal readonly ulong Bits;

        internal DetailId(ulong bits) => Bits = bits;

        /// <inheritdoc/>
        public bool Equals(DetailId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is DetailId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(DetailId left, DetailId right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(DetailId left, DetailId right) => !left.Equals(right);
    }

    /// <summary>
    /// A character or a thing in one world. It goes stale when that is despawned. The default is nobody.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Subject : IEquatable<Subject>
    {
        private readonly ulong id;
        private readonly ulong check;

        private Subject(ulong id, ulong check) => (this.id, this.check) = (id, check);

        /// <summary>The id that the game gave it. Save this, and not the subject.</summary>
        public ulong Id => id;

        /// <summary>Whether it is the default.</summary>
        public bool IsNobody => check == 0;

        /// <summary>
        /// Whoever has this id. As an event's actor, target or detail, in <see cref="MindWorld.Bind"/> and
        /// <see cref="MindWorld.SetName"/>, and as the one whom reasons are toward, that one may be dead or away.
        /// It equals no subject that a spawn gave, so compare their ids.
        /// </summary>
        public static Subject ById(ulong id) => new Subject(id, Native.ById);

        /// <inheritdoc/>
        public bool Equals(Subject other) => id == other.id && check == other.check;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Subject other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Subject left, Subject right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Subject left, Subject right) => !left.Equals(right);
    }
}
