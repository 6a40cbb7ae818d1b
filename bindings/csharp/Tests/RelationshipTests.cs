using System;
using System.Linq;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    /// <summary>Nothing in court.ron decays.</summary>
    internal static class RelationshipTests
    {
        private static readonly MindProgram Court = MindProgram.Load("court.ron");
        private static readonly NodeId Liking = Court.Node("Liking"), Opinion = Court.Node("Opinion");
        private static readonly NodeId Approval = Court.Node("Approval"), Stance = Court.Node("Stance");
        private static readonly NodeId Anger = Court.Node("Anger"), Insult = Court.Node("Insult");
        private static readonly NodeId Bribe = Court.Node("Bribe"), Snap = Court.Node("Snap");
        private static readonly DetailId Gold = Court.Detail("gold");
        private static readonly Subject Ghost = Subject.ById(9);

        public static void NodesSayWhatTheyAreFor()
        {
            Expect(Court[Liking] is { Description: "What one thinks of another.", HasToward: true });
            Expect(Court[Anger] is { Description: "", HasToward: false } && !Court[Snap].HasToward);
        }

        public static void ANameIsBoundOrReportedOnce()
        {
            using var world = Begin(out var ann, out var bo);
            Expect(string.Join(" ", Court.Named) == "player king" && world.GetBound("player").IsNobody);
            Fails(Status.NotFound, "player", () => world.Bind("playr", bo));
            world.SetFeeling(ann, Liking, bo.Id, 0.5f);
            world.Bind("player", bo);
            world.Step(3);
            Expect(world.GetBound("player") == bo && world.Get(ann, Approval) == 0.5f);
            var notice = world.DrainOutbox().ToArray().Single();
            Expect(notice.Kind == NoticeKind.Unbound && Court.Named[notice.NamedIndex] == "king");
            world.Despawn(bo);
            Expect(world.GetBound("player") == Subject.ById(2) && world.Get(ann, Approval) == 0.5f);
            world.Bind("player", default);
            Expect(world.Get(ann, Approval) == 0);
        }

        public static void TagsAndArchetypesChangeAndTheMindStays()
        {
            using var world = Begin(out var ann, out var bo);
            world.SetFeeling(ann, Liking, bo.Id, -0.25f);
            world.SetTag(ann, "noble", true);
            world.Set(bo, Anger, 0.25f);
            world.SetArchetype(bo, "Raider");
            Expect(world.GetArchetype(bo) == "Raider" && world.HasTag(bo, "orc") && world.Get(bo, Anger) == 0.25f);
            Expect(world.GetFeeling(bo, Liking, ann.Id) == -0.5f && world.GetFeeling(ann, Opinion, bo.Id) == -0.5f);
            Expect(world.GetStateToward(ann, Stance, bo.Id) == "Foe");
            world.SetTag(bo, "orc", false);
            Expect(!world.HasTag(bo, "orc") && world.GetStateToward(ann, Stance, bo.Id) == "Civil");
            world.SetArchetype(bo, null);
            Expect(world.GetArchetype(bo) == null && world.GetFeeling(bo, Liking, ann.Id) == 0);
            Fails(Status.WrongKind, "Label", () => world.GetStateToward(ann, Liking, bo.Id));
        }

        public static void AnEventNamesTheAbsent()
        {
            using var world = Begin(out var ann, out var bo);
            world.Send(Insult, actor: Ghost, target: ann);
            world.Send(Insult, actor: bo, target: Ghost);
            DetailValue[] about = { new(Court.Detail("about"), Ghost) };
            world.Send(Court.Node("Slander"), bo, ann, details: about);
            Expect(world.GetFeeling(ann, Liking, 9) == -0.5f - 0.125f && world.GetFeeling(bo, Liking, 9) == -0.25f);
            Expect(world.Contains(Subject.ById(1)) && !world.Contains(Ghost));
            Fails(Status.NotFound, "id 9", () => world.Get(Ghost, Anger));
        }

        public static void ATriggerIsFeltAndNoticedOnce()
        {
            using var world = Begin(out var ann, out var bo);
            world.SetNearness(ann, bo, 1);
            world.SetFeeling(ann, Liking, bo.Id, -0.75f);
            world.Step(3);
            var notice = world.DrainOutbox().ToArray().Single(each => each.Kind == NoticeKind.Trigger);
            Expect(notice is { Tick: 1, SubjectId: 2 } && notice.Who == ann && notice.Node == Snap);
            Expect(world.Get(ann, Anger) == 0.5f);
        }

        public static void AnImportTakesTheStandInsPlace()
        {
            using var world = Begin(out _, out var bo);
            world.Set(bo, Anger, 0.75f);
            var traveller = world.Export(new[] { bo });
            world.Despawn(bo);
            var standIn = world.SpawnThing(bo.Id);
            world.Import(traveller);
            Expect(world.Get(standIn, Anger) == 0.75f);
        }

        public static void AskingAboutSomeoneMakesNoGarbage()
        {
            using var world = Begin(out var ann, out var bo);
            void Frame()
            {
                Expect(world.Allows(Bribe, bo, ann, stackalloc[] { new DetailValue(Gold, 10) }).IsAllowed);
                Expect(world.Allows(Bribe, bo, ann, stackalloc[] { new DetailValue(Gold, 9) }).Reason == "too little");
                world.SetFeeling(ann, Liking, Ghost.Id, 0);
                world.Send(Insult, Ghost, ann);
                Expect(world.GetStateToward(ann, Stance, Ghost.Id) == "Foe");
            }
            // The second frame is the first to find a reason in the cache, for which Mono allocates once.
            Frame();
            Frame();
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = 1; frame < 1000; frame++)
            {
                Frame();
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        }

        private static MindWorld Begin(out Subject ann, out Subject bo)
        {
            var world = new MindWorld(Court, 0.25);
            (ann, bo) = (world.Spawn(1), world.Spawn(2));
            return world;
        }
    }
}
