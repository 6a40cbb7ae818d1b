#nullable enable
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Affectgraph
{
    /// <summary>
    /// .NET looks for a native library beside the assembly's file. Godot loads assemblies from memory, so there is no
    /// such file, but it makes their folder the base directory.
    /// </summary>
    internal static class LibraryFinder
    {
        // netstandard2.1 does not declare it, and Unity does not have it.
        private static readonly Type? Loader =
            Type.GetType("System.Runtime.InteropServices.NativeLibrary, System.Runtime.InteropServices");

        public static void Install(string library)
        {
            var wrapper = typeof(LibraryFinder).Assembly;
            if (Loader == null || wrapper.Location.Length > 0)
            {
                return;
            }
            var path = Path.Combine(AppContext.BaseDirectory, FileName(library));
            var register = Loader.GetMethod("SetDllImportResolver");
            var load = Loader.GetMethod("Load", new[] { typeof(string) });
            if (register == null || load == null || !File.Exists(path))
            {
                return;
            }
            var loadFile = (Func<string, IntPtr>)load.CreateDelegate(typeof(Func<string, IntPtr>));
            Func<string, Assembly, DllImportSearchPath?, IntPtr> find =
                (name, _, _) => name == library ? loadFile(path) : IntPtr.Zero;
            var resolver = Delegate.CreateDelegate(register.GetParameters()[1].ParameterType, find.Target, find.Method);
            try
            {
                register.Invoke(null, new object[] { wrapper, resolver });
            }
            catch (TargetInvocationException failure) when (failure.InnerException is InvalidOperationException)
            {
                // The game has set a resolver of its own, which stands.
            }
        }

        private static string FileName(string library) =>
            RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? $"{library}.dll"
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? $"lib{library}.dylib"
            : $"lib{library}.so";
    }
}
