#nullable enable

namespace Affectgraph
{
    /// <summary>One of several worlds refused an event, so nobody felt it in any world.</summary>
    public sealed class Refusal
    {
        private readonly AgRefusal fields;

        internal Refusal(AgRefusal fields, MindWorld world, string reason) =>
            (this.fields, World, Reason) = (fields, world, reason);

        /// <summary>The world that refused it.</summary>
        public MindWorld World { get; }

        /// <summary>The reason of the condition that did not hold.</summary>
        public string Reason { get; }

        /// <summary>The kind of event.</summary>
        public NodeId Stimulus => fields.Stimulus;

        /// <summary>Who would have done it, or nobody.</summary>
        public Subject Actor => fields.Actor;

        /// <summary>Whom it would have been done to, or nobody.</summary>
        public Subject Target => fields.Target;

        /// <summary>
        /// Whether it was no condition, but an event of a Choice that does not fit that world's Stimulus. The reason
        /// then says what to mend, and the other worlds have felt the event.
        /// </summary>
        public bool IsFault => fields.IsFault != 0;
    }
}
