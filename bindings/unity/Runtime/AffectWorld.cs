using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Affectgraph.Unity
{
    /// <summary>Runs the minds of a scene. It wakes and updates before the game's own scripts.</summary>
    [AddComponentMenu("Affectgraph/Affect World")]
    [DefaultExecutionOrder(-100)]
    [DisallowMultipleComponent]
    public sealed class AffectWorld : MonoBehaviour
    {
        private static readonly List<AffectWorld> Awakened = new List<AffectWorld>();

        /// <summary>Every graph that a Mind uses. The first is the default.</summary>
        [Tooltip("Every graph that a Mind uses. The first is the default.")]
        public GraphAsset[] graphs = Array.Empty<GraphAsset>();

        /// <summary>How often the minds are updated, whatever the frame rate.</summary>
        [Tooltip("How often the minds are updated, whatever the frame rate."), Min(1)]
        public int ticksPerSecond = 30;

        /// <summary>Seeds the randomness of Choices, and the spread of archetypes.</summary>
        [Tooltip("Seeds the randomness of Choices, and the spread of archetypes.")]
        public ulong seed;

        /// <summary>The seconds between two updates of who is near whom.</summary>
        [Tooltip("The seconds between two updates of who is near whom."), Min(0)]
        public float nearnessInterval = 0.25f;

        /// <summary>Lets the affectgraph editor attach, in play mode and development builds only.</summary>
        [Tooltip("Lets the affectgraph editor attach, in play mode and development builds only.")]
        public bool serveEditor = true;

        private Simulation simulation;
        [NonSerialized]
        private string listedName;

        /// <summary>Every world that is awake, the earliest first.</summary>
        public static IReadOnlyList<AffectWorld> All => Awakened;

        /// <summary>What it runs, for events and saves. It is made from the fields when it is first needed.</summary>
        public Simulation Simulation => simulation ??= new Simulation(
            graphs.Where(asset => asset != null).Select(asset => asset.graph),
            1.0 / Math.Max(1, ticksPerSecond),
            seed,
            (fault, host) => Debug.LogError(fault, host as UnityEngine.Object ?? this));

        /// <summary>Swaps in a new version of one of its graphs, and logs what could not be carried over.</summary>
        public void Reload(GraphAsset asset)
        {
            if (simulation?.Reload(asset.graph) is { IsEmpty: false } migration)
            {
                Debug.LogWarning($"{asset.graph.Path} was reloaded:\n{migration}", this);
            }
        }

        // Not Awake, which is not called again after scripts are recompiled in play mode.
        private void OnEnable()
        {
            if (!Awakened.Contains(this))
            {
                Awakened.Add(this);
            }
        }

        private void Update()
        {
            Simulation.NearnessInterval = nearnessInterval;
            Simulation.Advance(Time.deltaTime);
            if (serveEditor && Debug.isDebugBuild)
            {
                try
                {
                    Simulation.ServeEditor(listedName ??= Application.productName);
                }
                catch (AffectgraphException fault)
                {
                    serveEditor = false;
                    Debug.LogWarning($"The affectgraph editor cannot attach: {fault.Message}", this);
                }
            }
        }

        private void OnDestroy()
        {
            Awakened.Remove(this);
            simulation?.Dispose();
        }
    }
}
