#nullable enable
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>
    /// An event that made a record, or tipped a Label. One who is not in the world comes <see cref="Subject.ById"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PastEvent
    {
        private readonly ulong id;
        private readonly NodeId stimulus;
        private readonly Subject actor, target, teller;
        private readonly ulong note;
        private readonly float intensity;
        private readonly uint reserved0, reserved1, reserved2, reserved3, reserved4;

        /// <summary>It is the same for all who saw or heard of the event, and differs between two alike.</summary>
        public ulong Id => id;

        /// <summary>Its kind, unless a reload has dropped that.</summary>
        public NodeId? Stimulus => stimulus == default ? (NodeId?)null : stimulus;

        /// <summary>Who or what did it, or nobody.</summary>
        public Subject Actor => actor;

        /// <summary>Whom or what it was done to, or nobody.</summary>
        public Subject Target => target;

        /// <summary>Who told this character of it, or nobody if the character was there.</summary>
        public Subject Teller => teller;

        /// <summary>What <see cref="MindWorld.SendWithNote"/> was given, or 0.</summary>
        public ulong Note => note;

        /// <summary>Its strength.</summary>
        public float Intensity => intensity;
    }
}
