#nullable enable
using System.Collections.Generic;

namespace Affectgraph
{
    /// <summary>What came of a candidate. Later versions may add more.</summary>
    public enum Verdict
    {
        /// <summary>None of these.</summary>
        None,
        /// <summary>It was picked, or kept.</summary>
        Won,
        /// <summary>The winner's total was higher, or it won the tie.</summary>
        Outscored,
        /// <summary>Its score was not above 0.</summary>
        Unwanted,
        /// <summary>Its cooldown had <see cref="Candidate.SecondsLeft"/>.</summary>
        CoolingDown,
        /// <summary>It had been picked as often in a row as it may be.</summary>
        Repeated,
        /// <summary><see cref="Candidate.TakenBy"/> had an exclusive pick toward its subject.</summary>
        Taken,
        /// <summary>A condition of the Stimulus that it performs gave <see cref="Candidate.Refusal"/>.</summary>
        Refused,
        /// <summary><see cref="Candidate.OverruledBy"/>, to which its Choice yields, had a pick.</summary>
        Overruled,
        /// <summary>It had no subject or record to be scored for, or one that <c>with</c> names was missing.</summary>
        NoSubject,
        /// <summary>It was among the bids of a Lottery, and another was drawn.</summary>
        Undrawn,
        /// <summary>It would retell an event that its subject took part in, or has heard of.</summary>
        AlreadyKnown,
    }

    /// <summary>One option for one subject, as it was weighed.</summary>
    public sealed class Candidate
    {
        private readonly AgCandidate fields;

        internal Candidate(AgCandidate fields, string? refusal, (string, float)[] terms) =>
            (this.fields, Refusal, Terms) = (fields, refusal, terms);

        /// <summary>What came of it.</summary>
        public Verdict Verdict => fields.Verdict;

        /// <summary>The option, as an index into <see cref="NodeInfo.States"/>.</summary>
        public int State => (int)fields.State;

        /// <summary>Whom or what it would be toward, or nobody.</summary>
        public Subject Subject => fields.Subject;

        /// <summary>The record that it would recall.</summary>
        public MemoryRecord? Record => fields.HasRecord == 0 ? (MemoryRecord?)null : fields.Record;

        /// <summary>The result of its formula.</summary>
        public float Score => fields.Score;

        /// <summary>What it got for being the present pick.</summary>
        public float Commitment => fields.Commitment;

        /// <summary>What it got by chance.</summary>
        public float Luck => fields.Luck;

        /// <summary>The sum of those three, which is what is compared.</summary>
        public float Total => Score + Commitment + Luck;

        /// <summary>What its formula read, as that spells it, with the values.</summary>
        public IReadOnlyList<(string Text, float Value)> Terms { get; }

        /// <summary>What was left of its cooldown.</summary>
        public double SecondsLeft => fields.SecondsLeft;

        /// <summary>Who had claimed its subject, or nobody.</summary>
        public Subject TakenBy => fields.TakenBy;

        /// <summary>The reason of the condition that refused its event, or null.</summary>
        public string? Refusal { get; }

        /// <summary>The Choice that overruled it.</summary>
        public NodeId? OverruledBy => Verdict == Verdict.Overruled ? fields.Node : (NodeId?)null;
    }

    /// <summary>One decision of a Choice.</summary>
    public sealed class Deliberation
    {
        internal Deliberation(ulong tick, Candidate[] candidates) => (Tick, Candidates) = (tick, candidates);

        /// <summary>The world's tick count when it was made.</summary>
        public ulong Tick { get; }

        /// <summary>Each option for each of its subjects: the winner, and then from the highest total down.</summary>
        public IReadOnlyList<Candidate> Candidates { get; }
    }
}
