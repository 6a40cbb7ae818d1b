#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph
{
    /// <summary>
    /// The worlds of a game that has several graphs. A character has its mind in one of them, and a stand-in in each of
    /// the others. Spawn, send, step and save here, from one thread, with subjects of any of the worlds. Read and write
    /// a mind, and drain an outbox, in its own <see cref="MindWorld"/>.
    /// </summary>
    public sealed unsafe partial class MindWorlds : IDisposable
    {
        private readonly NativeHandle handle;
        private readonly Dictionary<string, MindWorld> byName = new Dictionary<string, MindWorld>();
        private readonly Dictionary<ulong, MindWorld> byBits = new Dictionary<ulong, MindWorld>();

        /// <summary>No worlds yet.</summary>
        public MindWorlds()
        {
            Interop.CheckVersion();
            Interop.Check(Native.ag_worlds_new(out var worlds));
            handle = new NativeHandle(worlds, nameof(MindWorlds), Native.ag_worlds_free);
        }

        /// <summary>Every world, by its name.</summary>
        public IReadOnlyDictionary<string, MindWorld> Worlds => byName;

        private ulong Bits => handle.Bits;

        /// <summary>
        /// Adds a world, and shares its subjects and the others' both ways. A save finds it again by its name.
        /// Disposing it is left to the game.
        /// </summary>
        public void Add(string name, MindWorld world)
        {
            Check(Native.ag_worlds_insert(Bits, Interop.Utf8(name), world.Bits));
            byName[name] = byBits[world.Bits] = world;
        }

        /// <summary>
        /// Delivers an event in each world that has both its Stimulus and the mind of a participant, and returns null.
        /// If one of those refuses it, nobody feels it. The arguments are those of <see cref="MindWorld.Send"/>.
        /// </summary>
        public Refusal? Send(
            NodeId stimulus,
            Subject actor = default,
            Subject target = default,
            float intensity = 1,
            ReadOnlySpan<Subject> witnesses = default,
            ReadOnlySpan<DetailValue> details = default,
            ulong note = 0) =>
            Judge(MindWorld.Fields(stimulus, actor, target, intensity), witnesses, details, note);

        /// <summary>What <see cref="Send"/> would return now, for greying out a menu entry.</summary>
        public Refusal? GetRefusal(
            NodeId stimulus,
            Subject actor = default,
            Subject target = default,
            ReadOnlySpan<DetailValue> details = default) =>
            Judge(MindWorld.Fields(stimulus, actor, target, 1), default, details, null);

        /// <summary>
        /// Runs exactly this many ticks of every world. It returns the events that Choices performed, and that other
        /// worlds refused.
        /// </summary>
        public Refusal[] Step(int ticks = 1) =>
            Refusals(Native.ag_worlds_step(Bits, checked((uint)ticks), out var count), count);

        /// <summary>The same for the whole ticks that fit in a frame's time.</summary>
        public Refusal[] Advance(double seconds) =>
            Refusals(Native.ag_worlds_advance(Bits, seconds, out var count), count);

        /// <summary><see cref="MindWorld.Skip"/>, in every world.</summary>
        public void Skip(TimeSpan time) => Check(Native.ag_worlds_skip(Bits, time.TotalSeconds));

        /// <summary>A hash of every world's digest. That of a single world is its own.</summary>
        public ulong Digest() => Check(Native.ag_worlds_digest(Bits, out var digest), digest);

        /// <summary>Everything that the worlds hold, with a version and a checksum.</summary>
        public byte[] Save() => Interop.Take(Check(Native.ag_worlds_save(Bits, out var buffer), buffer));

        /// <summary>
        /// Restores each world that a save has, and returns each world's migration by its name. A world that the save
        /// lacks keeps its characters, and a save that names a world which is not here is refused.
        /// </summary>
        public IReadOnlyDictionary<string, Migration> Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = save)
            {
                Check(Native.ag_worlds_restore(Bits, bytes, (nuint)save.Length));
            }
            return byName.ToDictionary(entry => entry.Key, entry => entry.Value.LatestMigration());
        }

        /// <summary>Disposes none of the worlds.</summary>
        public void Dispose() => handle.Dispose();

        // With no note it only asks.
        private Refusal? Judge(
            AgEvent fields, ReadOnlySpan<Subject> witnesses, ReadOnlySpan<DetailValue> details, ulong? note)
        {
            fixed (Subject* seeing = witnesses)
            fixed (DetailValue* given = details)
            {
                fields.Witnesses = seeing;
                fields.WitnessCount = (nuint)witnesses.Length;
                fields.Details = given;
                fields.DetailCount = (nuint)details.Length;
                nuint count;
                Check(note is ulong number
                    ? Native.ag_worlds_send(Bits, &fields, number, out count)
                    : Native.ag_worlds_allows(Bits, &fields, out count));
                return count == 0 ? null : ReadRefusal(0);
            }
        }

        private Refusal[] Refusals(Status status, nuint count)
        {
            var refusals = Check(status, count) == 0 ? Array.Empty<Refusal>() : new Refusal[count];
            for (nuint index = 0; index < count; index++)
            {
                refusals[index] = ReadRefusal(index);
            }
            return refusals;
        }

        private Refusal ReadRefusal(nuint index)
        {
            var fields = default(AgRefusal);
            var reason = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_worlds_refusal(Bits, index, out fields, text, room, out length));
            return new Refusal(fields, byBits[fields.World], reason);
        }

        // Every call ends here, so that the finalizer cannot run during it.
        private void Check(Status status)
        {
            GC.KeepAlive(this);
            Interop.Check(status);
        }

        private T Check<T>(Status status, T result)
        {
            Check(status);
            return result;
        }
    }
}
