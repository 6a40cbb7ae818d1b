using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Affectgraph.Tests
{
    /// <summary>Runs each public method of the test classes, in bindings/c/tests, whose graphs they share.</summary>
    internal static class Harness
    {
        public static void Expect(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"the expectation on line {line} does not hold");
            }
        }

        public static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                call();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"the call on line {line} did not throw");
        }

        public static void Fails(Status status, string words, Action call, [CallerLineNumber] int line = 0)
        {
            var exception = Throws<AffectgraphException>(call, line);
            Expect(exception.Status == status && exception.Message.Contains(words), line);
        }

        /// <summary>Given a program and its arguments, it runs that from memory instead.</summary>
        private static int Main(string[] arguments)
        {
#if NET
            if (arguments.Length > 0)
            {
                MemoryHost.Run(arguments[0], arguments[1..]);
                return 0;
            }
#endif
            var failures = 0;
            var types = Array.FindAll(
                typeof(Harness).Assembly.GetTypes(), type => type.Name.EndsWith("Tests", StringComparison.Ordinal));
            Expect(types.Length > 0);
            foreach (var type in types)
            {
                foreach (var test in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    try
                    {
                        test.Invoke(null, null);
                        Console.WriteLine($"ok      {test.Name}");
                    }
                    catch (TargetInvocationException failure)
                    {
                        Console.WriteLine($"FAILED  {test.Name}: {failure.InnerException}");
                        failures++;
                    }
                }
            }
            return failures;
        }
    }

    /// <summary>Two guards and a wolf.</summary>
    internal sealed class Camp : IDisposable
    {
        public readonly MindProgram Program = MindProgram.Load("guard.ron");
        public readonly MindWorld World;
        public readonly Subject Ann, Bo, Wolf;
        public readonly NodeId Fear, Dread, Pose, Plan, Scars, Boast, Bite;
        private readonly DetailId force, with;

        public Camp()
        {
            World = new MindWorld(Program, 0.25);
            (Ann, Bo, Wolf) = (World.Spawn(1), World.Spawn(2), World.SpawnThing(3, "wolf"));
            (Fear, Dread, Pose) = (Program.Node("Fear"), Program.Node("Dread"), Program.Node("Pose"));
            (Plan, Scars, Boast) = (Program.Node("Plan"), Program.Node("Scars"), Program.Node("Boast"));
            (Bite, force, with) = (Program.Node("Bite"), Program.Detail("force"), Program.Detail("with"));
        }

        /// <summary>It gives Ann a Fear of 2 × 0.25, and Bo, who sees it, 0.125.</summary>
        public Outcome Attack() => World.Send(
            Bite, Wolf, Ann, 1, stackalloc[] { Bo },
            stackalloc[] { new DetailValue(force, 2), new DetailValue(with, Wolf) });

        public void Dispose()
        {
            Program.Dispose();
            World.Dispose();
        }
    }
}
