#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    // The structs of affectgraph.h that users do not see.

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgNodeInfo
    {
        public NodeKind Kind;
        public uint StateCount;
        public float Low, High;
        public fixed ulong Reserved[4];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgWorldInfo
    {
        public ulong Ticks;
        public double TickSeconds;
        public ulong CharacterCount, DroppedNotices;
        public fixed ulong Reserved[4];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct AgValue
    {
        public ulong Node;
        public float Value;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct AgStanding
    {
        public ulong Sentiment, SubjectId;
        public float Value;
        public uint Reserved;
        public IntPtr Tag;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgSpawn
    {
        public uint Size, Reserved;
        public IntPtr Archetype;
        public AgValue* Values;
        public nuint ValueCount;
        public IntPtr* Tags;
        public nuint TagCount;
        public AgStanding* Standings;
        public nuint StandingCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgEvent
    {
        public uint Size;
        public float Intensity;
        public ulong Stimulus;
        public Subject Actor, Target;
        public Subject* Witnesses;
        public nuint WitnessCount;
        public DetailValue* Details;
        public nuint DetailCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgNeighborList
    {
        public Subject Who;
        public Neighbor* Neighbors;
        public nuint NeighborCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct AgLineValue
    {
        public Subject Subject;
        public NodeId Stimulus;
        public float Number;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct AgMigrationEntry
    {
        public MigrationKind Kind;
        public uint Reserved;
        public ulong Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgCandidate
    {
        public Verdict Verdict;
        public uint State;
        public Subject Subject;
        public float Score, Commitment, Luck;
        public uint TermCount;
        public MemoryRecord Record;
        public uint HasRecord, Outcome;
        public NodeId Node;
        public double SecondsLeft;
        public Subject TakenBy;
        public fixed ulong Reserved[2];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct AgRefusal
    {
        public ulong World;
        public NodeId Stimulus;
        public Subject Actor, Target;
        public uint IsFault;
        public fixed uint Reserved[3];
    }
}
