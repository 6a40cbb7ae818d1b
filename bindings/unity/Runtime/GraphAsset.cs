using UnityEngine;

namespace Affectgraph.Unity
{
    /// <summary>An imported graph, with all that it includes.</summary>
    public sealed class GraphAsset : ScriptableObject
    {
        /// <summary>Its files.</summary>
        [HideInInspector]
        public PackedGraph graph = new PackedGraph();
    }
}
