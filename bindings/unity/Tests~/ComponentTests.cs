using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Unity.Tests
{
    /// <summary>They run in bindings/c/tests, whose graphs they share.</summary>
    internal static class ComponentTests
    {
        private static AffectWorld World(Scene scene, params string[] files) =>
            new AffectWorld { graphs = files.Select(scene.Import<GraphAsset>).ToArray(), ticksPerSecond = 4 };

        private static void Move(MonoBehaviour it, float x, float y = 0, float z = 0) =>
            it.transform.position = new Vector3 { x = x, y = y, z = z };

        public static void TheSamplesGuardHoldsAGrudge()
        {
            using var scene = new Scene();
            var (mind, player) = (new Mind(), new Thing { name = "Player" });
            var guard = new Guard { name = "Guard", player = player, Siblings = { mind } };
            scene.Add(guard, mind, player, World(scene, "../../unity/Samples~/Guard/guard.ron"));
            Move(player, 2);
            scene.Play(1);
            guard.Insult();
            Expect(Scene.Console() == "Guard holds 0.5 against Player");
            // Anger closes half of the way to 0.5 × 0.8 in each second, and so passes 0.2 soon after the first.
            scene.Play(8);
            Expect(Scene.Console() == "Guard is Angry\nGuard: I have not forgotten you.");
            Move(player, 20);
            scene.Play(40);
            Expect(Scene.Console() == "Guard is Calm");
            Move(player, 2);
            scene.Play(8);
            Expect(Scene.Console().StartsWith("Guard is Angry", StringComparison.Ordinal));
        }

        public static void NearnessFallsWithDistanceForEveryPair()
        {
            using var scene = new Scene();
            var (random, found) = (new Random(1), new Neighbor[40]);
            var minds = Enumerable.Range(0, 40).Select(index => new Mind { radius = 1 + index % 7 }).ToArray();
            Array.ForEach(minds, it => Move(it, random.Next(12), random.Next(4), random.Next(4)));
            scene.Add(World(scene, "guard.ron"));
            scene.Add(minds);
            scene.Play(1);
            minds[6].isActiveAndEnabled = false;
            scene.Play(1);
            var pairs = 0;
            foreach (var mind in minds)
            {
                var near = found.Take(mind.Member.World.GetNeighbors(mind.Member.Subject, found)).ToArray();
                foreach (var other in minds.Where(it => it != mind))
                {
                    var (a, b) = (mind.transform.position, other.transform.position);
                    var distance = Math.Sqrt(Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));
                    var expected = mind == minds[6] || other == minds[6] ? 0 : Math.Max(0, 1 - distance / mind.radius);
                    var nearness = near.FirstOrDefault(it => it.Subject.Id == other.Member.Id).Nearness;
                    Expect(Math.Abs(nearness - expected) < 1e-6);
                }
                pairs += near.Length;
            }
            Expect(pairs > 100);
        }

        public static void ACastSpawnsInAnyOrder()
        {
            using var scene = new Scene();
            var cast = scene.Import<CastAsset>("pigs.cast.ron");
            var ann = new Mind { subjectName = "Ann", cast = cast, values = new[] { new NamedValue("Fear", 1) } };
            var (cy, bo) = (new Mind { subjectName = "Cy", cast = cast }, new Mind { subjectName = "Bö", id = 2 });
            var (farmer, apple) = (new Thing { boundAs = "farmer" }, new Thing { subjectName = "Apple", cast = cast });
            scene.Add(cy, ann, bo, apple, farmer, World(scene, "pigs.ron"));
            Expect(cy.GetFeeling("Dread", farmer) == 0.75f && ann.GetFeeling("Dread", bo) == 0.5f && bo.Member.Id == 2);
            Expect(ann.GetFeeling("Dread", apple) == 0.125f && ann.Get("Hunger") == 1 && ann.Get("Fear") == 1);
        }

        public static void AFaultInTheInspectorStopsOnlyItsObject()
        {
            using var scene = new Scene();
            var (cast, ann) = (scene.Import<CastAsset>("pigs.cast.ron"), new Mind { subjectName = "Ann" });
            var faulty = new (Mind Mind, string Words)[]
            {
                (new Mind { subjectName = "Ann" }, "same Subject Name"),
                (new Mind { archetype = "Rant" }, "\"Runt\""),
                (new Mind { values = new[] { new NamedValue("Feer", 1) } }, "\"Fear\""),
                (new Mind { graph = scene.Import<GraphAsset>("dogs.ron") }, "add it to its Graphs"),
                (new Mind { subjectName = "Apple", cast = cast }, "use a Thing"),
                (new Mind { subjectName = "Bö", cast = cast, archetype = "Runt" }, "clear Archetype"),
                (new Mind { boundAs = "king" }, "\"king\""),
            };
            scene.Add(ann, World(scene, "pigs.ron"));
            scene.Add(faulty.Select(it => it.Mind).ToArray());
            Scene.Console();
            scene.Play(3);
            Expect(faulty.All(it => Debug.Logged.Single(entry => entry.Context == it.Mind).Text.Contains(it.Words)));
            Expect(Scene.Console().Contains("Nobody is \"farmer\"") && ann.Member.World.CharacterCount == 1);
            scene.Destroy(faulty[0].Mind);
            Expect(ann.Get("Hunger") == 0.75f);
            Fails(Status.NotFound, "\"Hunger\"", () => ann.Get("Hungr"));
        }

        public static void PeopleAndDogsMeet()
        {
            using var scene = new Scene();
            var world = World(scene, "people.ron", "dogs.ron");
            var (ann, rex) = (new Mind { boundAs = "player" }, new Mind { graph = world.graphs[1] });
            var picks = new List<MindNotice>();
            rex.picked.AddListener(picks.Add);
            scene.Add(ann, rex, world);
            rex.Set("Anger", 1);
            Expect(rex.Feel("Pet", ann).Reason == "it growls" && ann.Get("Joy") == 0);
            rex.Set("Anger", 0);
            Expect(rex.Feel("Pet", ann) == null && ann.Get("Joy") == 0.25f);
            scene.Play(1);
            Expect(picks.Single() is { Node: "Plan", State: "Lick" } && picks[0].Toward.Host as Mind == ann);
            Expect(ann.GetFeeling("Liking", rex) == 0.125f);
        }

        public static void AListenerMayThrowOrDestroy()
        {
            using var scene = new Scene();
            var (minds, heard) = (new[] { new Mind(), new Mind(), new Mind() }, new List<Mind>());
            scene.Add(World(scene, "guard.ron"), minds[0], minds[1], minds[2]);
            Array.ForEach(minds, mind => mind.labelChanged.AddListener(_ => heard.Add(mind)));
            minds[0].labelChanged.AddListener(notice =>
            {
                scene.Destroy(minds[1]);
                throw new TimeoutException($"{notice.PreviousState} to {notice.State}");
            });
            Array.ForEach(minds, mind => mind.Set("Fear", 1));
            scene.Play(1);
            Expect(heard.SequenceEqual(new[] { minds[0], minds[2] }) && Scene.Console() == "error: Easy to Ängstlich");
        }

        public static void ATriggerNamesItsSubject()
        {
            using var scene = new Scene();
            var (mind, player, snaps) = (new Mind(), new Thing { boundAs = "player" }, new List<MindNotice>());
            scene.Add(World(scene, "court.ron"), mind, player, new Thing { boundAs = "king" });
            mind.triggered.AddListener(snaps.Add);
            mind.Feel("Insult", player, 2);
            scene.Play(1);
            Expect(snaps.Single() is { Node: "Snap", State: null } && snaps[0].Toward == player.Member);
        }

        public static void ASaveFindsItsCharactersInAnotherRun()
        {
            byte[] save;
            using (var scene = new Scene())
            {
                var minds = new[] { new Mind { subjectName = "Ann" }, new Mind { subjectName = "Bo" }, new Mind() };
                scene.Add(World(scene, "guard.ron"), minds[0], minds[1], minds[2], new Thing { subjectName = "Di" });
                Array.ForEach(minds, mind => mind.Set("Fear", 0.25f));
                save = minds[0].world.Simulation.Save();
            }
            using (var scene = new Scene())
            {
                var (ann, di, extra) = (new Mind { subjectName = "Ann" }, new Mind { subjectName = "Di" }, new Mind());
                scene.Add(World(scene, "guard.ron"), ann, di, extra);
                extra.Set("Fear", 1);
                Expect(ann.world.Simulation.Load(save).Values.Single().IsEmpty);
                Expect(ann.Get("Fear") == 0.25f && extra.Get("Fear") == 0 && di.Get("Fear") == 0);
                Expect(ann.Member.World.GetName(ann.Member.Subject) == "Ann" && ann.Member.World.CharacterCount == 4);
                var bo = new Mind { subjectName = "Bo" };
                scene.Add(bo);
                Expect(bo.Get("Fear") == 0.25f && ann.Member.World.CharacterCount == 4);
            }
        }

        public static void AQuietFrameMakesNoGarbage()
        {
            using var scene = new Scene();
            var (world, mind) = (World(scene, "guard.ron"), new Mind());
            scene.Add(world, mind, new Mind(), new Thing());
            void Frame()
            {
                world.Simulation.Advance(0.25);
                mind.Set("Fear", mind.Get("Fear"));
                Expect(mind.GetState("Pose") == "Easy");
            }
            Frame();
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = 0; frame < 1000; frame++)
            {
                Frame();
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        }
    }
}
