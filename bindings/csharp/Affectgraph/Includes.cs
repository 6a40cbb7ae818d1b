#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>Serves a load's includes from a delegate, and keeps its exceptions out of native frames.</summary>
    internal sealed unsafe class Includes : IDisposable
    {
        // IL2CPP can call back only into a static method with this attribute, so the state travels in a GCHandle.
        public static readonly Native.AgOpen Callback = Open;

        private readonly Func<string, byte[]?> open;
        private readonly Pins pins = new Pins();
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        public Includes(Func<string, byte[]?> open)
        {
            this.open = open;
            self = GCHandle.Alloc(this);
        }

        public IntPtr User => GCHandle.ToIntPtr(self);

        public void Rethrow() => failure?.Throw();

        public void Dispose()
        {
            pins.Dispose();
            self.Free();
        }

        [MonoPInvokeCallback(typeof(Native.AgOpen))]
        private static int Open(IntPtr user, IntPtr path, IntPtr* bytes, nuint* size)
        {
            var includes = (Includes)GCHandle.FromIntPtr(user).Target;
            try
            {
                if (includes.open(Marshal.PtrToStringUTF8(path)) is byte[] file)
                {
                    *bytes = includes.pins.Add(file);
                    *size = (nuint)file.Length;
                    return 1;
                }
            }
            catch (Exception exception)
            {
                includes.failure ??= ExceptionDispatchInfo.Capture(exception);
            }
            return 0;
        }
    }

    /// <summary>Stands in for Unity's attribute, which its compilers know by name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
