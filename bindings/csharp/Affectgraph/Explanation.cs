#nullable enable
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>Something that a value can come from. Later versions may add more.</summary>
    public enum Origin
    {
        /// <summary>The origin of a default cause.</summary>
        None,
        /// <summary>One event.</summary>
        Event,
        /// <summary>What all events of a Stimulus do together, less what is listed for single ones.</summary>
        OtherEvents,
        /// <summary>That a subject is near, or has been.</summary>
        Nearby,
        /// <summary>That a Signal is not 0, or has not always been.</summary>
        Signal,
        /// <summary>The writes to a node that is no Signal.</summary>
        Set,
        /// <summary>What the character felt and had learned when the watch began.</summary>
        Start,
    }

    /// <summary>An origin, with its part in a value. What does not apply to it is the default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cause
    {
        private readonly Origin origin;
        private readonly uint triggered;
        private readonly double amount;
        private readonly NodeId node;
        private readonly Subject subject;
        private readonly ulong tick, number, note;
        private readonly Subject actor, target, teller;
        private readonly NodeId choice;
        private readonly ulong reserved;

        /// <summary>What it is.</summary>
        public Origin Origin => origin;

        /// <summary>What the value would lose without it.</summary>
        public double Amount => amount;

        /// <summary>The Stimulus, the Signal or the node that was set.</summary>
        public NodeId? Node => node.OrNull;

        /// <summary>Who or what is near.</summary>
        public Subject Subject => subject;

        /// <summary>The world's tick count when the event was sent or told.</summary>
        public ulong Tick => tick;

        /// <summary>Tells the event from others of the same watch. Later ones have higher numbers.</summary>
        public ulong Number => number;

        /// <summary>What <see cref="MindWorld.SendWithNote"/> was given.</summary>
        public ulong Note => note;

        /// <summary>Who or what did it.</summary>
        public Subject Actor => actor;

        /// <summary>Whom or what it was done to.</summary>
        public Subject Target => target;

        /// <summary>Who told the character of the event, if it was not there.</summary>
        public Subject Teller => teller;

        /// <summary>The actor's Choice that performed the event, unless the game sent it.</summary>
        public NodeId? Choice => choice.OrNull;

        /// <summary>Whether the Stimulus's <c>when</c> started the event.</summary>
        public bool IsTriggered => triggered != 0;
    }

    /// <summary>Why a node has its value. The amounts and the remainder add up to it.</summary>
    public sealed class Explanation
    {
        internal Explanation(float value, Cause[] causes, double remainder) =>
            (Value, Causes, Remainder) = (value, causes, remainder);

        /// <summary>The node's value.</summary>
        public float Value { get; }

        /// <summary>The origins that make a difference, the largest first.</summary>
        public IReadOnlyList<Cause> Causes { get; }

        /// <summary>What no one origin accounts for: the resting level, fading and limits.</summary>
        public double Remainder { get; }
    }
}
