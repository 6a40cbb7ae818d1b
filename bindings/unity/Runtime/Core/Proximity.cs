#nullable enable
using System;
using System.Collections.Generic;

namespace Affectgraph.Unity
{
    /// <summary>Works out who is near whom: 1 at the same place, and 0 at the radius of the one who senses.</summary>
    internal sealed class Proximity
    {
        private static readonly Comparison<Place> ByX = (a, b) => a.X.CompareTo(b.X);

        private readonly List<Place> places = new List<Place>();
        private readonly NeighborBatch batch = new NeighborBatch();
        private Neighbor[] found = Array.Empty<Neighbor>();

        public void Update(Dictionary<ulong, Member> members, List<MindWorld> worlds)
        {
            places.Clear();
            foreach (var member in members.Values)
            {
                if (member.Host.Position is var (x, y, z) && float.IsFinite(x + y + z))
                {
                    places.Add(new Place { Member = member, X = x, Y = y, Z = z });
                }
                else if (Senses(member))
                {
                    member.Home!.SetNeighbors(member.Handle, default);
                }
            }
            places.Sort(ByX);
            if (found.Length < places.Count)
            {
                found = new Neighbor[2 * places.Count];
            }
            foreach (var world in worlds)
            {
                batch.Clear();
                for (var index = 0; index < places.Count; index++)
                {
                    if (places[index].Member is var member && member.Home == world && Senses(member))
                    {
                        batch.Add(member.Handle, found.AsSpan(0, Scan(index, 1, Scan(index, -1, 0))));
                    }
                }
                world.SetNeighborsBatch(batch);
            }
        }

        private static bool Senses(Member member) => member.HasMind && member.Host.Radius > 0;

        /// <summary>Adds those who are near on one side to the first <paramref name="count"/> found.</summary>
        private int Scan(int index, int step, int count)
        {
            var (me, radius) = (places[index], places[index].Member.Host.Radius);
            for (index += step; index >= 0 && index < places.Count; index += step)
            {
                var other = places[index];
                var (x, y, z) = (other.X - me.X, other.Y - me.Y, other.Z - me.Z);
                if (Math.Abs(x) >= radius)
                {
                    break;
                }
                var nearness = 1 - MathF.Sqrt(x * x + y * y + z * z) / radius;
                if (nearness > 0)
                {
                    found[count++] = new Neighbor(Subject.ById(other.Member.Handle.Id), nearness);
                }
            }
            return count;
        }

        private struct Place
        {
            public Member Member;
            public float X, Y, Z;
        }
    }
}
