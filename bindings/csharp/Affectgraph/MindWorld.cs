#nullable enable
using System;

namespace Affectgraph
{
    /// <summary>
    /// A crowd of characters who run one program, and the things that they have feelings about. Any thread may call it;
    /// leave <see cref="DrainOutbox"/> and <see cref="Reload"/> to one.
    /// </summary>
    public sealed unsafe partial class MindWorld : IDisposable
    {
        private readonly NativeHandle handle;

        /// <summary>An empty world at tick 0. For 30 ticks a second, pass <c>1.0 / 30</c>.</summary>
        public MindWorld(MindProgram program, double tickSeconds)
        {
            Interop.Check(Native.ag_world_new(program.Bits, tickSeconds, out var world));
            (handle, Program) = (new NativeHandle(world, nameof(MindWorld), Native.ag_world_free), program);
        }

        private MindWorld(ulong world, MindProgram program) =>
            (handle, Program) = (new NativeHandle(world, nameof(MindWorld), Native.ag_world_free), program);

        /// <summary>The program that it was made or last reloaded with. Disposing that is left to the game.</summary>
        public MindProgram Program { get; private set; }

        /// <summary>How many ticks have run.</summary>
        public ulong Ticks => Info.Ticks;

        /// <summary>The length of one.</summary>
        public double TickSeconds => Info.TickSeconds;

        /// <summary>How many characters there are. Things do not count.</summary>
        public int CharacterCount => (int)Info.CharacterCount;

        /// <summary>How many notices were dropped, oldest first, because the outbox was not drained.</summary>
        public ulong DroppedNotices => Info.DroppedNotices;

        /// <summary>What <see cref="SetSeed"/> was given, or a restored snapshot had.</summary>
        public ulong Seed => Check(Native.ag_get_seed(Bits, out var seed), seed);

        internal ulong Bits => handle.Bits;

        private AgWorldInfo Info => Check(Native.ag_world_info(Bits, out var info), info);

        /// <summary>
        /// Seeds the randomness of Choices, and the spread of archetypes for those spawned from now on.
        /// </summary>
        public void SetSeed(ulong seed) => Check(Native.ag_set_seed(Bits, seed));

        /// <summary>Spreads each tick of a large crowd over 1 to 256 threads, the caller's among them.</summary>
        public void SetThreads(int threads) => Check(Native.ag_set_threads(Bits, checked((uint)threads)));

        /// <summary>
        /// Sets the most ticks that one <see cref="Advance"/> runs. A new world allows a second's worth, and at least
        /// 8.
        /// </summary>
        public void SetLongestAdvance(int ticks) => Check(Native.ag_set_longest_advance(Bits, checked((uint)ticks)));

        /// <summary>Makes room for this many more characters.</summary>
        public void Reserve(int characters) => Check(Native.ag_reserve(Bits, checked((uint)characters)));

        /// <summary>Runs exactly this many ticks.</summary>
        public void Step(int ticks = 1) => Check(Native.ag_step(Bits, checked((uint)ticks)));

        /// <summary>
        /// Runs the whole ticks that fit in a frame's time, keeps the remainder, and returns how many ran.
        /// </summary>
        public int Advance(double seconds) => (int)Check(Native.ag_advance(Bits, seconds, out var ticks), ticks);

        /// <summary>
        /// Moves the clock on by the nearest whole number of ticks and catches everyone up, for a night's sleep or a
        /// journey. Nobody picks anything new meanwhile.
        /// </summary>
        public void Skip(TimeSpan time) => Check(Native.ag_skip(Bits, time.TotalSeconds));

        /// <summary>A hash of everything that decides what the world does next, for finding a desync.</summary>
        public ulong Digest() => Check(Native.ag_digest(Bits, out var digest), digest);

        /// <summary>A checkpoint to roll back to. Subjects and nodes work in it too, and it records nothing.</summary>
        public MindWorld Clone() => new MindWorld(Check(Native.ag_world_clone(Bits, out var copy), copy), Program);

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        // Every call ends here, so that the finalizer cannot run during it.
        private void Check(Status status)
        {
            GC.KeepAlive(this);
            Interop.Check(status);
        }

        private T Check<T>(Status status, T result)
        {
            Check(status);
            return result;
        }
    }
}
