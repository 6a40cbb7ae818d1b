#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph
{
    /// <summary>The characters and things of a <c>*.cast.ron</c> file, which scenarios share.</summary>
    public sealed unsafe class Cast : IDisposable
    {
        private readonly NativeHandle handle;

        private Cast(ulong cast)
        {
            handle = new NativeHandle(cast, nameof(Cast), Native.ag_cast_free);
            Interop.Check(Native.ag_cast_count(cast, out var characters, out var things));
            var names = Interop.Texts(characters + things, (nuint index, byte* text, nuint room, out nuint length) =>
                Native.ag_cast_name(cast, index, text, room, out length));
            (Characters, Things) = (names.Take((int)characters).ToArray(), names.Skip((int)characters).ToArray());
        }

        /// <summary>The names of those who have a mind.</summary>
        public IReadOnlyList<string> Characters { get; }

        /// <summary>The names of the things.</summary>
        public IReadOnlyList<string> Things { get; }

        internal ulong Bits => handle.Bits;

        /// <summary>
        /// Reads a file, and checks it against the program that will run it. The exception lists every fault.
        /// </summary>
        public static Cast Load(string path, MindProgram program)
        {
            var status = Native.ag_cast_load(Interop.Utf8(path), program.Bits, out var cast);
            GC.KeepAlive(program);
            Interop.Check(status);
            return new Cast(cast);
        }

        /// <summary>The same for a file's bytes.</summary>
        /// <param name="name">What messages call it.</param>
        /// <param name="file">Its bytes.</param>
        /// <param name="program">With null it checks only what needs no graph, and each spawn checks the rest.</param>
        public static Cast Read(string name, ReadOnlySpan<byte> file, MindProgram? program)
        {
            Interop.CheckVersion();
            fixed (byte* bytes = file)
            {
                var status = Native.ag_cast_read(
                    Interop.Utf8(name), bytes, (nuint)file.Length, program?.Bits ?? 0, out var cast);
                GC.KeepAlive(program);
                Interop.Check(status);
                return new Cast(cast);
            }
        }

        /// <summary>
        /// The id under which a name is spawned, and to which standings toward it apply: the one from
        /// <see cref="SetId"/>, or else <see cref="MindWorld.IdOfName"/>. The cast need not have the name.
        /// </summary>
        public ulong IdOf(string name)
        {
            Check(Native.ag_cast_id(Bits, Interop.Utf8(name), out var id));
            return id;
        }

        /// <summary>Gives a name the game's own id. Do so before spawning anyone with a standing toward it.</summary>
        public void SetId(string name, ulong id) => Check(Native.ag_cast_set_id(Bits, Interop.Utf8(name), id));

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private void Check(Status status)
        {
            GC.KeepAlive(this);
            Interop.Check(status);
        }
    }
}
