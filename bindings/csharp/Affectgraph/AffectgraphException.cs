#nullable enable
using System;

namespace Affectgraph
{
    /// <summary>Why a call failed. Later versions may add reasons.</summary>
    public enum Status
    {
        /// <summary>The call succeeded.</summary>
        Ok = 0,
        /// <summary>A node, a detail or a subject is the default one, and the call needs a real one.</summary>
        Null = 1,
        /// <summary>A subject was despawned or is from another world, or the program lacks the node.</summary>
        Stale = 2,
        /// <summary>A number, an index, a length, a struct or a text is not usable.</summary>
        Argument = 3,
        /// <summary>Nothing has this name, key or id.</summary>
        NotFound = 4,
        /// <summary>
        /// The node is not of a kind that the call takes, or the subject is a thing and the call needs a character.
        /// </summary>
        WrongKind = 5,
        /// <summary>A character or a thing has this id already.</summary>
        IdTaken = 6,
        /// <summary>A graph or a cast cannot be read. The message lists every fault, with its line.</summary>
        Graph = 7,
        /// <summary>A snapshot is cut short, altered, or from a later version.</summary>
        Unreadable = 8,
        /// <summary>A file cannot be written.</summary>
        File = 9,
        /// <summary>There is no room for more.</summary>
        Full = 10,
        /// <summary>This machine, this version or this world cannot do that.</summary>
        Unavailable = 11,
        /// <summary>The library has a bug. If the call was changing a world, that world is now poisoned.</summary>
        Panic = 12,
        /// <summary>An earlier call panicked while changing this world. It can only be disposed.</summary>
        Poisoned = 13,
    }

    /// <summary>
    /// A call that was refused. Unless its status is <see cref="Status.Panic"/>, the world is as it was.
    /// </summary>
    public sealed class AffectgraphException : Exception
    {
        internal AffectgraphException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of fault. The message has its cause and remedy.</summary>
        public Status Status { get; }
    }
}
