// Put this on an object with a Mind, in a scene whose Affect World has guard.ron. Give the player a Thing.

using Affectgraph.Unity;
using UnityEngine;

[RequireComponent(typeof(Mind))]
public sealed class Guard : MonoBehaviour
{
    public Thing player;
    private Mind mind;

    private void Start()
    {
        mind = GetComponent<Mind>();
        mind.labelChanged.AddListener(notice => Debug.Log($"{name} is {notice.State}"));
        mind.said.AddListener(line => Debug.Log($"{name}: {line}"));
    }

    [ContextMenu("Insult")]
    public void Insult()
    {
        mind.Feel("Insult", player);
        Debug.Log($"{name} holds {mind.GetFeeling("Grudge", player):0.0} against {player.name}");
    }
}
