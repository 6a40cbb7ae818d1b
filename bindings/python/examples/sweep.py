"""Plays one scene for many personalities, and plots how much a single trait changes it.

Teresa gets bad news, and Sam cheers her up. It needs pandas and matplotlib: `python sweep.py [PICTURE]`.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from affectgraph import models

WHO, TRAIT, NODES = "Teresa", "Depression", ["Sadness", "Outer mood"]
MARKED = ["Bad news", "Joke", "Comfort", "Hug"]

scenario = models.scenario("mind_module", "teresa")
runs = {
    level: scenario.play(values={WHO: {TRAIT: level}}, characters=[WHO], nodes=NODES, every=0.25)
    for level in np.linspace(0, 1, 11).round(1)
}
table = pd.concat(pd.DataFrame(run.trace).assign(level=level) for level, run in runs.items())
print(table.groupby("level")[NODES].agg(["min", "max"]).to_string(float_format="{:.2f}".format))

figure, plots = plt.subplots(len(NODES), sharex=True, figsize=(9, 5.2), layout="constrained")
colors = ScalarMappable(Normalize(0, 1), "viridis")
for plot, node in zip(plots, NODES, strict=True):
    curves = table.pivot_table(index="time", columns="level", values=node)
    plot.set_prop_cycle(color=colors.to_rgba(curves.columns.to_numpy()))
    plot.plot(curves, linewidth=1.4)
    plot.set(ylabel=node, xlim=(0, scenario.duration))
    plot.spines[["top", "right"]].set_visible(False)

events = pd.DataFrame(runs[0].happenings).query("kind == 'event' and node in @MARKED")
for time, name in zip(events["time"], events["node"], strict=True):
    for plot in plots:
        plot.axvline(time, color="0.8", linewidth=0.8, zorder=0)
    plots[0].text(time, 1.02, name, color="0.35", size=9, ha="center", transform=plots[0].get_xaxis_transform())

plots[-1].set_xlabel("Seconds")
figure.colorbar(colors, ax=plots, label=f"{WHO}'s {TRAIT}", aspect=35, pad=0.02)
figure.suptitle(f"One scene, eleven levels of {TRAIT}")
if len(sys.argv) > 1:
    figure.savefig(sys.argv[1], dpi=130)
else:
    plt.show()
