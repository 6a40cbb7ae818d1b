#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Affectgraph.Unity
{
    public sealed partial class Simulation
    {
        private readonly Dictionary<string, ulong> chosenIds = new Dictionary<string, ulong>();

        private static bool Has(string? text) => !string.IsNullOrWhiteSpace(text);

        // Ids and bound names come first, since the standings of a cast are kept by id.
        private void Spawn((Member Member, MemberSetup Setup)[] batch)
        {
            var ids = Array.ConvertAll(batch, entry => IdOf(entry.Setup));
            var casts = new Dictionary<string, Cast>();
            void Each(Action<Member, MemberSetup, ulong> work)
            {
                foreach (var ((member, setup), id) in batch.Zip(ids, ValueTuple.Create))
                {
                    try
                    {
                        if (member.Absence == null)
                        {
                            work(member, setup, id);
                        }
                    }
                    catch (Exception fault) when (fault is AffectgraphException or InvalidOperationException)
                    {
                        member.Absence = fault.Message;
                        failed.Add(member);
                        complain($"{(Has(setup.Name) ? setup.Name : setup.Caption)}: {fault.Message}", member.Host);
                    }
                }
            }
            Array.ForEach(batch, entry => entry.Member.Absence = null);
            Each((_, setup, id) => Bind(setup, id));
            Each((member, setup, id) => Spawn(member, setup, id, casts));
            casts.Values.ToList().ForEach(cast => cast.Dispose());
        }

        private ulong IdOf(MemberSetup setup)
        {
            if (Has(setup.Name))
            {
                return setup.Id == 0 ? MindWorld.IdOfName(setup.Name!) : chosenIds[setup.Name!] = setup.Id;
            }
            // The first four bytes and the last of a GUID are all random.
            var random = Guid.NewGuid().ToByteArray();
            return setup.Id == 0 ? Unnamed | (ulong)random[15] << 32 | BitConverter.ToUInt32(random, 0) : setup.Id;
        }

        private void Bind(MemberSetup setup, ulong id)
        {
            if (Has(setup.BoundAs))
            {
                Worlds.Bind(setup.BoundAs!, Subject.ById(id));
            }
        }

        private void Spawn(Member member, MemberSetup setup, ulong id, Dictionary<string, Cast> casts)
        {
            if (members.ContainsKey(id))
            {
                throw new InvalidOperationException("another object has the same Subject Name or Id; change one.");
            }
            (member.HasMind, member.Name) = (setup.HasMind, (Has(setup.Name) ? setup.Name : setup.Caption) ?? "");
            if (!TakeOver(member, id))
            {
                var world = WorldOf(setup.Graph);
                if (setup.Cast != null)
                {
                    SpawnFromCast(setup, world, casts);
                }
                else if (setup.HasMind)
                {
                    var options = new SpawnOptions { Archetype = Has(setup.Archetype) ? setup.Archetype : null };
                    options.Tags.AddRange(setup.Tags.Where(Has));
                    foreach (var start in setup.Values.Where(start => Has(start.name)))
                    {
                        options.Values[world.Program.Node(start.name)] = start.value;
                    }
                    Worlds.Spawn(world, id, options);
                }
                else
                {
                    Worlds.SpawnThing(id, setup.Tags.Where(Has).ToArray());
                }
                TakeOver(member, id);
            }
            members[id] = member;
        }

        private void SpawnFromCast(MemberSetup setup, MindWorld world, Dictionary<string, Cast> casts)
        {
            var (file, name) = (setup.Cast!, setup.Name ?? "");
            if (!casts.TryGetValue(file.path, out var cast))
            {
                // A cast may hold the characters of several graphs, so each is checked as it is spawned.
                casts[file.path] = cast = Cast.Read(file.path, file.bytes, null);
                chosenIds.ToList().ForEach(chosen => cast.SetId(chosen.Key, chosen.Value));
            }
            if ((setup.HasMind ? cast.Things : cast.Characters).Contains(name))
            {
                var (kind, component) = setup.HasMind ? ("thing", "Thing") : ("character", "Mind");
                throw new InvalidOperationException($"the cast has this as a {kind}; use a {component} component.");
            }
            if (Has(setup.Archetype))
            {
                throw new InvalidOperationException("the cast gives the archetype; clear Archetype, or Cast.");
            }
            var subject = Worlds.SpawnFrom(world, cast, name);
            try
            {
                Array.ForEach(setup.Tags.Where(Has).ToArray(), tag => Worlds.SetTag(subject, tag, true));
                foreach (var start in setup.Values.Where(start => Has(start.name)))
                {
                    world.Set(subject, world.Program.Node(start.name), start.value);
                }
            }
            catch (AffectgraphException)
            {
                Worlds.Despawn(subject);
                throw;
            }
        }

        private bool TakeOver(Member member, ulong id)
        {
            if (!Worlds.TryLocate(id, out var home, out var subject))
            {
                return false;
            }
            // An update of the game has given a mind to what was saved as a thing.
            if (member.HasMind && !IsCharacter(home, subject))
            {
                Worlds.Despawn(subject);
                return false;
            }
            (member.Home, member.Handle) = (home, subject);
            Worlds.SetName(subject, member.Name);
            return true;
        }

        private static bool IsCharacter(MindWorld world, Subject subject)
        {
            try
            {
                return world.IndexOf(subject) >= 0;
            }
            catch (AffectgraphException fault) when (fault.Status == Status.WrongKind)
            {
                return false;
            }
        }
    }
}
