#nullable enable

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        private (string? Text, byte[]? Utf8) listedName;
        private bool wasAttached;

        /// <summary>
        /// Begins to keep track of where a character's values come from, and of its decisions. It costs about as much
        /// as 64 more characters, and changes no value, notice or digest.
        /// </summary>
        public void Watch(Subject who) => Check(Native.ag_watch(Bits, who));

        /// <summary>Ends a watch, if there is one. Despawning does so too.</summary>
        public void Unwatch(Subject who) => Check(Native.ag_unwatch(Bits, who));

        /// <summary>
        /// Where a watched character's value comes from, or its value toward a subject, who may be
        /// <see cref="Subject.ById"/>.
        /// </summary>
        public Explanation Explain(Subject who, NodeId node, Subject toward = default)
        {
            var (value, remainder) = (0f, 0.0);
            var causes = Interop.List((Cause* items, nuint room, out nuint count) =>
                Native.ag_explain(Bits, who, node.Bits, toward, out value, out remainder, items, room, out count));
            return new Explanation(value, causes, remainder);
        }

        /// <summary>
        /// The latest decision of a watched character's Choice, or null if it has made none since the watch began. Call
        /// it on the thread that steps the world.
        /// </summary>
        public Deliberation? GetDeliberation(Subject who, NodeId choice)
        {
            var tick = 0ul;
            var weighed = Interop.List((AgCandidate* items, nuint room, out nuint count) =>
                Native.ag_deliberation(Bits, who, choice.Bits, out tick, items, room, out count));
            var candidates = new Candidate[weighed.Length];
            for (nuint index = 0; index < (nuint)weighed.Length; index++)
            {
                var (fields, terms) = (weighed[index], new (string Text, float Value)[weighed[index].TermCount]);
                for (nuint term = 0; term < fields.TermCount; term++)
                {
                    terms[term].Text = Interop.Text((byte* text, nuint room, out nuint length) =>
                        Native.ag_candidate_term(
                            Bits, who, choice.Bits, index, term, out terms[term].Value, text, room, out length));
                }
                candidates[index] = new Candidate(fields, OutcomeOf(fields.Node.Bits, fields.Outcome).Reason, terms);
            }
            return candidates.Length == 0 ? null : new Deliberation(tick, candidates);
        }

        /// <summary>
        /// Lists the world under a name for this user's editor, answers that, and returns whether one is attached. Call
        /// it in each frame of a development build, and never in a game that you ship.
        /// </summary>
        public bool ServeEditor(string name)
        {
            if (listedName.Utf8 == null || listedName.Text != name)
            {
                listedName = (name, Interop.Utf8(name));
            }
            var isAttached = Check(Native.ag_serve_editor(Bits, listedName.Utf8, out var attached), attached) != 0;
            // An edit may have changed a condition's reason, even in the call in which the editor left.
            if ((isAttached || wasAttached) && !reasons.IsEmpty)
            {
                reasons.Clear();
            }
            return wasAttached = isAttached;
        }

        /// <summary>Sends the editor away and stops listening, as disposing does.</summary>
        public void StopServingEditor() => Check(Native.ag_stop_serving_editor(Bits));
    }
}
