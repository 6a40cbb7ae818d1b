using UnityEngine;

namespace Affectgraph.Unity
{
    /// <summary>An imported cast.</summary>
    public sealed class CastAsset : ScriptableObject
    {
        /// <summary>Its file.</summary>
        [HideInInspector]
        public PackedFile file = new PackedFile();
    }
}
