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
        private readonly bool isWorld;

        public NativeHandle(ulong bits, bool isWorld) : base(IntPtr.Zero, true)
        {
            (this.bits, this.isWorld) = (bits, isWorld);
        }

        public override bool IsInvalid => bits == 0;

        // No reference is counted: the library itself makes a free wait for calls, and refuses those that come later.
        public ulong Bits =>
            IsClosed ? throw new ObjectDisposedException(isWorld ? nameof(MindWorld) : nameof(MindProgram)) : bits;

        protected override bool ReleaseHandle() =>
            (isWorld ? Native.ag_world_free(bits) : Native.ag_program_free(bits)) == Status.Ok;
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
