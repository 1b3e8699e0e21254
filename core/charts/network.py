"""The hybrid's network, drawn with one case passing through it."""

from html import escape

import numpy as np
from sklearn.neural_network import MLPClassifier

from ..models.network import activations
from .colours import GUIDE, MODEL_COLOURS

WIDTH, HEIGHT, RADIUS = 640, 400, 25
INPUT_X, HIDDEN_X, OUTPUT_X = 85, 330, 575
# Each layer lights up in turn, so the case is seen to pass from left to right.
STYLE = """<style>
text { font: 600 17px sans-serif; text-anchor: middle }
.weight { font-size: 13px; stroke-width: 5; paint-order: stroke }
@media (prefers-reduced-motion: no-preference) {
  .step1 { animation: arrive .5s .2s backwards }
  .step2 { animation: arrive .5s .9s backwards }
}
@keyframes arrive { from { opacity: .12 } }
</style>"""


def network_svg(
    network: MLPClassifier, names: list[str], inputs: np.ndarray, *, dark: bool = False
) -> str:
    """A line's width is its weight. A unit shows its value for the case."""
    ink, paper = ("#e8edf2", "#10151c") if dark else ("#1b2430", "#ffffff")
    values, columns = activations(network, inputs), (INPUT_X, HIDDEN_X, OUTPUT_X)
    heights = [(np.arange(len(layer)) + 0.5) * (HEIGHT - 10) / len(layer) for layer in values]
    largest = max(weights.max() for weights in network.coefs_)
    parts = []
    for layer, weights in enumerate(network.coefs_):
        for (start, end), weight in np.ndenumerate(weights):
            parts.append(
                f'<path class="step{layer + 1}" d="M{columns[layer]} {heights[layer][start]:.0f}'
                f'L{columns[layer + 1]} {heights[layer + 1][end]:.0f}" stroke="{GUIDE}" '
                f'stroke-width="{0.7 + 8 * weight / largest:.1f}"/>'
            )
    for height, weight in zip(heights[1], network.coefs_[1][:, 0], strict=True):
        beside = height + (heights[2][0] - height) * 0.25 - 9
        parts.append(
            f'<text class="weight" stroke="{paper}" x="{HIDDEN_X + 62}" y="{beside:.0f}">'
            f"{weight:.1f}</text>"
        )
    labels = [names, [""] * len(values[1]), ["Hybrid"]]
    for layer, x in enumerate(columns):
        for y, value, label in zip(heights[layer], values[layer], labels[layer], strict=True):
            colour = MODEL_COLOURS.get(label, GUIDE)
            parts.append(
                f'<g transform="translate({x} {y:.0f})"><circle r="{RADIUS}" fill="{paper}"/>'
                f'<g class="step{layer}"><circle r="{RADIUS}" fill="{colour}" stroke="{colour}" '
                f'stroke-width="3" fill-opacity="{0.55 * value:.2f}"/>'
                f'<text y="6">{value:.2f}</text></g>'
                f'<text y="{RADIUS + 19}" stroke="{paper}" stroke-width="5" paint-order="stroke">'
                f"{escape(label)}</text></g>"
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT + 15}" '
        f'fill="{ink}">{STYLE}{"".join(parts)}</svg>'
    )
