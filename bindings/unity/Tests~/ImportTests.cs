using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using static Affectgraph.Tests.Harness;

namespace Affectgraph.Unity.Tests
{
    internal static class ImportTests
    {
        private const string Top = "Graph(format: 1, includes: [(file: \"../Shared/bäse.ron\")], nodes: {})";

        private static string Base(string weight) =>
            "Graph(format: 1, nodes: {\"Bite\": Stimulus(), \"Fear\": Emotion(decay: Never)}," +
            $"edges: [Push(from: \"Bite\", to: \"Fear\", weight: {weight})])";

        public static void AGraphRunsWithNoFileOfItsIncludes()
        {
            using var scene = new Scene();
            Scene.Write("Assets/Shared/bäse.ron", Base("0.25"));
            var graph = scene.Import<GraphAsset>("Assets/Minds/top.ron", "\uFEFF" + Top);
            Expect(scene.Dependencies.Single() == "Assets/Shared/bäse.ron");
            Directory.Delete(FileUtil.Project, true);
            var mind = new Mind();
            scene.Add(mind, new AffectWorld { graphs = new[] { graph } });
            Expect(mind.Feel("Bite") == null && mind.Get("Fear") == 0.25f && Scene.Console() == "");
        }

        public static void AFileIsKnownByItsTextAndKeepsItsKindWhenBroken()
        {
            using var scene = new Scene();
            Expect(scene.Import<CastAsset>("Assets/folk.ron", "Cast(format: 1)") != null);
            Expect(scene.Import<TextAsset>("Assets/day.ron", "Scenario(format: 1)").text == "Scenario(format: 1)");
            Expect(Scene.Console() == "");
            Expect(scene.Import<CastAsset>("Assets/folk.cast.ron", "") != null);
            Expect(Scene.Console().Contains("folk.cast.ron"));
            Expect(scene.Import<GraphAsset>("Assets/a.ron", "Graph(format: 1,\nnodes: {\"Fear\": Emoton()})") != null);
            Expect(Scene.Console().Contains("Assets/a.ron:2"));
            Expect(scene.Import<GraphAsset>("Assets/Minds/top.ron", Top) != null && Scene.Console().Contains("bäse"));
            Expect(scene.Dependencies.Single() == "Assets/Shared/bäse.ron");
        }

        public static void ASaveInPlayModeReloadsUnlessItHasFaults()
        {
            using var scene = new Scene();
            var mind = new Mind();
            var graph = scene.Import<GraphAsset>("Assets/a.ron", Base("0.25"));
            scene.Add(mind, new AffectWorld { graphs = new[] { graph } });
            mind.Feel("Bite");
            scene.Import<GraphAsset>("Assets/a.ron", Base("oops"));
            scene.Import<GraphAsset>("Assets/other.ron", Base("1"));
            mind.Feel("Bite");
            Expect(mind.Get("Fear") == 0.5f && Scene.Console().Contains("a.ron:1"));
            scene.Import<GraphAsset>("Assets/a.ron", Base("0.125").Replace("nodes: {", "nodes: {\"Joy\": Emotion(), "));
            mind.Feel("Bite");
            Expect(mind.Get("Fear") == 0.625f && Scene.Console().Contains("defaulted \"Joy\""));
        }

        public static void MindsOfABrokenGraphJoinOnceItIsMended()
        {
            using var scene = new Scene();
            var mind = new Mind { name = "Ann" };
            var graph = scene.Import<GraphAsset>("Assets/a.ron", Base("oops"));
            scene.Add(mind, new AffectWorld { graphs = new[] { graph } });
            scene.Play(2);
            Expect(Debug.Logged.Count(entry => entry.Context == mind && entry.Text.Contains("has faults")) == 1);
            Expect(Throws<System.InvalidOperationException>(() => mind.Get("Fear")).Message.Contains("has faults"));
            scene.Import<GraphAsset>("Assets/a.ron", Base("0.25"));
            Expect(mind.Feel("Bite") == null && mind.Get("Fear") == 0.25f);
        }
    }
}
