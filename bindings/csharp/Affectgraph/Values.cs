#nullable enable
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>What an event gives for a detail. A list of subjects is one of these for each.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DetailValue
    {
        private readonly DetailId detail;
        private readonly Subject subject;
        private readonly float number;
        private readonly uint reserved;

        /// <summary>A number.</summary>
        public DetailValue(DetailId detail, float number) : this() => (this.detail, this.number) = (detail, number);

        /// <summary>A character or a thing, or one who is dead or away <see cref="Subject.ById"/>.</summary>
        public DetailValue(DetailId detail, Subject subject) : this() => (this.detail, this.subject) = (detail, subject);

        /// <summary>Which detail it is.</summary>
        public DetailId Detail => detail;

        /// <summary>The subject, or nobody if it is a number.</summary>
        public Subject Subject => subject;

        /// <summary>The number, or 0 if it is a subject.</summary>
        public float Number => number;
    }

    /// <summary>What came of an event.</summary>
    public readonly struct Outcome
    {
        internal Outcome(string reason) => Reason = reason;

        /// <summary>Whether its conditions hold.</summary>
        public bool IsAllowed => Reason == null;

        /// <summary>The reason of the condition that refused it, or null.</summary>
        public string? Reason { get; }
    }

    /// <summary>Someone or something near a character.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Neighbor
    {
        private readonly Subject subject;
        private readonly float nearness;
        private readonly uint reserved;

        /// <summary>Pairs a subject with its nearness.</summary>
        public Neighbor(Subject subject, float nearness) : this() =>
            (this.subject, this.nearness) = (subject, nearness);

        /// <summary>Who or what is near.</summary>
        public Subject Subject => subject;

        /// <summary>From 0, not at all, to 1.</summary>
        public float Nearness => nearness;
    }

    /// <summary>What is felt toward one subject.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Feeling
    {
        private readonly ulong subjectId;
        private readonly float value;
        private readonly uint reserved;

        /// <summary>The subject, who may have been despawned.</summary>
        public ulong SubjectId => subjectId;

        /// <summary>The feeling.</summary>
        public float Value => value;
    }

    /// <summary>One live record of a Memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MemoryRecord
    {
        private readonly NodeId stimulus;
        private readonly ulong subjectId;
        private readonly uint hasSubject;
        private readonly float amount;
        private readonly double ageSeconds, secondsLeft;
        private readonly ulong eventId, reserved0, reserved1;

        /// <summary>The kind of event that made it, unless an edge from another node did.</summary>
        public NodeId? Stimulus => stimulus.OrNull;

        /// <summary>Whom or what it is about.</summary>
        public ulong? SubjectId => hasSubject == 0 ? (ulong?)null : subjectId;

        /// <summary>What it counts for now.</summary>
        public float Amount => amount;

        /// <summary>The time since it was made.</summary>
        public double AgeSeconds => ageSeconds;

        /// <summary>The time until it is gone.</summary>
        public double SecondsLeft => secondsLeft;

        internal ulong EventId => eventId;
    }

    /// <summary>What a notice tells. Later versions may add kinds.</summary>
    public enum NoticeKind
    {
        /// <summary>The kind of a default notice.</summary>
        None,
        /// <summary>A Label entered another state.</summary>
        Label,
        /// <summary>
        /// A Choice picked something, or was left with no pick. An event that it performs has been felt.
        /// </summary>
        Pick,
        /// <summary>A Stimulus's <c>when</c> became true, and the character has felt the event.</summary>
        Trigger,
        /// <summary>
        /// A step found a name unbound. It is told once, and has only <see cref="Notice.NamedIndex"/>.
        /// </summary>
        Unbound,
    }

    /// <summary>Something that happened inside a mind.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Notice
    {
        private readonly NoticeKind kind;
        private readonly int state;
        private readonly ulong tick;
        private readonly Subject who;
        private readonly NodeId node;
        private readonly ulong subjectId;
        private readonly uint hasSubject;
        private readonly int previousState;
        private readonly uint line, reserved;
        private readonly ulong eventId, serial;

        /// <summary>What it tells.</summary>
        public NoticeKind Kind => kind;

        /// <summary>The world's tick count at the time.</summary>
        public ulong Tick => tick;

        /// <summary>Whose mind it is. That character may have been despawned since.</summary>
        public Subject Who => who;

        /// <summary>The Label, the Choice or the Stimulus.</summary>
        public NodeId Node => node;

        /// <summary>
        /// The state that a Label or a Choice entered, as an index into <see cref="NodeInfo.States"/>.
        /// </summary>
        public int State => state;

        /// <summary>The name that is unbound, as an index into <see cref="MindProgram.Named"/>.</summary>
        public int NamedIndex => state;

        /// <summary>The state that a Label left. It is 0 for any other kind.</summary>
        public int PreviousState => previousState;

        /// <summary>Whether a line was drawn, which <see cref="MindWorld.GetLine"/> gives.</summary>
        public bool HasLine => line != 0;

        /// <summary>Whom or what a pick or a trigger is toward. That one may have been despawned since.</summary>
        public ulong? SubjectId => hasSubject == 0 ? (ulong?)null : subjectId;
    }
}
