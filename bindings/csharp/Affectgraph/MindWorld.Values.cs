#nullable enable
using System;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        /// <summary>
        /// A node's value. A Sentiment's is the sum over those near, and a Label's or a Choice's is the index of its
        /// state.
        /// </summary>
        public float Get(Subject who, NodeId node) => Check(Native.ag_get(Bits, who, node.Bits, out var value), value);

        /// <summary>The name of the state that a Label or a Choice is in.</summary>
        public string GetState(Subject who, NodeId node)
        {
            Check(Native.ag_get_state(Bits, who, node.Bits, null, 0, out _));
            return Program[node].States[(int)Get(who, node)];
        }

        /// <summary>What a Choice has picked, as a notice whose tick says when that began.</summary>
        public Notice GetPick(Subject who, NodeId choice) =>
            Check(Native.ag_get_pick(Bits, who, choice.Bits, out var pick), pick);

        /// <summary>Sets a Trait, a Signal, an Emotion, a Mood or a Drive, clamped to its range.</summary>
        public void Set(Subject who, NodeId node, float value) => Check(Native.ag_set(Bits, who, node.Bits, value));

        /// <summary>Reads a node for everyone. The span has one entry for each character.</summary>
        public void GetAll(NodeId node, Span<float> values)
        {
            fixed (float* items = values)
            {
                Check(Native.ag_get_all(Bits, node.Bits, items, (nuint)values.Length));
            }
        }

        /// <summary>Writes a node for everyone, in the same way.</summary>
        public void SetAll(NodeId node, ReadOnlySpan<float> values)
        {
            fixed (float* items = values)
            {
                Check(Native.ag_set_all(Bits, node.Bits, items, (nuint)values.Length));
            }
        }

        /// <summary>
        /// What a character feels toward an id, near or not: a Sentiment, a Formula or a Fuzzy node. For a Memory, the
        /// total of the records about it, and for a Label, the index of its state toward it.
        /// </summary>
        public float GetFeeling(Subject who, NodeId node, ulong toward) =>
            Check(Native.ag_get_feeling(Bits, who, node.Bits, toward, out var value), value);

        /// <summary>The state that a Label's inputs toward an id give, with no hysteresis or dwell.</summary>
        public string GetStateToward(Subject who, NodeId label, ulong toward)
        {
            Check(Native.ag_get_state_toward(Bits, who, label.Bits, toward, null, 0, out _));
            return Program[label].States[(int)GetFeeling(who, label, toward)];
        }

        /// <summary>
        /// Writes a feeling, as an edge with <c>merge: Set</c> does: to seed a past, or to forgive. It then fades as
        /// any other.
        /// </summary>
        public void SetFeeling(Subject who, NodeId sentiment, ulong toward, float value) =>
            Check(Native.ag_set_feeling(Bits, who, sentiment.Bits, toward, value));

        /// <summary>
        /// The feelings toward each subject that is known by id, in order of id. It writes those that fit, and returns
        /// how many there are.
        /// </summary>
        public int GetFeelings(Subject who, NodeId sentiment, Span<Feeling> into)
        {
            fixed (Feeling* items = into)
            {
                Check(Native.ag_get_feelings(Bits, who, sentiment.Bits, items, (nuint)into.Length, out var count));
                return (int)count;
            }
        }

        /// <summary>
        /// The live records of a Memory, oldest first. It writes those that fit, and returns how many there are.
        /// </summary>
        public int GetMemories(Subject who, NodeId memory, Span<MemoryRecord> into)
        {
            fixed (MemoryRecord* items = into)
            {
                Check(Native.ag_get_memories(Bits, who, memory.Bits, items, (nuint)into.Length, out var count));
                return (int)count;
            }
        }

        /// <summary>
        /// Sets where a feeling rests, clamped to the Sentiment's range. Null removes the character's own entry.
        /// </summary>
        public void SetStanding(Subject who, NodeId sentiment, Toward toward, float? standing)
        {
            var tag = toward.Tag == null ? null : Interop.Utf8(toward.Tag);
            Check(standing is float value
                ? Native.ag_set_standing(Bits, who, sentiment.Bits, tag, toward.Id, value)
                : Native.ag_clear_standing(Bits, who, sentiment.Bits, tag, toward.Id));
        }
    }
}
