#nullable enable
using System.Collections.Generic;

namespace Affectgraph
{
    /// <summary>The kinds of node. Later versions may add more.</summary>
    public enum NodeKind
    {
        /// <summary>None of these.</summary>
        Unknown,
        /// <summary>A lasting part of a personality.</summary>
        Trait,
        /// <summary>A value that the game writes.</summary>
        Signal,
        /// <summary>A kind of event.</summary>
        Stimulus,
        /// <summary>A feeling toward each subject.</summary>
        Sentiment,
        /// <summary>A value that events push, and that soon fades.</summary>
        Emotion,
        /// <summary>A value that moves slowly.</summary>
        Mood,
        /// <summary>A need or a pool.</summary>
        Drive,
        /// <summary>A total of timed records.</summary>
        Memory,
        /// <summary>An expression over other nodes.</summary>
        Formula,
        /// <summary>The result of fuzzy rules.</summary>
        Fuzzy,
        /// <summary>A named state.</summary>
        Label,
        /// <summary>A pick among options.</summary>
        Choice,
    }

    /// <summary>What a node is. It can be read after its program is disposed.</summary>
    public sealed class NodeInfo
    {
        internal unsafe NodeInfo(ulong program, ulong node)
        {
            Interop.Check(Native.ag_node_info(program, node, out var info));
            (Id, Kind, Low, High) = (new NodeId(node), info.Kind, info.Low, info.High);
            Name = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_node_name(program, node, text, room, out length));
            Description = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_node_description(program, node, text, room, out length));
            Interop.Check(Native.ag_node_has_toward(program, node, out var hasToward));
            HasToward = hasToward != 0;
            var states = new string[info.StateCount];
            for (uint state = 0; state < states.Length; state++)
            {
                states[state] = Interop.Text((byte* text, nuint room, out nuint length) =>
                    Native.ag_state_name(program, node, state, text, room, out length));
            }
            States = states;
        }

        /// <summary>What calls take.</summary>
        public NodeId Id { get; }

        /// <summary>Its name in the graph.</summary>
        public string Name { get; }

        /// <summary>Its <c>description</c>, or an empty one.</summary>
        public string Description { get; }

        /// <summary>Whether <see cref="MindWorld.GetFeeling"/> takes it.</summary>
        public bool HasToward { get; }

        /// <summary>Its kind.</summary>
        public NodeKind Kind { get; }

        /// <summary>The low end of its range, which is infinite if it has none.</summary>
        public float Low { get; }

        /// <summary>The high end.</summary>
        public float High { get; }

        /// <summary>The states of a Label or a Choice. A Choice's last is that of no pick.</summary>
        public IReadOnlyList<string> States { get; }
    }
}
