#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph.Unity
{
    public sealed partial class Simulation
    {
        // One who has neither name nor id gets these high bits and random low ones, so that no save of another run can
        // be taken for it.
        private const ulong Unnamed = 0xFFFF_FF00_0000_0000;

        private readonly Dictionary<ulong, Member> members = new Dictionary<ulong, Member>();
        private readonly List<Member> waiting = new List<Member>();
        private readonly List<Member> failed = new List<Member>();

        /// <summary>
        /// Adds a character or a thing. It is spawned when it is first needed, together with the others who wait, so
        /// the order in which a scene wakes does not matter. If a save has left its id here, it takes that one over.
        /// </summary>
        public Member Add(IMemberHost host)
        {
            var member = new Member(this, host);
            waiting.Add(member);
            return member;
        }

        /// <summary>Despawns a member. Others keep their feelings toward its id.</summary>
        public void Remove(Member member)
        {
            if (member.Home == null)
            {
                _ = waiting.Remove(member) || failed.Remove(member);
            }
            else if (members.Remove(member.Handle.Id) && member.Home.Contains(member.Handle))
            {
                Worlds.Despawn(member.Handle);
            }
            (member.Home, member.Absence) = (null, "it has been destroyed.");
        }

        /// <summary>The member with an id, or null.</summary>
        public Member? Find(ulong id)
        {
            SpawnWaiting();
            return members.TryGetValue(id, out var member) ? member : null;
        }

        /// <summary>Every world, as bytes for a save file.</summary>
        public byte[] Save()
        {
            SpawnWaiting();
            return Worlds.Save();
        }

        /// <summary>
        /// Goes back to a save, and returns what could not be carried over, by each graph's key. A member whom the save
        /// lacks starts anew. One whom only the save has stays for a later member, if it has a name or an id.
        /// </summary>
        public IReadOnlyDictionary<string, Migration> Load(ReadOnlySpan<byte> save)
        {
            var migrations = Worlds.Restore(save);
            notices.Clear();
            untilNearness = 0;
            foreach (var member in members.Values.ToArray())
            {
                if (!TakeOver(member, member.Handle.Id))
                {
                    members.Remove(member.Handle.Id);
                    member.Home = null;
                    waiting.Add(member);
                }
            }
            var unclaimed = worlds.SelectMany(Subjects).Select(subject => subject.Id).Distinct()
                .Where(id => id >= Unnamed && !members.ContainsKey(id)).ToArray();
            Array.ForEach(unclaimed, id => Worlds.Despawn(Subject.ById(id)));
            return migrations;
        }

        internal void SpawnWaiting()
        {
            if (waiting.Count > 0)
            {
                var batch = waiting.Select(member => (member, member.Host.Describe())).ToArray();
                waiting.Clear();
                Spawn(batch);
            }
        }

        private static IEnumerable<Subject> Subjects(MindWorld world)
        {
            var (characters, things) = (new Subject[world.CharacterCount], new Subject[world.GetThings(default)]);
            world.GetCharacters(characters);
            world.GetThings(things);
            return characters.Concat(things);
        }

        private void RetryFailed()
        {
            waiting.AddRange(failed);
            failed.Clear();
        }
    }
}
