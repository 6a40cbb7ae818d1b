using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

namespace Affectgraph.Tests
{
    /// <summary>Runs a program as Godot runs a game: from memory, with its folder as the base directory.</summary>
    internal sealed class MemoryHost : AssemblyLoadContext
    {
        private MemoryHost() : base(isCollectible: true)
        {
        }

        public static void Run(string program, string[] arguments)
        {
            var folder = Path.GetDirectoryName(Path.GetFullPath(program)) + Path.DirectorySeparatorChar;
            AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", folder);
            var game = new MemoryHost().LoadFromAssemblyName(new(Path.GetFileNameWithoutExtension(program)));
            game.EntryPoint!.Invoke(null, new object[] { arguments });
        }

        protected override Assembly? Load(AssemblyName assemblyName)
        {
            var file = Path.Combine(AppContext.BaseDirectory, $"{assemblyName.Name}.dll");
            return File.Exists(file) ? LoadFromStream(new MemoryStream(File.ReadAllBytes(file))) : null;
        }
    }
}
