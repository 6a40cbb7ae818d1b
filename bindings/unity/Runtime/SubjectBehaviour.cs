using System;
using UnityEngine;

namespace Affectgraph.Unity
{
    /// <summary>What a Mind and a Thing share: something that characters can be near, and feel about.</summary>
    [DisallowMultipleComponent]
    public abstract class SubjectBehaviour : MonoBehaviour, IMemberHost
    {
        /// <summary>Its world. Without one it takes the first that woke.</summary>
        [Tooltip("Its world. Without one it takes the first that woke.")]
        public AffectWorld world;

        /// <summary>A name that nobody else has, by which casts and saves know it.</summary>
        [Tooltip("A name that nobody else has, by which casts and saves know it.")]
        public string subjectName = "";

        /// <summary>The game's own id for it, in place of the hash of that name, or 0.</summary>
        [Tooltip("The game's own id for it, in place of the hash of that name, or 0.")]
        public ulong id;

        /// <summary>The cast that has that name, if any.</summary>
        [Tooltip("The cast that has that name, if any.")]
        public CastAsset cast;

        /// <summary>Tags, by which others may have standings toward it.</summary>
        [Tooltip("Tags, by which others may have standings toward it.")]
        public string[] tags = Array.Empty<string>();

        /// <summary>The name in a graph's named that stands for it, such as player.</summary>
        [Tooltip("The name in a graph's named that stands for it, such as player.")]
        public string boundAs = "";

        private Member member;

        /// <summary>Its place in the world, for values and for every call of the wrapper.</summary>
        public Member Member => member ??= FindWorld().Simulation.Add(this);

        (float X, float Y, float Z)? IMemberHost.Position
        {
            get
            {
                // Unity does not call OnDestroy on an object that has never been active.
                if (this == null || !isActiveAndEnabled)
                {
                    return null;
                }
                var place = transform.position;
                return (place.x, place.y, place.z);
            }
        }

        float IMemberHost.Radius => Radius;

        private protected virtual float Radius => 0;

        MemberSetup IMemberHost.Describe() => Describe(new MemberSetup
        {
            Name = subjectName,
            Id = id,
            Caption = name,
            Cast = cast == null ? null : cast.file,
            Tags = tags,
            BoundAs = boundAs,
        });

        void IMemberHost.Hear(MindNotice notice) => Hear(notice);

        private protected virtual MemberSetup Describe(MemberSetup setup) => setup;

        private protected virtual void Hear(MindNotice notice)
        {
        }

        /// <summary>It joins its world as early as it can, so that a scene's subjects are spawned together.</summary>
        protected void OnEnable()
        {
            if (world != null || AffectWorld.All.Count > 0)
            {
                _ = Member;
            }
        }

        /// <summary>By now there has to be a world.</summary>
        protected void Start() => _ = Member;

        /// <summary>Despawns it.</summary>
        protected void OnDestroy()
        {
            if (member != null && world != null)
            {
                world.Simulation.Remove(member);
            }
        }

        private AffectWorld FindWorld() => world != null ? world
            : AffectWorld.All.Count > 0 ? world = AffectWorld.All[0]
            : throw new InvalidOperationException($"{name} has no world; add an Affect World to the scene.");
    }
}
