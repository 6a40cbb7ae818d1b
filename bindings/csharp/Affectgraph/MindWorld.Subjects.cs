#nullable enable
using System;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        /// <summary>Adds a character under an id of the game's choice.</summary>
        public Subject Spawn(ulong id, SpawnOptions? options = null)
        {
            if (options == null)
            {
                return Check(Native.ag_spawn(Bits, id, null, out var plain), plain);
            }
            using var pins = new Pins();
            var spawn = options.Fields(pins);
            return Check(Native.ag_spawn(Bits, id, &spawn, out var subject), subject);
        }

        /// <summary>Adds something that can be near, act and be felt about, but feels nothing.</summary>
        public Subject SpawnThing(ulong id, params string[] tags)
        {
            using var pins = new Pins();
            return Check(Native.ag_spawn_thing(Bits, id, pins.Texts(tags), (nuint)tags.Length, out var thing), thing);
        }

        /// <summary>
        /// Adds a character or a thing of a cast, under its id and with its name. If it has a standing toward one of
        /// <see cref="MindProgram.Named"/>, bind that first.
        /// </summary>
        public Subject SpawnFrom(Cast cast, string name)
        {
            var status = Native.ag_spawn_from(Bits, cast.Bits, Interop.Utf8(name), out var subject);
            GC.KeepAlive(cast);
            return Check(status, subject);
        }

        /// <summary>The id that a name has in a scenario, and by default in a cast.</summary>
        public static ulong IdOfName(string name)
        {
            Interop.Check(Native.ag_id_of_name(Interop.Utf8(name), out var id));
            return id;
        }

        /// <summary>
        /// The id under which a Sentiment with <c>per: Tags</c> lists its feeling about subjects with just these tags.
        /// </summary>
        public static ulong IdOfTags(params string[] tags)
        {
            using var pins = new Pins();
            Interop.Check(Native.ag_id_of_tags(pins.Texts(tags), (nuint)tags.Length, out var id));
            return id;
        }

        /// <summary>Removes a character or a thing. Others keep their feelings toward its id.</summary>
        public void Despawn(Subject subject) => Check(Native.ag_despawn(Bits, subject));

        /// <summary>Purges what everyone feels and remembers about these ids. It visits the whole crowd.</summary>
        public void Forget(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* items = ids)
            {
                Check(Native.ag_forget(Bits, items, (nuint)ids.Length));
            }
        }

        /// <summary>Finds the subject with an id, if it is in the world.</summary>
        public bool TryFind(ulong id, out Subject subject) =>
            !Check(Native.ag_subject_find(Bits, id, out subject), subject).IsNobody;

        /// <summary>Whether a subject is still in this world.</summary>
        public bool Contains(Subject subject) =>
            TryFind(subject.Id, out var found) && (subject == found || subject == Subject.ById(found.Id));

        /// <summary>
        /// Every character, in the order of <see cref="GetAll"/>. It writes those that fit, and returns how many there
        /// are.
        /// </summary>
        public int GetCharacters(Span<Subject> into)
        {
            fixed (Subject* items = into)
            {
                return (int)Check(Native.ag_characters(Bits, items, (nuint)into.Length, out var count), count);
            }
        }

        /// <summary>
        /// Where a character stands in that order. A new one goes last, and the last takes a despawned one's place.
        /// </summary>
        public int IndexOf(Subject who) => (int)Check(Native.ag_index_of(Bits, who, out var index), index);

        /// <summary>Every thing. It writes those that fit, and returns how many there are.</summary>
        public int GetThings(Span<Subject> into)
        {
            fixed (Subject* items = into)
            {
                return (int)Check(Native.ag_things(Bits, items, (nuint)into.Length, out var count), count);
            }
        }

        /// <summary>
        /// Gives a subject the name by which lines and tools show it, also one who is dead or away
        /// <see cref="Subject.ById"/>. No snapshot holds it.
        /// </summary>
        public void SetName(Subject subject, string name) =>
            Check(Native.ag_set_name(Bits, subject, Interop.Utf8(name)));

        /// <summary>That name, or an empty one.</summary>
        public string GetName(Subject subject) => Interop.Text((byte* text, nuint room, out nuint length) =>
            Native.ag_get_name(Bits, subject, text, room, out length));

        /// <summary>
        /// Sets how near a subject is to a character, from 0 to 1. It is one-way, and holds until it is changed.
        /// </summary>
        public void SetNearness(Subject who, Subject subject, float nearness) =>
            Check(Native.ag_set_nearness(Bits, who, subject, nearness));

        /// <summary>Replaces everyone who is near a character. An unchanged list costs little.</summary>
        public void SetNeighbors(Subject who, ReadOnlySpan<Neighbor> neighbors)
        {
            fixed (Neighbor* items = neighbors)
            {
                Check(Native.ag_set_neighbors(Bits, who, items, (nuint)neighbors.Length));
            }
        }

        /// <summary>
        /// Everyone near a character, in order of id. It writes those that fit, and returns how many there are.
        /// </summary>
        public int GetNeighbors(Subject who, Span<Neighbor> into)
        {
            fixed (Neighbor* items = into)
            {
                return (int)Check(Native.ag_get_neighbors(Bits, who, items, (nuint)into.Length, out var count), count);
            }
        }
    }
}
