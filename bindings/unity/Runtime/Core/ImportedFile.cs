#nullable enable
using System;
using System.Collections.Generic;

namespace Affectgraph.Unity
{
    /// <summary>What comes of importing a <c>.ron</c> file.</summary>
    public sealed class ImportedFile
    {
        /// <summary>Reads and checks a file.</summary>
        /// <param name="path">Its path in the project.</param>
        /// <param name="key">What saves will know a graph by.</param>
        /// <param name="read">Gives a file by its path, or null.</param>
        public ImportedFile(string path, string key, Func<string, byte[]?> read)
        {
            File = new PackedFile { path = path, bytes = read(path) ?? Array.Empty<byte>() };
            Graph = new PackedGraph { key = key, files = { File } };
            // A file with faults keeps its kind, so that scenes keep their references to it.
            Kind = path.EndsWith(".cast.ron", StringComparison.OrdinalIgnoreCase) ? FileKind.Cast
                : path.EndsWith(".scenario.ron", StringComparison.OrdinalIgnoreCase) ? FileKind.Scenario
                : FileKind.Graph;
            try
            {
                Kind = MindProgram.KindOf(path, File.bytes);
                if (Kind == FileKind.Cast)
                {
                    Cast.Read(path, File.bytes, null).Dispose();
                }
                else if (Kind == FileKind.Graph)
                {
                    using var program = Graph.Compile(include =>
                    {
                        Includes.Add(include);
                        return read(include);
                    });
                    Warnings = program.Warnings.Length == 0 ? null : program.Warnings;
                }
            }
            catch (AffectgraphException faults)
            {
                Faults = faults.Message;
            }
        }

        /// <summary>What it holds.</summary>
        public FileKind Kind { get; }

        /// <summary>The file itself.</summary>
        public PackedFile File { get; }

        /// <summary>The file with its includes, if it is a graph.</summary>
        public PackedGraph Graph { get; }

        /// <summary>The paths that it includes, even those that are missing.</summary>
        public List<string> Includes { get; } = new List<string>();

        /// <summary>Every fault with its line, cause and remedy, or null.</summary>
        public string? Faults { get; }

        /// <summary>What is legal but likely to surprise, or null.</summary>
        public string? Warnings { get; }
    }
}
