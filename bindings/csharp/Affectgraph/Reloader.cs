#nullable enable
using System;

namespace Affectgraph
{
    /// <summary>Compiles a graph again, on a thread of its own, when its file or one of its includes changes.</summary>
    public sealed class Reloader : IDisposable
    {
        private readonly NativeHandle handle;

        private Reloader(ulong reloader) =>
            handle = new NativeHandle(reloader, nameof(Reloader), Native.ag_reloader_free);

        /// <summary>Loads a graph as <see cref="MindProgram.Load"/> does, and begins to watch it.</summary>
        public static Reloader Load(string path, out MindProgram program)
        {
            Interop.CheckVersion();
            Interop.Check(Native.ag_reloader_new(Interop.Utf8(path), out var loaded, out var reloader));
            program = new MindProgram(loaded);
            return new Reloader(reloader);
        }

        /// <summary>
        /// A new program for <see cref="MindWorld.Reload"/> if the files have changed since the last call, or else
        /// null. A change with faults throws once, and the reloader goes on watching. It never waits for a file.
        /// </summary>
        public MindProgram? Poll()
        {
            var status = Native.ag_reloader_poll(handle.Bits, out var program);
            GC.KeepAlive(this);
            Interop.Check(status);
            return program == 0 ? null : new MindProgram(program);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
