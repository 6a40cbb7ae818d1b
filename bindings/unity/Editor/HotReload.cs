using System;
using UnityEditor;

namespace Affectgraph.Unity.Editor
{
    /// <summary>Gives the running worlds each graph that is imported again in play mode.</summary>
    internal sealed class HotReload : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(
            string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths)
        {
            foreach (var world in AffectWorld.All)
            {
                foreach (var path in importedAssets)
                {
                    var isRon = path.EndsWith(".ron", StringComparison.OrdinalIgnoreCase);
                    var asset = isRon ? AssetDatabase.LoadAssetAtPath<GraphAsset>(path) : null;
                    if (asset != null)
                    {
                        world.Reload(asset);
                    }
                }
            }
        }
    }
}
