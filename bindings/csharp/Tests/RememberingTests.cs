using System;
using System.Linq;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    /// <summary>Ann has just seen a theft of intensity 2, which gives her a record of 2 and an Alarm of 0.5.</summary>
    internal static class RememberingTests
    {
        private static readonly MindProgram Village = MindProgram.Load("village.ron");
        private static readonly NodeId Theft = Village.Node("Theft"), Crimes = Village.Node("Crimes");
        private static readonly NodeId Opinion = Village.Node("Opinion"), Alarm = Village.Node("Alarm");
        private static readonly NodeId Talk = Village.Node("Talk");
        private static readonly DetailId Worth = Village.Detail("worth"), Fence = Village.Detail("fence");
        private static readonly Subject Rogue = Subject.ById(9), Stall = Subject.ById(3), Dealer = Subject.ById(8);

        public static void ALabelSaysWhatTippedIt()
        {
            using var world = Begin(out _, out _);
            var notice = world.DrainOutbox().ToArray().Single();
            var details = new DetailValue[2];
            IsTheTheft(world.GetEvent(notice), default, world.GetDetails(notice, details), details);
            Expect(notice.HasLine && world.GetPickRecord(notice) == null);
            world.SetName(Rogue, "Zoë");
            var line = world.GetLine(notice)!;
            Expect(line is { Key: "Face/Shocked/2", Text: "Zoë took 30 coins!", Values: { Count: 2 } });
            Expect(line.Values[0] is { Placeholder: "record.actor", Subject: { Id: 9 }, Number: null, Stimulus: null });
            Expect(line.Values[1] is { Placeholder: "record.worth", Subject: { IsNobody: true }, Number: 30 });
            world.Step();
            Fails(Status.Stale, "out of date", () => world.GetLine(notice));
        }

        public static void GossipNamesItsTeller()
        {
            using var world = Begin(out var ann, out var bo);
            world.DrainOutbox();
            Expect(world.GetPickRecord(ann, Talk) == null);
            world.SetName(bo, "Bo");
            world.SetNearness(ann, bo, 1);
            world.Step();
            var notice = world.DrainOutbox().ToArray().Single();
            var line = world.GetLine(notice)!;
            Expect(line.Text == "Bo, a Theft by #9." && line.Values[0].Subject == bo);
            Expect(line.Values[1].Stimulus == Theft && line.Values[1].Number == null);
            Expect(world.GetPickRecord(notice) is { Amount: 2, SubjectId: 9 });
            Expect(world.GetPickRecord(ann, Talk) is { SecondsLeft: 599 });
            Expect(world.GetLine(world.GetPick(ann, Talk)) == null);

            var (heard, details) = (OnlyRecord(world, bo), new DetailValue[2]);
            Expect(heard.Amount == 2 * 0.5f && world.GetEvent(bo, heard)?.Id == world.GetEvent(notice)?.Id);
            IsTheTheft(world.GetEvent(bo, heard), ann, world.GetDetails(bo, heard, details), details);
        }

        public static void ReasonsAddUp()
        {
            using var world = Begin(out var ann, out _);
            var outlaw = world.SpawnThing(9, "outlaw");
            world.SetStanding(ann, Opinion, "outlaw", -30);
            var parts = new Reason[4];
            Expect(world.GetReasons(ann, Opinion, Rogue, parts) == 3 && world.GetFeeling(ann, Opinion, 9) == -100);
            Expect(parts[0] is { Kind: ReasonKind.Record, Amount: 2 * -40, Record: { SecondsLeft: 600 } });
            Expect(parts[0].Node == Crimes && parts[0].Toward == outlaw && world.GetTag(parts[0]) == null);
            Expect(world.GetEvent(ann, parts[0].Record!.Value)?.Note == 77);
            Expect(parts[1] is { Kind: ReasonKind.Standing, Amount: -30, Record: null });
            Expect(world.GetTag(parts[1]) == "outlaw" && parts[2] is { Kind: ReasonKind.Limit, Amount: 10 });
            Expect(world.GetReasons(ann, Alarm, parts) == 1 && parts[0] is { Kind: ReasonKind.Node, Amount: 0.5 });
        }

        public static void ASkipMovesTheClock()
        {
            using var world = Begin(out var ann, out _);
            world.DrainOutbox();
            world.Skip(TimeSpan.FromSeconds(200));
            // That is two half-lives.
            Expect(world.Ticks == 200 && Math.Abs(world.Get(ann, Alarm) - 0.125) < 1e-4);
            Expect(OnlyRecord(world, ann).SecondsLeft == 400);
            var notice = world.DrainOutbox().ToArray().Single();
            Expect(world.GetLine(notice)!.Text == "#1 breathes out." && world.GetEvent(notice) == null);
            Fails(Status.Argument, "0 or more", () => world.Skip(TimeSpan.FromHours(-1)));
        }

        private static void IsTheTheft(PastEvent? found, Subject teller, int count, DetailValue[] details)
        {
            Expect(found is { Intensity: 2, Note: 77 } past && past.Stimulus == Theft
                && (past.Actor, past.Target, past.Teller) == (Rogue, Stall, teller));
            Expect(count == 2 && details[0].Detail == Worth);
            Expect(details[0] is { Number: 30, Subject: { IsNobody: true } });
            Expect(details[1].Detail == Fence && details[1].Subject == Dealer);
        }

        private static MemoryRecord OnlyRecord(MindWorld world, Subject who)
        {
            var records = new MemoryRecord[1];
            Expect(world.GetMemories(who, Crimes, records) == 1);
            return records[0];
        }

        private static MindWorld Begin(out Subject ann, out Subject bo)
        {
            var world = new MindWorld(Village, 1);
            (ann, bo) = (world.Spawn(1), world.Spawn(2));
            DetailValue[] details = { new(Worth, 30), new(Fence, Dealer) };
            world.SendWithNote(77, Theft, Rogue, Stall, 2, stackalloc[] { ann }, details);
            return world;
        }
    }
}
