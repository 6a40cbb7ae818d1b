using UnityEngine;

namespace Affectgraph.Unity
{
    /// <summary>Something that can be near, act and be felt about, but feels nothing, such as the player.</summary>
    [AddComponentMenu("Affectgraph/Thing")]
    [DefaultExecutionOrder(-99)]
    public sealed class Thing : SubjectBehaviour
    {
    }
}
