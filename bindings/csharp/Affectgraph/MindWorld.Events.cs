#nullable enable
using System;
using System.Collections.Concurrent;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        private readonly ConcurrentDictionary<(ulong, uint), string> reasons =
            new ConcurrentDictionary<(ulong, uint), string>();
        private Notice[] notices = new Notice[64];

        /// <summary>Delivers an event at once, unless a condition refuses it.</summary>
        /// <param name="stimulus">Its kind.</param>
        /// <param name="actor">Who or what does it. <see cref="Subject.ById"/> names one who is dead or away.</param>
        /// <param name="target">Whom or what it is done to.</param>
        /// <param name="intensity">Scales every push. It may be negative.</param>
        /// <param name="witnesses">Who sees it. Each counts once, and the actor and the target are skipped.</param>
        /// <param name="details">What the Stimulus's <c>details</c> ask for.</param>
        public Outcome Send(
            NodeId stimulus,
            Subject actor = default,
            Subject target = default,
            float intensity = 1,
            ReadOnlySpan<Subject> witnesses = default,
            ReadOnlySpan<DetailValue> details = default) =>
            SendWithNote(0, stimulus, actor, target, intensity, witnesses, details);

        /// <summary>
        /// The same with a number of the game's own, such as a quest's id, which comes back as
        /// <see cref="PastEvent.Note"/>.
        /// </summary>
        public Outcome SendWithNote(
            ulong note,
            NodeId stimulus,
            Subject actor = default,
            Subject target = default,
            float intensity = 1,
            ReadOnlySpan<Subject> witnesses = default,
            ReadOnlySpan<DetailValue> details = default)
        {
            var fields = Fields(stimulus, actor, target, intensity);
            fixed (Subject* seeing = witnesses)
            fixed (DetailValue* given = details)
            {
                fields.Witnesses = seeing;
                fields.WitnessCount = (nuint)witnesses.Length;
                fields.Details = given;
                fields.DetailCount = (nuint)details.Length;
                Check(Native.ag_send_with_note(Bits, &fields, note, out var outcome));
                return OutcomeOf(stimulus.Bits, outcome);
            }
        }

        /// <summary>Whether an event would be allowed now, for greying out a menu entry.</summary>
        public Outcome Allows(NodeId stimulus, Subject actor = default, Subject target = default) =>
            Allows(stimulus, actor, target, default);

        /// <summary>The same, for a Stimulus whose conditions read its details.</summary>
        public Outcome Allows(NodeId stimulus, Subject actor, Subject target, ReadOnlySpan<DetailValue> details)
        {
            var fields = Fields(stimulus, actor, target, 1);
            fixed (DetailValue* given = details)
            {
                fields.Details = given;
                fields.DetailCount = (nuint)details.Length;
                return OutcomeOf(stimulus.Bits, Check(Native.ag_allows(Bits, &fields, out var outcome), outcome));
            }
        }

        /// <summary>Takes the notices out of the outbox, oldest first. The next call overwrites the span.</summary>
        public ReadOnlySpan<Notice> DrainOutbox()
        {
            var count = (int)Check(Native.ag_drain_outbox(Bits, out var drained), drained);
            if (count > notices.Length)
            {
                notices = new Notice[Math.Max(count, 2 * notices.Length)];
            }
            fixed (Notice* items = notices)
            {
                Check(Native.ag_read_notices(Bits, 0, items, drained));
            }
            return notices.AsSpan(0, count);
        }

        internal static AgEvent Fields(NodeId stimulus, Subject actor, Subject target, float intensity) => new AgEvent
        {
            Size = (uint)sizeof(AgEvent),
            Intensity = intensity,
            Stimulus = stimulus.Bits,
            Actor = actor,
            Target = target,
        };

        private Outcome OutcomeOf(ulong stimulus, uint outcome) => outcome == 0
            ? default
            : new Outcome(reasons.TryGetValue((stimulus, outcome), out var text) ? text : Ask(stimulus, outcome));

        private string Ask(ulong stimulus, uint outcome)
        {
            // The game may have disposed of its own handle.
            Check(Native.ag_world_program(Bits, out var bits));
            using var program = new NativeHandle(bits, nameof(MindProgram), Native.ag_program_free);
            return reasons[(stimulus, outcome)] = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_outcome_reason(program.Bits, stimulus, outcome, text, room, out length));
        }
    }
}
