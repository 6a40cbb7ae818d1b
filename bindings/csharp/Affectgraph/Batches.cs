#nullable enable
using System;

namespace Affectgraph
{
    /// <summary>Events for <see cref="MindWorld.SendBatch"/>. Keep one and clear it, and it allocates nothing.</summary>
    public sealed class EventBatch
    {
        internal readonly Buffer<AgEvent> Events = new Buffer<AgEvent>();
        internal readonly Buffer<ulong> Notes = new Buffer<ulong>();
        internal readonly Buffer<Subject> Witnesses = new Buffer<Subject>();
        internal readonly Buffer<DetailValue> Details = new Buffer<DetailValue>();

        /// <summary>How many events it holds.</summary>
        public int Count => Events.Items.Length;

        /// <summary>Adds an event, given as for <see cref="MindWorld.SendWithNote"/>. The spans are copied.</summary>
        public void Add(
            NodeId stimulus,
            Subject actor = default,
            Subject target = default,
            float intensity = 1,
            ReadOnlySpan<Subject> witnesses = default,
            ReadOnlySpan<DetailValue> details = default,
            ulong note = 0)
        {
            var fields = MindWorld.Fields(stimulus, actor, target, intensity);
            (fields.WitnessCount, fields.DetailCount) = ((nuint)witnesses.Length, (nuint)details.Length);
            witnesses.CopyTo(Witnesses.Grow(witnesses.Length));
            details.CopyTo(Details.Grow(details.Length));
            Notes.Grow(1)[0] = note;
            Events.Grow(1)[0] = fields;
        }

        /// <summary>Empties it, and keeps its memory.</summary>
        public void Clear()
        {
            Events.Clear();
            Notes.Clear();
            Witnesses.Clear();
            Details.Clear();
        }
    }

    /// <summary>Lists for <see cref="MindWorld.SetNeighborsBatch"/>. Keep one and clear it, and it allocates nothing.</summary>
    public sealed class NeighborBatch
    {
        internal readonly Buffer<AgNeighborList> Lists = new Buffer<AgNeighborList>();
        internal readonly Buffer<Neighbor> Neighbors = new Buffer<Neighbor>();

        /// <summary>How many lists it holds.</summary>
        public int Count => Lists.Items.Length;

        /// <summary>Adds everyone who is near one character. The span is copied.</summary>
        public void Add(Subject who, ReadOnlySpan<Neighbor> neighbors)
        {
            neighbors.CopyTo(Neighbors.Grow(neighbors.Length));
            Lists.Grow(1)[0] = new AgNeighborList { Who = who, NeighborCount = (nuint)neighbors.Length };
        }

        /// <summary>Empties it, and keeps its memory.</summary>
        public void Clear()
        {
            Lists.Clear();
            Neighbors.Clear();
        }
    }

    /// <summary>A list that gives its items as a span, which <c>List</c> cannot in .NET Standard.</summary>
    internal sealed class Buffer<T>
    {
        private T[] items = Array.Empty<T>();
        private int count;

        public Span<T> Items => items.AsSpan(0, count);

        /// <summary>Adds places, and returns them.</summary>
        public Span<T> Grow(int more)
        {
            if (count + more > items.Length)
            {
                Array.Resize(ref items, Math.Max(count + more, 2 * items.Length));
            }
            count += more;
            return items.AsSpan(count - more, more);
        }

        public void Clear() => count = 0;
    }
}
