// The little of Unity's API that the package uses, with the signatures that its scripting reference gives. It lets the
// components and the importer be compiled and driven without Unity. It does not show that Unity behaves alike.

using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public struct Vector3
    {
        public float x, y, z;
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new Transform();

        public bool isActiveAndEnabled { get; set; } = true;

        /// <summary>Stands in for the other components of its GameObject.</summary>
        public List<MonoBehaviour> Siblings { get; } = new List<MonoBehaviour>();

        public T GetComponent<T>() => Siblings.OfType<T>().FirstOrDefault();
    }

    public static class Time
    {
        public static float deltaTime { get; set; }
    }

    public static class Application
    {
        public static string productName { get; set; } = "Orchard";
    }

    public static class Debug
    {
        /// <summary>Stands in for the console.</summary>
        public static List<(string Text, Object Context)> Logged { get; } = new List<(string, Object)>();

        public static bool isDebugBuild { get; set; }

        public static void Log(object message) => Logged.Add(($"{message}", null));

        public static void LogWarning(object message, Object context) => Logged.Add(($"warning: {message}", context));

        public static void LogError(object message, Object context) => Logged.Add(($"error: {message}", context));

        public static void LogException(Exception exception, Object context) => LogError(exception.Message, context);
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class ContextMenu : Attribute { public ContextMenu(string itemName) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}

namespace UnityEditor
{
    public class AssetPostprocessor { }

    public static class AssetDatabase
    {
        /// <summary>Stands in for the results of imports.</summary>
        public static Dictionary<string, UnityEngine.Object> Imported { get; } =
            new Dictionary<string, UnityEngine.Object>();

        public static string AssetPathToGUID(string path) => $"guid of {path}";

        public static T LoadAssetAtPath<T>(string assetPath) where T : UnityEngine.Object => Imported[assetPath] as T;
    }

    public static class FileUtil
    {
        /// <summary>Stands in for the project's folder.</summary>
        public static string Project { get; set; }

        public static string GetPhysicalPath(string path) => System.IO.Path.Combine(Project, path);
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
    }

    public abstract class ScriptedImporter : UnityEngine.Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        private UnityEngine.Object added;

        public string assetPath { get; set; }

        /// <summary>Stands in for the database's record of them.</summary>
        public List<string> Dependencies { get; } = new List<string>();

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => added = obj;

        public void SetMainObject(UnityEngine.Object obj) => AssetDatabase.Imported[assetPath] =
            obj == added ? obj : throw new InvalidOperationException("the main object has to be added first");

        public void DependsOnSourceAsset(string path) => Dependencies.Add(path);

        public void LogImportError(string msg, UnityEngine.Object obj = null) => UnityEngine.Debug.LogError(msg, obj);

        public void LogImportWarning(string msg, UnityEngine.Object obj = null) =>
            UnityEngine.Debug.LogWarning(msg, obj);
    }
}
