#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorlds
    {
        /// <summary>Adds a character to one of the worlds, and its stand-ins to the others.</summary>
        public Subject Spawn(MindWorld world, ulong id, SpawnOptions? options = null)
        {
            using var pins = new Pins();
            var spawn = (options ?? new SpawnOptions()).Fields(pins);
            return Check(Native.ag_worlds_spawn(Bits, world.Bits, id, &spawn, out var subject), subject);
        }

        /// <summary>The same for <see cref="MindWorld.SpawnFrom"/>.</summary>
        public Subject SpawnFrom(MindWorld world, Cast cast, string name)
        {
            var status = Native.ag_worlds_spawn_from(Bits, world.Bits, cast.Bits, Interop.Utf8(name), out var subject);
            GC.KeepAlive(cast);
            return Check(status, subject);
        }

        /// <summary>Adds a thing to every world, and returns it as <see cref="TryLocate"/> does.</summary>
        public Subject SpawnThing(ulong id, params string[] tags)
        {
            using var pins = new Pins();
            Check(Native.ag_worlds_spawn_thing(Bits, id, pins.Texts(tags), (nuint)tags.Length, out var thing));
            return thing;
        }

        /// <summary>
        /// Finds the world that has the mind with an id, and the subject there. For a thing it is the first by name.
        /// </summary>
        public bool TryLocate(ulong id, [NotNullWhen(true)] out MindWorld? world, out Subject subject) =>
            byBits.TryGetValue(Check(Native.ag_worlds_locate(Bits, id, out var home, out subject), home), out world);

        /// <summary>Removes a character or a thing from every world.</summary>
        public void Despawn(Subject subject) => Check(Native.ag_worlds_despawn(Bits, subject));

        /// <summary><see cref="MindWorld.Forget"/>, in every world.</summary>
        public void Forget(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* items = ids)
            {
                Check(Native.ag_worlds_forget(Bits, items, (nuint)ids.Length));
            }
        }

        /// <summary>Gives or takes a tag, in every world.</summary>
        public void SetTag(Subject subject, string tag, bool has) =>
            Check(Native.ag_worlds_set_tag(Bits, subject, Interop.Utf8(tag), has ? 1u : 0u));

        /// <summary><see cref="MindWorld.SetArchetype"/>. The character's stand-ins get its new tags.</summary>
        public void SetArchetype(Subject who, string? archetype) =>
            Check(Native.ag_worlds_set_archetype(Bits, who, archetype == null ? null : Interop.Utf8(archetype)));

        /// <summary><see cref="MindWorld.SetName"/>, in every world.</summary>
        public void SetName(Subject subject, string name) =>
            Check(Native.ag_worlds_set_name(Bits, subject, Interop.Utf8(name)));

        /// <summary><see cref="MindWorld.Bind"/>, in each world whose graph has the name. At least one must.</summary>
        public void Bind(string name, Subject subject) =>
            Check(Native.ag_worlds_bind(Bits, Interop.Utf8(name), subject));

        /// <summary><see cref="MindWorld.SetNearness"/>, for two who may be of different worlds.</summary>
        public void SetNearness(Subject who, Subject subject, float nearness) =>
            Check(Native.ag_worlds_set_nearness(Bits, who, subject, nearness));

        /// <summary>The same for <see cref="MindWorld.SetNeighbors"/>.</summary>
        public void SetNeighbors(Subject who, ReadOnlySpan<Neighbor> neighbors)
        {
            fixed (Neighbor* items = neighbors)
            {
                Check(Native.ag_worlds_set_neighbors(Bits, who, items, (nuint)neighbors.Length));
            }
        }

        /// <summary>
        /// Gives every world each subject as its own world has it, after an import or a reload in one of them.
        /// </summary>
        public void ShareAll() => Check(Native.ag_worlds_share_all(Bits));
    }
}
