using System;
using System.Linq;
using System.Text;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class SeveralGraphsTests
    {
        public static void PeopleAndDogsShareEventsAndASave()
        {
            using MindProgram person = MindProgram.Load("people.ron"), dog = MindProgram.Load("dogs.ron");
            using MindWorld people = new MindWorld(person, 0.25), dogs = new MindWorld(dog, 0.25);
            using var worlds = new MindWorlds();
            worlds.Add("people", people);
            worlds.Add("dogs", dogs);
            var (pet, trust, joy) = (person.Node("Pet"), dog.Node("Trust"), person.Node("Joy"));
            var angry = new SpawnOptions { Values = { [dog.Node("Anger")] = 1 } };
            var (ann, rex) = (worlds.Spawn(people, 1), worlds.Spawn(dogs, 2, angry));
            Expect(worlds.TryLocate(2, out var home, out var found) && home == dogs && found == rex);

            var refusal = worlds.Send(pet, ann, rex)!;
            Expect(refusal is { Reason: "it growls", IsFault: false } && refusal.World == dogs);
            Expect(refusal.Actor == ann && refusal.Stimulus == pet && people.Get(ann, joy) == 0);
            dogs.Set(rex, dog.Node("Anger"), 0);
            Expect(worlds.GetRefusal(pet, ann, rex) == null && people.Get(ann, joy) == 0);
            Expect(worlds.Send(pet, ann, rex, details: new[] { new DetailValue(dog.Detail("gently"), 2) }) == null);
            Expect(people.Get(ann, joy) == 0.25f && dogs.GetFeeling(rex, trust, ann.Id) == 0.5f);

            worlds.SetNeighbors(rex, new[] { new Neighbor(ann, 1) });
            Expect(worlds.Step().Length == 0 && people.GetFeeling(ann, person.Node("Liking"), rex.Id) == 0.125f);
            people.Set(ann, person.Node("Disgust"), 1);
            Expect(worlds.Advance(0.25).Single().Reason == "not now");

            var (save, digest) = (worlds.Save(), worlds.Digest());
            worlds.Despawn(ann);
            worlds.Forget(new[] { ann.Id });
            worlds.Skip(TimeSpan.FromSeconds(10));
            Expect(!worlds.TryLocate(1, out _, out _) && dogs.GetFeeling(rex, trust, 1) == 0 && people.Ticks == 42);
            Expect(worlds.Restore(save)["dogs"].IsEmpty && worlds.Digest() == digest);
        }

        public static void StandInsFollowTheirOriginals()
        {
            using MindProgram person = MindProgram.Load("people.ron"), dog = MindProgram.Load("dogs.ron");
            using MindWorld people = new MindWorld(person, 0.25), dogs = new MindWorld(dog, 0.25);
            using var worlds = new MindWorlds();
            var file = Encoding.UTF8.GetBytes("Cast(format: 1, characters: {\"Rex\": (archetype: \"Stray\")})");
            using var cast = Cast.Read("dogs.cast.ron", file, dog);
            worlds.Add("people", people);
            worlds.Add("dogs", dogs);
            var (ann, rex) = (worlds.Spawn(people, 1), worlds.SpawnFrom(dogs, cast, "Rex"));
            worlds.SetArchetype(ann, "Vet");
            worlds.SetNearness(rex, ann, 0.5f);
            Expect(dogs.Get(rex, dog.Node("Trust")) == -0.25f && people.GetName(Subject.ById(rex.Id)) == "Rex");
            worlds.SetTag(ann, "vet", false);
            Expect(dogs.Get(rex, dog.Node("Trust")) == 0);
            var bone = worlds.SpawnThing(3, "food");
            worlds.SetName(bone, "Bone");
            worlds.Bind("player", bone);
            Expect(people.GetName(people.GetBound("player")) == "Bone" && dogs.HasTag(Subject.ById(3), "food"));
            people.Spawn(4);
            worlds.ShareAll();
            Expect(dogs.TryFind(4, out _));
        }
    }
}
