#nullable enable
using System;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        private readonly Buffer<uint> outcomeNumbers = new Buffer<uint>();
        private readonly Buffer<Outcome> outcomes = new Buffer<Outcome>();

        /// <summary>
        /// <see cref="Send"/> for each event in turn, with the same results, in one native call. If any event has a
        /// fault none is sent. It returns their outcomes, which the next call overwrites.
        /// </summary>
        public ReadOnlySpan<Outcome> SendBatch(EventBatch batch)
        {
            var events = (batch ?? throw new ArgumentNullException(nameof(batch))).Events.Items;
            outcomeNumbers.Clear();
            outcomes.Clear();
            var numbers = outcomeNumbers.Grow(events.Length);
            fixed (AgEvent* fields = events)
            fixed (ulong* notes = batch.Notes.Items)
            fixed (Subject* witnesses = batch.Witnesses.Items)
            fixed (DetailValue* details = batch.Details.Items)
            fixed (uint* results = numbers)
            {
                nuint witnessed = 0, detailed = 0;
                foreach (ref var next in events)
                {
                    next.Witnesses = witnesses + witnessed;
                    next.Details = details + detailed;
                    (witnessed, detailed) = (witnessed + next.WitnessCount, detailed + next.DetailCount);
                }
                Check(Native.ag_send_batch(Bits, fields, (nuint)events.Length, notes, results));
            }
            for (var index = 0; index < events.Length; index++)
            {
                outcomes.Grow(1)[0] = OutcomeOf(events[index].Stimulus, numbers[index]);
            }
            return outcomes.Items;
        }

        /// <summary>
        /// <see cref="SetNeighbors"/> for each list in turn, with the same results, in one native call. If any list has
        /// a fault none is set.
        /// </summary>
        public void SetNeighborsBatch(NeighborBatch batch)
        {
            var lists = (batch ?? throw new ArgumentNullException(nameof(batch))).Lists.Items;
            fixed (AgNeighborList* items = lists)
            fixed (Neighbor* neighbors = batch.Neighbors.Items)
            {
                var first = neighbors;
                foreach (ref var list in lists)
                {
                    list.Neighbors = first;
                    first += list.NeighborCount;
                }
                Check(Native.ag_set_neighbors_batch(Bits, items, (nuint)lists.Length));
            }
        }
    }
}
