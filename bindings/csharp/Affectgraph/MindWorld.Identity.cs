#nullable enable

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        /// <summary>Gives a character or a thing a tag, or takes it, even if its archetype gives it.</summary>
        public void SetTag(Subject subject, string tag, bool has) =>
            Check(Native.ag_set_tag(Bits, subject, Interop.Utf8(tag), has ? 1u : 0u));

        /// <summary>Whether a character or a thing has a tag, of its own or from its archetype.</summary>
        public bool HasTag(Subject subject, string tag) =>
            Check(Native.ag_has_tag(Bits, subject, Interop.Utf8(tag), out var has), has) != 0;

        /// <summary>
        /// Gives a character another archetype's standings and tags, and keeps its values, feelings and memories. With
        /// null it has no archetype.
        /// </summary>
        public void SetArchetype(Subject who, string? archetype) =>
            Check(Native.ag_set_archetype(Bits, who, archetype == null ? null : Interop.Utf8(archetype)));

        /// <summary>A character's archetype, or null.</summary>
        public string? GetArchetype(Subject who)
        {
            var name = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_get_archetype(Bits, who, text, room, out length));
            return name.Length == 0 ? null : name;
        }

        /// <summary>
        /// Says who one of <see cref="MindProgram.Named"/> is, or unbinds it if the subject is the default. It outlasts
        /// a despawn, and snapshots hold it.
        /// </summary>
        public void Bind(string name, Subject subject) => Check(Native.ag_bind(Bits, Interop.Utf8(name), subject));

        /// <summary>
        /// Whom a name is bound to, or nobody. One who is not in the world comes <see cref="Subject.ById"/>.
        /// </summary>
        public Subject GetBound(string name) =>
            Check(Native.ag_get_bound(Bits, Interop.Utf8(name), out var subject), subject);
    }
}
