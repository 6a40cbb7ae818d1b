using System;
using System.IO;
using System.Linq;
using System.Threading;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class DebuggingTests
    {
        public static void AWatchedPigSaysWhy()
        {
            using var program = MindProgram.Load("pigs.ron");
            using var world = new MindWorld(program, 0.25);
            var (ann, bo, apple, farmer) = (world.Spawn(1), world.Spawn(2), world.SpawnThing(3), world.SpawnThing(4));
            var (kick, plan, unease) = (program.Node("Kick"), program.Node("Plan"), program.Node("Unease"));
            Fails(Status.Unavailable, "not watched", () => world.Explain(bo, unease));
            world.Watch(bo);
            Expect(world.GetDeliberation(bo, plan) == null);
            world.SendWithNote(77, kick, farmer, bo);
            world.SetNearness(ann, apple, 1);
            world.SetNearness(bo, apple, 0.5f);
            world.Step();

            var decision = world.GetDeliberation(bo, plan)!;
            var all = decision.Candidates;
            Expect(decision.Tick == 1 && all.Count == 4 && all[0] is { Verdict: Verdict.Won, State: 2, Total: 0.125f });
            Expect(all[1] is { Verdict: Verdict.Taken, Score: 0.375f, Record: null, Refusal: null, OverruledBy: null });
            Expect(all[1].TakenBy == ann && all[1].Subject == apple && all[1].Terms[0] == ("Hunger", 0.75f));
            Expect(all[2] is { Verdict: Verdict.Refused, Refusal: "too scared" });

            world.Set(bo, program.Node("Dark"), 1);
            var why = world.Explain(bo, unease);
            Expect(why is { Value: 0.8125f, Remainder: 0.0625, Causes: { Count: 2 } });
            Expect(why.Causes[0] is { Origin: Origin.Signal, Amount: 0.5 } && why.Causes[1].Node == kick);
            Expect(why.Causes[1] is { Origin: Origin.Event, Amount: 0.25, Note: 77, Choice: null, IsTriggered: false });
            Expect(why.Causes[1].Actor == farmer && why.Causes[1].Target == bo && why.Causes[1].Teller.IsNobody);
            Expect(world.Explain(bo, program.Node("Dread"), farmer).Causes.Single().Amount == 0.125);
            world.Unwatch(bo);
            Fails(Status.Unavailable, "not watched", () => world.GetDeliberation(bo, plan));
        }

        public static void NodesOutlastAHotReload()
        {
            var path = Path.GetTempFileName();
            File.Copy("guard.ron", path, true);
            using var reloader = Reloader.Load(path, out var program);
            using var world = new MindWorld(program, 0.25);
            var (ann, fear, bite) = (world.Spawn(1), program.Node("Fear"), program.Node("Bite"));
            Expect(reloader.Poll() == null && program.Details["force"] == program.Detail("force"));
            program.Dispose();
            world.Set(ann, fear, 0.125f);

            Save(path, "Graph(format: 1,\nnodes: {\"Fear\": Emoton()})");
            Fails(Status.Graph, "Emoton", () => WaitForChange(reloader));
            Save(path, File.ReadAllText("patched.ron"));
            using var patched = WaitForChange(reloader);
            File.Delete(path);
            var entries = world.Reload(patched).Entries;
            world.Send(bite, target: ann);
            Expect(world.Get(ann, patched.Node("Terror")) == 0.25f && world.Program[bite].Name == "Bite");
            Expect(entries[0] is { Kind: MigrationKind.Renamed, Name: "Fear", SecondName: "Terror" });
            Expect(entries.Any(it => it is { Kind: MigrationKind.DroppedNode, Name: "Dread", SecondName: null }));
            Expect(entries[^1] is { Kind: MigrationKind.Defaulted, Name: "Pride", Count: 0 });
        }

        // In one step, since the reloader would report the faults of a file that is half written.
        private static void Save(string path, string graph)
        {
            File.WriteAllText($"{path}.new", graph);
            File.Replace($"{path}.new", path, null);
        }

        private static MindProgram WaitForChange(Reloader reloader)
        {
            MindProgram? changed = null;
            Expect(SpinWait.SpinUntil(() => (changed = reloader.Poll()) != null, TimeSpan.FromMinutes(2)));
            return changed!;
        }
    }
}
