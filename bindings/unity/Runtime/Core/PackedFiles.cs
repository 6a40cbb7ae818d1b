#nullable enable
using System;
using System.Collections.Generic;

namespace Affectgraph.Unity
{
    /// <summary>One file of a project, as an asset keeps it.</summary>
    [Serializable]
    public sealed class PackedFile
    {
        /// <summary>Where it was, which is what messages and includes call it.</summary>
        public string path = "";

        /// <summary>Its content.</summary>
        public byte[] bytes = Array.Empty<byte>();
    }

    /// <summary>A graph's file with all that it includes, so that a built game needs no other file.</summary>
    [Serializable]
    public sealed class PackedGraph
    {
        /// <summary>What a save knows the graph by. It stays the same when the file is moved or renamed.</summary>
        public string key = "";

        /// <summary>The graph's own file, and then those that it includes.</summary>
        public List<PackedFile> files = new List<PackedFile>();

        /// <summary>Where its own file was.</summary>
        public string Path => files[0].path;

        /// <summary>Compiles it. The exception lists every fault.</summary>
        public MindProgram Compile() => Compile(_ => null);

        /// <summary>The same, and it packs each include that it lacks and <paramref name="read"/> has.</summary>
        public MindProgram Compile(Func<string, byte[]?> read) => MindProgram.Read(Path, files[0].bytes, path =>
        {
            var known = files.Find(file => file.path == path);
            if (known == null && read(path) is { } bytes)
            {
                files.Add(known = new PackedFile { path = path, bytes = bytes });
            }
            return known?.bytes;
        });
    }
}
