using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class InteropTests
    {
        private static readonly Assembly Wrapper = typeof(MindWorld).Assembly;
        private static readonly Type Native = Wrapper.GetType("Affectgraph.Native")!;
        private static readonly string Header = File.ReadAllText("../include/affectgraph.h");

        public static void TheImportsAreTheHeadersCalls()
        {
            var calls = Regex.Matches(Header, @"^\w[\w *]*?(ag_\w+)\(([^)]*)\);", RegexOptions.Multiline);
            Expect(calls.Count > 0 && calls.Count == Native.GetMethods().Count(call => call.IsStatic));
            foreach (Match call in calls)
            {
                var import = Native.GetMethod(call.Groups[1].Value)!;
                var declared = call.Groups[2].Value.Split(',').Where(parameter => parameter != "void").Select(Passed);
                Expect(declared.SequenceEqual(import.GetParameters().Select(each => Passed(each.ParameterType))));
                Marshal.Prelink(import);
            }
        }

        public static void TheConstantsAreTheHeaders()
        {
            var constants = Regex.Matches(Header, @"#define AG_(?!ABI_|BY_)([A-Z]+)_(\w+) (\d+)");
            Expect(constants.Count > 0);
            foreach (var parts in constants.Select(constant => constant.Groups))
            {
                var type = parts[1].Value switch
                {
                    "ERROR" => typeof(Status),
                    "KIND" => typeof(NodeKind),
                    "NOTICE" => typeof(NoticeKind),
                    "FILE" => typeof(FileKind),
                    "ORIGIN" => typeof(Origin),
                    "VERDICT" => typeof(Verdict),
                    "MIGRATION" => typeof(MigrationKind),
                    _ => typeof(ReasonKind),
                };
                Expect($"{Enum.Parse(type, parts[2].Value.Replace("_", ""), true):D}" == parts[3].Value);
            }
        }

        // The C tests hold the header to the same sizes.
        public static void TheStructsHaveTheFrozenSizes()
        {
            var sizes = new[]
            {
                ("Subject", 16), ("AgValue", 16), ("Feeling", 16), ("Neighbor", 24), ("DetailValue", 32),
                ("AgRefusal", 64), ("AgNodeInfo", 48), ("MemoryRecord", 64), ("AgWorldInfo", 64), ("Notice", 80),
                ("AgEvent", 48 + 4 * IntPtr.Size), ("AgSpawn", 8 + 7 * IntPtr.Size),
                ("PastEvent", 96), ("AgLineValue", 32), ("Reason", 128), ("AgNeighborList", 16 + 2 * IntPtr.Size),
                ("Cause", 128), ("AgCandidate", 160), ("AgMigrationEntry", 16),
            };
            Expect(sizes.All(size => Marshal.SizeOf(Wrapper.GetType($"Affectgraph.{size.Item1}")!) == size.Item2));
        }

        public static void IncludesComeFromADelegate()
        {
            var top = Encoding.UTF8.GetBytes("Graph(format: 1, includes: [(file: \"../bäse.ron\")], nodes: {})");
            var part = Encoding.UTF8.GetBytes("Graph(format: 1, nodes: {\"Wit\": Trait()})");
            using var program = MindProgram.Read("a/b/top.ron", top, path => path == "a/bäse.ron" ? part : null);
            Expect(program.Nodes[0].Name == "Wit");
            Fails(Status.Graph, "bäse.ron", () => MindProgram.Read("top.ron", top));
            Throws<TimeoutException>(() => MindProgram.Read("top.ron", top, _ => throw new TimeoutException()));
        }

        public static void AWorldThatIsNotDisposedIsFreedWhenCollected()
        {
            var (before, world) = Abandon();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect(before == Status.Ok && Step(world) == Status.Stale);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static (Status, object) Abandon()
        {
            var world = new Camp().World;
            var property = typeof(MindWorld).GetProperty("Bits", BindingFlags.NonPublic | BindingFlags.Instance)!;
            var bits = property.GetValue(world)!;
            var status = Step(bits);
            GC.KeepAlive(world);
            return (status, bits);
        }

        private static Status Step(object world) =>
            (Status)Native.GetMethod("ag_step")!.Invoke(null, new[] { world, 1u })!;

        private static Type Passed(string parameter) =>
            parameter.Contains('*') ? typeof(IntPtr) : parameter.Split(' ')[^2] switch
            {
                "AgSubject" => typeof(Subject),
                "AgOpen" => typeof(IntPtr),
                "size_t" => typeof(UIntPtr),
                "float" => typeof(float),
                "double" => typeof(double),
                "uint32_t" or "AgOutcome" => typeof(uint),
                _ => typeof(ulong),
            };

        private static Type Passed(Type type) => type.IsValueType ? type : typeof(IntPtr);
    }
}
