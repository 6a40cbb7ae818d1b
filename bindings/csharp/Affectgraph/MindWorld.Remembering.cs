#nullable enable
using System;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        /// <summary>The event that made one of a character's records, while it has a live record of that.</summary>
        public PastEvent? GetEvent(Subject who, MemoryRecord record) =>
            IfAny(Check(Native.ag_get_event(Bits, who, record.EventId, out var past), past));

        /// <summary>
        /// The event that tipped a drained notice's Label, or that of the record which its pick recalls. Ask about a
        /// notice before the next drain, passing of time, restore, import or reload.
        /// </summary>
        public PastEvent? GetEvent(Notice notice) =>
            IfAny(Check(Native.ag_notice_event(Bits, &notice, out var past), past));

        /// <summary>
        /// The details of a record's event. It writes those that fit, and returns how many there are.
        /// </summary>
        public int GetDetails(Subject who, MemoryRecord record, Span<DetailValue> into)
        {
            fixed (DetailValue* items = into)
            {
                Check(Native.ag_get_event_details(Bits, who, record.EventId, items, (nuint)into.Length, out var count));
                return (int)count;
            }
        }

        /// <summary>The same for a drained notice's event.</summary>
        public int GetDetails(Notice notice, Span<DetailValue> into)
        {
            fixed (DetailValue* items = into)
            {
                Check(Native.ag_notice_details(Bits, &notice, items, (nuint)into.Length, out var count));
                return (int)count;
            }
        }

        /// <summary>The record that a character's pick recalls, while that is live.</summary>
        public MemoryRecord? GetPickRecord(Subject who, NodeId choice)
        {
            Check(Native.ag_get_pick_record(Bits, who, choice.Bits, out var record, out var has));
            return has == 0 ? (MemoryRecord?)null : record;
        }

        /// <summary>The same for the pick of a drained notice, as the record was then.</summary>
        public MemoryRecord? GetPickRecord(Notice notice)
        {
            Check(Native.ag_notice_record(Bits, &notice, out var record, out var has));
            return has == 0 ? (MemoryRecord?)null : record;
        }

        /// <summary>
        /// The line that was drawn for a drained notice, or null. Ask before the next drain, passing of time, restore,
        /// import or reload.
        /// </summary>
        public Line? GetLine(Notice notice) => notice.HasLine ? ReadLine(notice) : null;

        /// <summary>
        /// The parts that a node's value is made of now, the largest first. Their amounts add up to the value. It
        /// writes those that fit, and returns how many there are.
        /// </summary>
        public int GetReasons(Subject who, NodeId node, Span<Reason> into) => GetReasons(who, node, default, into);

        /// <summary>The same for its value toward a subject, who may be <see cref="Subject.ById"/>.</summary>
        public int GetReasons(Subject who, NodeId node, Subject toward, Span<Reason> into)
        {
            fixed (Reason* items = into)
            {
                Check(Native.ag_get_reasons(
                    Bits, who, node.Bits, toward, null, items, (nuint)into.Length, out var count));
                return (int)count;
            }
        }

        /// <summary>The tag that a reason from this world is a standing toward, or null.</summary>
        public string? GetTag(Reason reason) => reason.Tag == 0
            ? null
            : Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_reason_tag(Bits, reason.Tag, text, room, out length));

        private static PastEvent? IfAny(PastEvent past) => past.Id == 0 ? (PastEvent?)null : past;

        // It stands apart so that a notice with no line makes no closure, and so no garbage.
        private Line ReadLine(Notice notice)
        {
            Check(Native.ag_notice_line_values(Bits, notice, null, 0, out var count));
            var (given, values) = (new AgLineValue[count], new LineValue[count]);
            fixed (AgLineValue* items = given)
            {
                Check(Native.ag_notice_line_values(Bits, notice, items, count, out _));
            }
            for (nuint index = 0; index < count; index++)
            {
                var placeholder = Interop.Text((byte* text, nuint room, out nuint length) =>
                    Native.ag_notice_line_placeholder(Bits, notice, index, text, room, out length));
                values[index] = new LineValue(placeholder, given[index]);
            }
            var key = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_notice_line_key(Bits, notice, text, room, out length));
            var whole = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_notice_line(Bits, notice, text, room, out length));
            return new Line(key, whole, values);
        }
    }
}
