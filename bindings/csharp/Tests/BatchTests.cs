using System;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class BatchTests
    {
        public static void ABatchOfEventsIsItsSingleCalls()
        {
            using Camp camp = new(), single = new();
            var (batch, force, with) = (new EventBatch(), camp.Program.Detail("force"), camp.Program.Detail("with"));
            Expect(camp.World.SendBatch(batch).IsEmpty);
            batch.Add(camp.Boast, camp.Ann);
            batch.Add(camp.Bite, camp.Wolf, camp.Bo, details: new DetailValue[] { new(force, 1), new(with, camp.Wolf) });
            batch.Add(
                camp.Bite, camp.Wolf, camp.Ann, 1, new[] { camp.Bo },
                new DetailValue[] { new(force, 2), new(with, camp.Wolf) });
            batch.Add(camp.Boast, camp.Ann);
            var outcomes = camp.World.SendBatch(batch);
            Expect(batch.Count == 4 && outcomes.Length == 4 && outcomes[0].IsAllowed && outcomes[3].Reason == "too scared");
            Expect(camp.World.Get(camp.Ann, camp.Fear) == 0.5f && camp.World.Get(camp.Bo, camp.Fear) == 0.25f + 0.125f);

            DetailValue[] nip = { new(single.Program.Detail("force"), 1), new(single.Program.Detail("with"), single.Wolf) };
            single.World.Send(single.Boast, single.Ann);
            single.World.Send(single.Bite, single.Wolf, single.Bo, details: nip);
            single.Attack();
            Expect(single.World.Digest() == camp.World.Digest());

            batch.Clear();
            batch.Add(camp.Boast, camp.Ann);
            batch.Add(camp.Bite, camp.Wolf, camp.Ann);
            Fails(Status.Argument, "entry 1", () => camp.World.SendBatch(batch));
        }

        public static void ABatchOfNeighborsSetsEachList()
        {
            using var camp = new Camp();
            var batch = new NeighborBatch();
            camp.Attack();
            batch.Add(camp.Bo, new Neighbor[] { new(camp.Ann, 1), new(camp.Wolf, 1) });
            batch.Add(camp.Ann, new Neighbor[] { new(camp.Wolf, 0.5f) });
            camp.World.SetNeighborsBatch(batch);
            Expect(batch.Count == 2 && camp.World.Get(camp.Ann, camp.Dread) == 0.5f * 0.5f);
            batch.Clear();
            batch.Add(camp.Ann, default);
            batch.Add(camp.Wolf, default);
            Fails(Status.WrongKind, "entry 1", () => camp.World.SetNeighborsBatch(batch));
            Expect(camp.World.Get(camp.Ann, camp.Dread) == 0.25f);
        }

        public static void AKeptBatchAllocatesNothing()
        {
            using var camp = new Camp();
            var (events, lists, allocated) = (new EventBatch(), new NeighborBatch(), 0L);
            for (var frame = 0; frame < 3; frame++)
            {
                var before = GC.GetAllocatedBytesForCurrentThread();
                events.Clear();
                lists.Clear();
                events.Add(camp.Boast, camp.Ann);
                lists.Add(camp.Ann, default);
                camp.World.SendBatch(events);
                camp.World.SetNeighborsBatch(lists);
                allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Expect(allocated == 0);
        }
    }
}
