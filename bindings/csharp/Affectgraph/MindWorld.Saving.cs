#nullable enable
using System;
using System.Linq;

namespace Affectgraph
{
    public sealed unsafe partial class MindWorld
    {
        /// <summary>Everything that the world holds, with a version and a checksum.</summary>
        public byte[] Snapshot() => Interop.Take(Check(Native.ag_snapshot(Bits, out var buffer), buffer));

        /// <summary>
        /// Writes a snapshot to a file, whole or not at all: a crash or a full disk leaves the old one as it was.
        /// </summary>
        public void SaveSnapshot(string path)
        {
            var utf8 = Interop.Utf8(path);
            Check(Native.ag_snapshot(Bits, out var buffer));
            var status = Native.ag_buffer_save(buffer, utf8);
            Native.ag_buffer_free(buffer);
            Check(status);
        }

        /// <summary>
        /// Replaces the world's state with a snapshot's. Subjects stay good for the ids that it has too.
        /// </summary>
        public Migration Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* items = snapshot)
            {
                return Migrated(Native.ag_restore(Bits, items, (nuint)snapshot.Length, null));
            }
        }

        /// <summary>A snapshot of some characters or things. They stay here until they are despawned.</summary>
        public byte[] Export(ReadOnlySpan<Subject> subjects)
        {
            fixed (Subject* items = subjects)
            {
                Check(Native.ag_export(Bits, items, (nuint)subjects.Length, out var buffer));
                return Interop.Take(buffer);
            }
        }

        /// <summary>
        /// Adds a snapshot's subjects, as if no time had passed for them. <see cref="TryFind"/> finds them. A
        /// character whose id is a thing's here takes its place, and its <see cref="Subject"/>.
        /// </summary>
        public Migration Import(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* items = snapshot)
            {
                return Migrated(Native.ag_import(Bits, items, (nuint)snapshot.Length, null));
            }
        }

        /// <summary>
        /// Lets time pass for some characters alone, and quickly. The world's clock does not move.
        /// </summary>
        public void CatchUp(ReadOnlySpan<Subject> characters, TimeSpan away)
        {
            fixed (Subject* items = characters)
            {
                Check(Native.ag_catch_up(Bits, items, (nuint)characters.Length, away.TotalSeconds));
            }
        }

        /// <summary>
        /// Swaps the program and keeps the state. Subjects stay good, and so do the nodes and details whose names the
        /// new program has.
        /// </summary>
        public Migration Reload(MindProgram program)
        {
            var migration = Migrated(Native.ag_reload(Bits, program.Bits, null));
            Program = program;
            reasons.Clear();
            return migration;
        }

        /// <summary>Begins a recording of everything that is done to the world, which the editor can replay.</summary>
        public void Record() => Check(Native.ag_record(Bits));

        /// <summary>
        /// What <see cref="Record"/> has gathered since the last call. Append it to one file, every second or so.
        /// </summary>
        public byte[] DrainRecording() => Interop.Take(Check(Native.ag_drain_recording(Bits, out var piece), piece));

        /// <summary>Keeps a recording of at least the last span, and at most twice that, in memory.</summary>
        public void RecordRecent(TimeSpan span) => Check(Native.ag_record_recent(Bits, span.TotalSeconds));

        /// <summary>What <see cref="RecordRecent"/> holds now, as a whole file.</summary>
        public byte[] RecentRecording() => Interop.Take(Check(Native.ag_recent_recording(Bits, out var file), file));

        /// <summary>Ends both kinds of recording, and drops what has not been taken.</summary>
        public void StopRecording() => Check(Native.ag_stop_recording(Bits));

        internal Migration LatestMigration()
        {
            var fields = Interop.List((AgMigrationEntry* items, nuint room, out nuint count) =>
                Native.ag_migration_entries(Bits, items, room, out count));
            var names = Interop.Texts((nuint)fields.Length, (nuint index, byte* text, nuint room, out nuint length) =>
                Native.ag_migration_name(Bits, index, text, room, out length));
            var seconds = Interop.Texts((nuint)fields.Length, (nuint index, byte* text, nuint room, out nuint length) =>
                Native.ag_migration_second_name(Bits, index, text, room, out length));
            var entries = fields.Select((entry, index) => new MigrationEntry(entry, names[index], seconds[index]));
            return new Migration(entries.ToArray(), Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_migration_report(Bits, text, room, out length)));
        }

        private Migration Migrated(Status status)
        {
            Check(status);
            return LatestMigration();
        }
    }
}
