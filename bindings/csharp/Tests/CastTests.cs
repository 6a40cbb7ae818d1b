using System.Linq;
using System.Text;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Tests
{
    internal static class CastTests
    {
        public static void MembersComeAsTheFileHasThem()
        {
            using var program = MindProgram.Load("pigs.ron");
            using var world = new MindWorld(program, 0.25);
            using var cast = Cast.Load("pigs.cast.ron", program);
            var (dread, things) = (program.Node("Dread"), new Subject[2]);
            Expect(string.Join(' ', cast.Characters) == "Ann Bö Cy" && cast.Things.Single() == "Apple");
            cast.SetId("Bö", 2);
            var (ann, bo) = (world.SpawnFrom(cast, "Ann"), world.SpawnFrom(cast, "Bö"));
            var apple = world.SpawnFrom(cast, "Apple");
            Expect(ann.Id == MindWorld.IdOfName("Ann") && ann.Id == cast.IdOf("Ann") && bo.Id == 2);
            Expect(world.GetFeeling(ann, dread, 2) == 0.5f && world.GetFeeling(ann, dread, apple.Id) == 0.125f);
            Expect(world.GetArchetype(ann) == program.Archetypes.Single() && world.GetName(bo) == "Bö");
            Expect(world.GetThings(things) == 1 && things[0] == apple);
            Fails(Status.NotFound, "\"Ann\"", () => world.SpawnFrom(cast, "Anne"));
            Fails(Status.Unavailable, "bind", () => world.SpawnFrom(cast, "Cy"));
        }

        public static void ACastsFaultHasItsLine()
        {
            using var program = MindProgram.Load("pigs.ron");
            var file = Encoding.UTF8.GetBytes("Cast(format: 1,\r\ncharacters: {\"Di\": (values: {\"Hungr\": 1})})");
            Fails(Status.Graph, "a.cast.ron:2", () => Cast.Read("a.cast.ron", file, program));
            Expect(MindProgram.KindOf("a.ron", file) == FileKind.Cast);
            Fails(Status.Graph, "a.ron", () => MindProgram.KindOf("a.ron", Encoding.UTF8.GetBytes("Recipe(eggs: 2)")));
            var cast = Cast.Read("a.cast.ron", file, null);
            Expect(cast.Characters.Single() == "Di");
            cast.Dispose();
            Throws<System.ObjectDisposedException>(() => cast.IdOf("Di"));
        }
    }
}
