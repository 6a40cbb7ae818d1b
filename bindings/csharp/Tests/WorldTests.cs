using System;
using System.IO;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class WorldTests
    {
        public static void NodesAreDescribed()
        {
            using var camp = new Camp();
            var program = camp.Program;
            Expect(program.Nodes.Count == 9 && program.Nodes[1].Id == camp.Bite && program.Warnings.Length == 0);
            Expect(program[camp.Scars] is { Name: "Scars", Kind: NodeKind.Memory, Low: 0, High: 10 });
            Expect(program[camp.Plan].Kind == NodeKind.Choice && program[camp.Pose].States[1] == "Ängstlich");
            Expect(program.Meta(camp.Fear, "icon") == "fear.png" && program.Meta(camp.Fear, "sound") == null);
            Expect(program.Meta(camp.Pose, 1, "clip") == "cower");
            Expect(program.Color(camp.Pose, 1) == (0x10, 0x20, 0x30) && program.Color(camp.Pose, 0) == null);
        }

        public static void AnEventIsFeltNoticedAndRemembered()
        {
            using var camp = new Camp();
            var (world, fears, scars, feelings) = (camp.World, new float[2], new MemoryRecord[4], new Feeling[4]);
            camp.Program.Dispose();
            Expect(world.Allows(camp.Boast, camp.Ann).IsAllowed && camp.Attack().IsAllowed);
            world.GetAll(camp.Fear, fears);
            Expect(fears[0] == 0.5f && fears[1] == 0.125f && world.GetState(camp.Ann, camp.Pose) == "Ängstlich");
            Expect(world.Send(camp.Boast, camp.Ann) is { IsAllowed: false, Reason: "too scared" });

            world.SetNearness(camp.Ann, camp.Wolf, 1);
            Expect(world.Advance(0.3) == 1 && world.Ticks == 1 && world.TickSeconds == 0.25);
            var notices = world.DrainOutbox();
            Expect(notices.Length == 2 && notices[0].Who == camp.Ann && notices[0].Node == camp.Pose);
            Expect(notices[0] is { Kind: NoticeKind.Label, PreviousState: 0, State: 1, SubjectId: null });
            Expect(notices[1] is { Kind: NoticeKind.Pick, SubjectId: 3, Tick: 1 });
            Expect(world.GetPick(camp.Ann, camp.Plan).SubjectId == 3 && world.DrainOutbox().IsEmpty);

            Expect(world.GetMemories(camp.Ann, camp.Scars, scars) == 1 && scars[0].Stimulus == camp.Bite);
            Expect(scars[0] is { SubjectId: 3, AgeSeconds: 0.25, SecondsLeft: 29.75 });
            world.Despawn(camp.Wolf);
            Expect(world.GetFeelings(camp.Ann, camp.Dread, feelings) == 1);
            Expect(feelings[0] is { SubjectId: 3, Value: 0.5f });
            Expect(MindWorld.IdOfTags("a", "b") == MindWorld.IdOfTags("b", "a"));
            Expect(MindWorld.IdOfTags("a", "b") != MindWorld.IdOfTags("a"));
            world.Forget(new[] { camp.Wolf.Id });
            Expect(world.GetFeelings(camp.Ann, camp.Dread, feelings) == 0);
        }

        public static void ASpawnTakesValuesTagsAndStandings()
        {
            using var camp = new Camp();
            var (world, around, name) = (camp.World, new Neighbor[1], new string('é', 200));
            var cy = world.Spawn(4, new SpawnOptions
            {
                Values = { [camp.Fear] = 0.75f },
                Tags = { "captain" },
                Standings = { [(camp.Dread, "wolf")] = 0.25f, [(camp.Dread, camp.Bo.Id)] = 0.125f },
            });
            world.SetNeighbors(cy, new Neighbor[] { new(camp.Wolf, 1), new(camp.Bo, 0.5f) });
            Expect(world.Get(cy, camp.Fear) == 0.75f && world.Get(cy, camp.Dread) == 0.25f + 0.125f / 2);
            Expect(world.GetNeighbors(cy, around) == 2 && around[0].Subject == camp.Bo && around[0].Nearness == 0.5f);
            world.SetStanding(camp.Ann, camp.Dread, "captain", 0.5f);
            Expect(world.GetFeeling(camp.Ann, camp.Dread, cy.Id) == 0.5f);
            world.SetStanding(camp.Ann, camp.Dread, "captain", null);
            Expect(world.GetFeeling(camp.Ann, camp.Dread, cy.Id) == 0);
            world.SetName(cy, name);
            Expect(world.GetName(cy) == name && world.IndexOf(cy) == 2 && world.CharacterCount == 3);
        }

        public static void ALargeOutboxComesWhole()
        {
            using var camp = new Camp();
            var (world, all, fears) = (camp.World, new Subject[500], new float[500]);
            world.Reserve(498);
            world.SetThreads(2);
            for (ulong id = 10; world.CharacterCount < 500; id++)
            {
                world.Spawn(id);
            }
            Array.Fill(fears, 1);
            world.SetAll(camp.Fear, fears);
            world.Step();
            var notices = world.DrainOutbox();
            Expect(world.GetCharacters(all) == 500 && notices.Length == 500 && notices[499].Who == all[499]);
        }

        public static void StateSurvivesSavingTravelAndAReload()
        {
            using var camp = new Camp();
            var (world, path) = (camp.World, Path.GetTempFileName());
            world.Set(camp.Ann, camp.Fear, 1);
            using var copy = world.Clone();
            world.SaveSnapshot(path);
            var saved = File.ReadAllBytes(path);
            File.Delete(path);
            Expect(saved.AsSpan().SequenceEqual(world.Snapshot()));
            world.Step(5);
            Expect(world.Digest() != copy.Digest() && world.Restore(saved).IsEmpty && world.Digest() == copy.Digest());

            var traveller = world.Export(new[] { camp.Ann });
            world.Despawn(camp.Ann);
            world.Import(traveller);
            Expect(world.TryFind(1, out var ann) && world.Contains(ann) && !world.Contains(camp.Ann));
            world.CatchUp(new[] { ann }, TimeSpan.FromSeconds(1));
            Expect(Math.Abs(world.Get(ann, camp.Fear) - 0.5) < 1e-3);

            using var patched = MindProgram.Load("patched.ron");
            var migration = world.Reload(patched);
            Expect(migration is { Renamed: 1, Defaulted: 1, Clamped: 1 } && migration.ToString().Contains("Terror"));
            Expect(world.Get(ann, world.Program.Node("Terror")) == 0.25f);
            Fails(Status.Stale, "reload", () => world.Get(ann, camp.Fear));
        }

        public static void RecordingsAreHandedOver()
        {
            using var camp = new Camp();
            camp.World.Record();
            camp.World.RecordRecent(TimeSpan.FromMinutes(1));
            camp.Attack();
            Expect(camp.World.DrainRecording().AsSpan().IndexOf(new[] { (byte)'A', (byte)'G' }) == 1);
            Expect(camp.World.RecentRecording().AsSpan().IndexOf(new[] { (byte)'A', (byte)'G' }) == 1);
            camp.World.StopRecording();
            Fails(Status.Unavailable, "recording", () => camp.World.RecentRecording());
        }

        public static void MisuseThrows()
        {
            using var camp = new Camp();
            var world = camp.World;
            Fails(Status.Graph, "absent.ron", () => MindProgram.Load("absent.ron"));
            Fails(Status.NotFound, "Fear", () => camp.Program.Node("Feer"));
            Fails(Status.Null, "nobody", () => world.Get(default, camp.Fear));
            Fails(Status.WrongKind, "Label", () => world.GetState(camp.Ann, camp.Fear));
            Fails(Status.IdTaken, "in use", () => world.Spawn(1));
            Fails(Status.Argument, "2 characters", () => world.GetAll(camp.Fear, new float[3]));
            Fails(Status.Unreadable, "snapshot", () => world.Restore(world.Snapshot().AsSpan(0, 20)));
            Fails(Status.File, "guard.ron/save", () => world.SaveSnapshot("guard.ron/save"));
            Throws<ArgumentException>(() => camp.Program.Node("Fear\0less"));
            Throws<OverflowException>(() => world.Step(-1));
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Step());
        }

        public static void AFrameMakesNoGarbage()
        {
            using var camp = new Camp();
            var (world, fears, scars, feelings) = (camp.World, new float[2], new MemoryRecord[4], new Feeling[4]);
            var heard = 0;
            void Frame()
            {
                world.SetNeighbors(camp.Ann, stackalloc[] { new Neighbor(camp.Wolf, 1) });
                camp.Attack();
                Expect(!world.Allows(camp.Boast, camp.Ann).IsAllowed && !world.Send(camp.Boast, camp.Ann).IsAllowed);
                world.Step(20);
                world.Advance(0.3);
                world.GetAll(camp.Fear, fears);
                world.SetAll(camp.Fear, fears);
                world.Set(camp.Bo, camp.Fear, world.Get(camp.Ann, camp.Fear));
                Expect(world.GetState(camp.Ann, camp.Pose) == "Easy" && world.Contains(camp.Bo));
                Expect(world.GetPick(camp.Ann, camp.Plan).SubjectId == 3);
                Expect(world.GetMemories(camp.Ann, camp.Scars, scars) > 0);
                Expect(world.GetFeelings(camp.Ann, camp.Dread, feelings) == 1);
                foreach (var notice in world.DrainOutbox())
                {
                    heard += world.Program[notice.Node].States[notice.State] == "Easy" ? 1 : 0;
                }
            }
            Frame();
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = 1; frame < 1000; frame++)
            {
                Frame();
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before && heard == 1000);
        }
    }
}
