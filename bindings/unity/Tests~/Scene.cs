using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Affectgraph.Unity.Editor;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Affectgraph.Unity.Tests
{
    /// <summary>A project with one scene. It sends Unity's messages in the order that Unity's manual gives.</summary>
    internal sealed class Scene : IDisposable
    {
        private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        private readonly List<MonoBehaviour> components = new List<MonoBehaviour>();
        private readonly List<MonoBehaviour> unstarted = new List<MonoBehaviour>();

        public Scene()
        {
            FileUtil.Project = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Debug.Logged.Clear();
        }

        /// <summary>What the latest import depends on.</summary>
        public List<string> Dependencies { get; private set; }

        /// <summary>Empties the console, and returns what it held.</summary>
        public static string Console()
        {
            var text = string.Join("\n", Debug.Logged.Select(entry => entry.Text));
            Debug.Logged.Clear();
            return text;
        }

        public static void Write(string path, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(FileUtil.GetPhysicalPath(path)));
            File.WriteAllText(FileUtil.GetPhysicalPath(path), text);
        }

        public T Import<T>(string path, string text) where T : UnityEngine.Object
        {
            Write(path, text);
            var context = new AssetImportContext { assetPath = path };
            new RonImporter().OnImportAsset(context);
            Dependencies = context.Dependencies;
            var hook = typeof(RonImporter).Assembly.GetType("Affectgraph.Unity.Editor.HotReload");
            var none = Array.Empty<string>();
            hook.GetMethod("OnPostprocessAllAssets", Hidden).Invoke(null, new[] { new[] { path }, none, none, none });
            return AssetDatabase.LoadAssetAtPath<T>(path);
        }

        /// <summary>Imports a file of the repository.</summary>
        public T Import<T>(string file) where T : UnityEngine.Object =>
            Import<T>($"Assets/{Path.GetFileName(file)}", File.ReadAllText(file));

        public void Add(params MonoBehaviour[] added)
        {
            components.AddRange(added);
            unstarted.AddRange(added);
            Send("OnEnable", added);
        }

        public void Destroy(params MonoBehaviour[] gone)
        {
            Send("OnDestroy", gone);
            components.RemoveAll(gone.Contains);
        }

        public void Play(int frames, float seconds = 0.25f)
        {
            Time.deltaTime = seconds;
            Send("Start", unstarted);
            unstarted.Clear();
            for (var frame = 0; frame < frames; frame++)
            {
                Send("Update", components);
            }
        }

        public void Dispose()
        {
            Destroy(components.ToArray());
            if (Directory.Exists(FileUtil.Project))
            {
                Directory.Delete(FileUtil.Project, true);
            }
        }

        private static void Send(string message, IEnumerable<MonoBehaviour> receivers)
        {
            int Order(MonoBehaviour it) => it.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            foreach (var receiver in receivers.OrderBy(Order).ToArray())
            {
                receiver.GetType().GetMethod(message, Hidden)?.Invoke(receiver, null);
            }
        }
    }
}
