#nullable enable

namespace Affectgraph.Unity
{
    /// <summary>A change of a Label, a pick or a trigger, by name. It stays good when the world moves on.</summary>
    public sealed class MindNotice
    {
        internal MindNotice(Notice notice, MindWorld world, Member? toward)
        {
            var node = world.Program[notice.Node];
            (Kind, Node, Toward, TowardId) = (notice.Kind, node.Name, toward, notice.SubjectId);
            State = Kind == NoticeKind.Trigger ? null : node.States[notice.State];
            PreviousState = Kind == NoticeKind.Label ? node.States[notice.PreviousState] : null;
            Line = world.GetLine(notice);
        }

        /// <summary>What it tells.</summary>
        public NoticeKind Kind { get; }

        /// <summary>The Label, the Choice or the Stimulus.</summary>
        public string Node { get; }

        /// <summary>The state that a Label or a Choice entered.</summary>
        public string? State { get; }

        /// <summary>The state that a Label left.</summary>
        public string? PreviousState { get; }

        /// <summary>Whom or what a pick or a trigger is toward, if that is a member.</summary>
        public Member? Toward { get; }

        /// <summary>That one's id, even if it is no member.</summary>
        public ulong? TowardId { get; }

        /// <summary>The line that was drawn.</summary>
        public Line? Line { get; }
    }
}
