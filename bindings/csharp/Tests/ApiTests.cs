using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Affectgraph.Tests
{
    internal static class ApiTests
    {
        private const string Record = "../../../api/csharp.txt";
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void ThePublicApiIsAsRecorded()
        {
            var types = typeof(MindWorld).Assembly.GetExportedTypes();
            var listing = types.SelectMany(Lines).OrderBy(line => line, StringComparer.Ordinal).ToArray();
            if (Environment.GetEnvironmentVariable("UPDATE_API") != null)
            {
                File.WriteAllLines(Record, listing);
            }
            var recorded = File.ReadAllLines(Record);
            Refuse(recorded.Except(listing), "are gone or changed, which breaks users' code; put them back");
            Refuse(listing.Except(recorded), "are new; if they are to stay for good, run UPDATE_API=1 bindings/check");
        }

        private static void Refuse(IEnumerable<string> lines, string fault)
        {
            if (lines.Any())
            {
                throw new InvalidOperationException($"api/csharp.txt: these {fault}:\n{string.Join('\n', lines)}");
            }
        }

        private static IEnumerable<string> Lines(Type type) => type.GetMembers(Declared)
            .Where(member => member is MethodBase or FieldInfo)
            .Select(member => $"{Name(type)}.{member.Name}{Signature(member)}")
            .Concat(type.GetInterfaces().Except(type.BaseType!.GetInterfaces()).Append(type.BaseType)
                .Select(parent => $"{Name(type)} : {Name(parent)}"));

        private static string Signature(MemberInfo member) => member switch
        {
            FieldInfo { IsLiteral: true } constant => $" = {constant.GetRawConstantValue()}",
            FieldInfo field => $": {Name(field.FieldType)}",
            MethodInfo call => $"({Parameters(call)}): {Name(call.ReturnType)}{(call.IsStatic ? ", static" : "")}",
            _ => $"({Parameters((MethodBase)member)})",
        };

        // Callers may name an argument or leave it out, so names and defaults count.
        private static string Parameters(MethodBase method) => string.Join(", ", method.GetParameters().Select(each =>
            $"{Name(each.ParameterType)} {each.Name}" +
            (each.IsOptional ? $" = {each.DefaultValue ?? "default"}" : "")));

        private static string Name(Type type) => type.IsGenericType
            ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
            : type.Name;
    }
}
