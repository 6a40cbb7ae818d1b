using System;
using UnityEngine;
using UnityEngine.Events;

namespace Affectgraph.Unity
{
    /// <summary>Gives an object the feelings of a graph.</summary>
    [AddComponentMenu("Affectgraph/Mind")]
    [DefaultExecutionOrder(-99)]
    public sealed class Mind : SubjectBehaviour
    {
        /// <summary>One of the world's graphs. Without one it takes the first.</summary>
        [Tooltip("One of the world's graphs. Without one it takes the first.")]
        public GraphAsset graph;

        /// <summary>The archetype to start from, unless a cast gives it.</summary>
        [Tooltip("The archetype to start from, unless a cast gives it.")]
        public string archetype = "";

        /// <summary>Starting values of Traits, Signals, Emotions, Moods and Drives.</summary>
        [Tooltip("Starting values of Traits, Signals, Emotions, Moods and Drives.")]
        public NamedValue[] values = Array.Empty<NamedValue>();

        /// <summary>Others are near it within this distance. At 0, your scripts say who is near.</summary>
        [Tooltip("Others are near it within this distance. At 0, your scripts say who is near."), Min(0)]
        public float radius = 10;

        /// <summary>A Label entered another state.</summary>
        public UnityEvent<MindNotice> labelChanged = new UnityEvent<MindNotice>();

        /// <summary>A Choice picked something, or was left with no pick.</summary>
        public UnityEvent<MindNotice> picked = new UnityEvent<MindNotice>();

        /// <summary>A Stimulus's <c>when</c> became true.</summary>
        public UnityEvent<MindNotice> triggered = new UnityEvent<MindNotice>();

        /// <summary>It said a line.</summary>
        public UnityEvent<string> said = new UnityEvent<string>();

        private protected override float Radius => radius;

        /// <summary>A node's value.</summary>
        public float Get(string node) => Member.Get(node);

        /// <summary>Sets a Trait, a Signal, an Emotion, a Mood or a Drive.</summary>
        public void Set(string node, float value) => Member.Set(node, value);

        /// <summary>The state that a Label or a Choice is in.</summary>
        public string GetState(string node) => Member.GetState(node);

        /// <summary>What it feels toward another, near or not.</summary>
        public float GetFeeling(string node, SubjectBehaviour toward) => Member.GetFeeling(node, toward.Member);

        /// <summary>Sends an event that it is the target of, and returns null, or else why that was refused.</summary>
        public Refusal Feel(string stimulus, SubjectBehaviour actor = null, float intensity = 1)
        {
            var (target, by) = (Member, actor == null ? null : actor.Member);
            return world.Simulation.Send(stimulus, by, target, intensity);
        }

        private protected override MemberSetup Describe(MemberSetup setup)
        {
            (setup.HasMind, setup.Archetype, setup.Values) = (true, archetype, values);
            setup.Graph = graph == null ? null : graph.graph.key;
            return setup;
        }

        private protected override void Hear(MindNotice notice)
        {
            // One listener's exception must not keep notices from the other minds.
            try
            {
                (notice.Kind == NoticeKind.Label ? labelChanged : notice.Kind == NoticeKind.Pick ? picked : triggered)
                    .Invoke(notice);
                if (notice.Line != null)
                {
                    said.Invoke(notice.Line.Text);
                }
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, this);
            }
        }
    }
}
