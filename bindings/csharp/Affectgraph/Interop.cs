#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Affectgraph
{
    /// <summary>
    /// Owns a native handle. That has 64 bits even where a pointer has 32, so it has a field of its own.
    /// </summary>
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly ulong bits;
        private readonly string owner;
        private readonly Func<ulong, Status> free;

        public NativeHandle(ulong bits, string owner, Func<ulong, Status> free) : base(IntPtr.Zero, true)
        {
            (this.bits, this.owner, this.free) = (bits, owner, free);
        }

        public override bool IsInvalid => bits == 0;

        // No reference is counted: the library itself makes a free wait for calls, and refuses those that come later.
        public ulong Bits => IsClosed ? throw new ObjectDisposedException(owner) : bits;

        protected override bool ReleaseHandle() => free(bits) == Status.Ok;
    }

    /// <summary>Pins arrays until it is disposed.</summary>
    internal sealed class Pins : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Add(Array items)
        {
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public IntPtr Text(string? text) => text == null ? IntPtr.Zero : Add(Interop.Utf8(text));

        public unsafe IntPtr* Texts(string[] texts) => (IntPtr*)Add(Array.ConvertAll(texts, Text));

        public void Dispose() => pins.ForEach(pin => pin.Free());
    }

    internal static unsafe class Interop
    {
        public delegate Status TextCall(byte* text, nuint capacity, out nuint length);

        public delegate Status IndexedTextCall(nuint index, byte* text, nuint capacity, out nuint length);

        public delegate Status ListCall<T>(T* items, nuint capacity, out nuint count) where T : unmanaged;

        public static void CheckVersion()
        {
            if (Native.ag_abi_version() < Native.AbiVersion)
            {
                throw new AffectgraphException(Status.Unavailable, "affectgraph_c is too old; update it");
            }
        }

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new AffectgraphException(status, Marshal.PtrToStringUTF8((IntPtr)Native.ag_error_message()));
            }
        }

        public static byte[] Utf8(string text) =>
            (text ?? throw new ArgumentNullException(nameof(text))).Contains('\0')
                ? throw new ArgumentException("A name, a tag or a path cannot hold a NUL character.", nameof(text))
                : Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(TextCall call)
        {
            for (var bytes = new byte[128]; ;)
            {
                fixed (byte* text = bytes)
                {
                    Check(call(text, (nuint)bytes.Length, out var length));
                    if (length < (nuint)bytes.Length)
                    {
                        return Encoding.UTF8.GetString(text, (int)length);
                    }
                    bytes = new byte[length + 1];
                }
            }
        }

        public static string[] Texts(nuint count, IndexedTextCall call)
        {
            var texts = new string[count];
            for (nuint index = 0; index < count; index++)
            {
                texts[index] = Text((byte* text, nuint room, out nuint length) => call(index, text, room, out length));
            }
            return texts;
        }

        public static T[] List<T>(ListCall<T> call) where T : unmanaged
        {
            for (var list = new T[16]; ;)
            {
                fixed (T* items = list)
                {
                    Check(call(items, (nuint)list.Length, out var count));
                    if (count <= (nuint)list.Length)
                    {
                        return list.AsSpan(0, (int)count).ToArray();
                    }
                    list = new T[count];
                }
            }
        }

        public static string? TextIfFound(TextCall call) => call(null, 0, out _) == Status.NotFound ? null : Text(call);

        /// <summary>Copies a native buffer, and frees it.</summary>
        public static byte[] Take(ulong buffer)
        {
            try
            {
                Check(Native.ag_buffer_read(buffer, null, 0, out var size));
                var copy = new byte[size];
                fixed (byte* bytes = copy)
                {
                    Check(Native.ag_buffer_read(buffer, bytes, size, out _));
                }
                return copy;
            }
            finally
            {
                Native.ag_buffer_free(buffer);
            }
        }
    }
}
