using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Affectgraph.Unity.Editor
{
    /// <summary>Imports graphs and casts as assets, and scenarios as text.</summary>
    [ScriptedImporter(1, "ron")]
    public sealed class RonImporter : ScriptedImporter
    {
        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var imported = new ImportedFile(ctx.assetPath, AssetDatabase.AssetPathToGUID(ctx.assetPath), Read);
            imported.Includes.ForEach(path => ctx.DependsOnSourceAsset(path));
            var asset = Asset(imported);
            ctx.AddObjectToAsset("main", asset);
            ctx.SetMainObject(asset);
            if (imported.Faults != null)
            {
                ctx.LogImportError(imported.Faults, asset);
            }
            if (imported.Warnings != null)
            {
                ctx.LogImportWarning(imported.Warnings, asset);
            }
        }

        private static byte[] Read(string path)
        {
            var physical = FileUtil.GetPhysicalPath(path);
            return File.Exists(physical) ? File.ReadAllBytes(physical) : null;
        }

        private static Object Asset(ImportedFile imported)
        {
            switch (imported.Kind)
            {
                case FileKind.Graph:
                    var graph = ScriptableObject.CreateInstance<GraphAsset>();
                    graph.graph = imported.Graph;
                    return graph;
                case FileKind.Cast:
                    var cast = ScriptableObject.CreateInstance<CastAsset>();
                    cast.file = imported.File;
                    return cast;
                default:
                    return new TextAsset(System.Text.Encoding.UTF8.GetString(imported.File.bytes));
            }
        }
    }
}
