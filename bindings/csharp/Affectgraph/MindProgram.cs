#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>What a file holds. Later versions may add kinds.</summary>
    public enum FileKind
    {
        /// <summary>None of these.</summary>
        Unknown,
        /// <summary>A mind.</summary>
        Graph,
        /// <summary>A scene to play on a mind.</summary>
        Scenario,
        /// <summary>Characters and things that scenarios and games share.</summary>
        Cast,
    }

    /// <summary>A compiled graph. It may be disposed while worlds run it.</summary>
    public sealed unsafe class MindProgram : IDisposable
    {
        private readonly NativeHandle handle;
        private readonly Dictionary<ulong, NodeInfo> byId;

        internal MindProgram(ulong program)
        {
            handle = new NativeHandle(program, nameof(MindProgram), Native.ag_program_free);
            var nodes = Interop.List((ulong* items, nuint room, out nuint count) =>
                Native.ag_program_nodes(program, items, room, out count));
            Nodes = Array.ConvertAll(nodes, node => new NodeInfo(program, node));
            byId = Nodes.ToDictionary(node => node.Id.Bits);
            var details = Interop.List((DetailId* items, nuint room, out nuint count) =>
                Native.ag_program_details(program, items, room, out count));
            Details = details.ToDictionary(detail => Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_detail_name(program, detail.Bits, text, room, out length)));
            Check(Native.ag_named_count(program, out var named));
            Named = Interop.Texts(named, (nuint index, byte* text, nuint room, out nuint length) =>
                Native.ag_named(program, index, text, room, out length));
            Check(Native.ag_archetype_count(program, out var archetypes));
            Archetypes = Interop.Texts(archetypes, (nuint index, byte* text, nuint room, out nuint length) =>
                Native.ag_archetype_name(program, index, text, room, out length));
            Warnings = Interop.Text((byte* text, nuint room, out nuint length) =>
                Native.ag_program_warnings(program, text, room, out length));
        }

        /// <summary>The engine's version. Digests are comparable within one.</summary>
        public static string EngineVersion => Marshal.PtrToStringUTF8((IntPtr)Native.ag_version());

        /// <summary>Every node, in the graph's order.</summary>
        public IReadOnlyList<NodeInfo> Nodes { get; }

        /// <summary>Every detail, by its name.</summary>
        public IReadOnlyDictionary<string, DetailId> Details { get; }

        /// <summary>The names of the graph's archetypes.</summary>
        public IReadOnlyList<string> Archetypes { get; }

        /// <summary>The graph's <c>named</c>: the names that a game has to <see cref="MindWorld.Bind"/>.</summary>
        public IReadOnlyList<string> Named { get; }

        /// <summary>
        /// What is legal in the graph but likely to surprise, with lines. It is empty if there is nothing.
        /// </summary>
        public string Warnings { get; }

        internal ulong Bits => handle.Bits;

        /// <summary>What a node of this program is.</summary>
        public NodeInfo this[NodeId node] => byId.TryGetValue(node.Bits, out var info)
            ? info
            : throw new AffectgraphException(Status.Stale, "this program has no node of that name");

        /// <summary>
        /// Reads, checks and compiles a graph file with its includes. The exception lists every fault.
        /// </summary>
        public static MindProgram Load(string path)
        {
            Interop.CheckVersion();
            Interop.Check(Native.ag_program_load(Interop.Utf8(path), out var program));
            return new MindProgram(program);
        }

        /// <summary>The same for a file's bytes. The disk is never touched.</summary>
        /// <param name="name">What messages call it, and what its includes are relative to.</param>
        /// <param name="file">Its bytes.</param>
        /// <param name="open">Gives an included file by its path, or null. What it throws is thrown on.</param>
        public static MindProgram Read(string name, ReadOnlySpan<byte> file, Func<string, byte[]?>? open = null)
        {
            Interop.CheckVersion();
            using var includes = new Includes(open ?? (_ => null));
            fixed (byte* bytes = file)
            {
                var status = Native.ag_program_read(
                    Interop.Utf8(name), bytes, (nuint)file.Length, Includes.Callback, includes.User, out var program);
                includes.Rethrow();
                Interop.Check(status);
                return new MindProgram(program);
            }
        }

        /// <summary>What a file holds, for an importer of assets. It throws for text that is of no kind.</summary>
        public static FileKind KindOf(string name, ReadOnlySpan<byte> file)
        {
            Interop.CheckVersion();
            fixed (byte* bytes = file)
            {
                Interop.Check(Native.ag_file_kind(Interop.Utf8(name), bytes, (nuint)file.Length, out var kind));
                return kind;
            }
        }

        /// <summary>Looks up a node, which may be a Stimulus.</summary>
        public NodeId Node(string name)
        {
            Check(Native.ag_node_find(Bits, Interop.Utf8(name), out var node));
            return new NodeId(node);
        }

        /// <summary>Looks up a detail. One name is one detail in every Stimulus.</summary>
        public DetailId Detail(string name)
        {
            Check(Native.ag_detail_find(Bits, Interop.Utf8(name), out var detail));
            return new DetailId(detail);
        }

        /// <summary>An entry of a node's <c>meta</c>, or null.</summary>
        public string? Meta(NodeId node, string key) =>
            Interop.TextIfFound((byte* text, nuint room, out nuint length) =>
                Native.ag_node_meta(Bits, node.Bits, Interop.Utf8(key), text, room, out length));

        /// <summary>An entry of a state's <c>meta</c>, or null.</summary>
        public string? Meta(NodeId node, int state, string key) =>
            Interop.TextIfFound((byte* text, nuint room, out nuint length) =>
                Native.ag_state_meta(Bits, node.Bits, (uint)state, Interop.Utf8(key), text, room, out length));

        /// <summary>A state's colour in sRGB, if it has one.</summary>
        public (byte Red, byte Green, byte Blue)? Color(NodeId node, int state)
        {
            Check(Native.ag_state_color(Bits, node.Bits, (uint)state, out var color));
            return color == 0 ? null : ((byte)(color >> 16), (byte)(color >> 8), (byte)color);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private void Check(Status status)
        {
            GC.KeepAlive(this);
            Interop.Check(status);
        }
    }
}
