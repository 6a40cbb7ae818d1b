#nullable enable
using System.Collections.Generic;

namespace Affectgraph
{
    /// <summary>What a character says on entering a state.</summary>
    public sealed class Line
    {
        internal Line(string key, string text, LineValue[] values) => (Key, Text, Values) = (key, text, values);

        /// <summary>For a game's own translations, such as <c>Talk/Tell/1</c>.</summary>
        public string Key { get; }

        /// <summary>With its placeholders filled from <see cref="MindWorld.SetName"/>.</summary>
        public string Text { get; }

        /// <summary>Its placeholders, in the order in which they first appear. A list has one per subject.</summary>
        public IReadOnlyList<LineValue> Values { get; }
    }

    /// <summary>A placeholder of a line, with what it stands for: a subject, a Stimulus or a number.</summary>
    public readonly struct LineValue
    {
        private readonly AgLineValue value;

        internal LineValue(string placeholder, AgLineValue value) => (Placeholder, this.value) = (placeholder, value);

        /// <summary>As the line has it, with no braces: <c>record.actor</c>.</summary>
        public string Placeholder { get; }

        /// <summary>The subject, or nobody if it is none.</summary>
        public Subject Subject => value.Subject;

        /// <summary>The kind of event, if it is one.</summary>
        public NodeId? Stimulus => value.Stimulus.OrNull;

        /// <summary>The number, if it is one.</summary>
        public float? Number => Subject.IsNobody && Stimulus == null ? value.Number : (float?)null;
    }
}
