// Names the dots that people ask about: those that a change moved across the line, the worst
// misses and wrong picks, and those at the line.

const WIDTH_A_NAME = 85;
const LONGEST_NAME = 28;
const MOST_CROSSERS_NAMED = 4;

class Names {
  constructor(box, dots) {
    Object.assign(this, { box, dots });
  }

  // `crossers` are places in the sorted order.
  show(threshold, crossers) {
    const { sorted, data, width, height, context } = this.dots;
    const size = parseFloat(getComputedStyle(this.box).fontSize);
    context.font = `bold ${size}px ${getComputedStyle(this.box).fontFamily}`;
    // The lanes' own labels are in the right-hand corners.
    const taken = [0, height - size].map((top) => ({ left: width - 7.5 * size, right: width, top, bottom: top + size }));
    const labels = [];
    for (const place of new Set([...crossers.slice(0, MOST_CROSSERS_NAMED), ...this.notable(threshold)])) {
      const label = data.labels[sorted.order[place]];
      const name = label.length > LONGEST_NAME ? `${label.slice(0, LONGEST_NAME).replace(/,? \S*$/, "")}…` : label;
      const spot = labels.length < width / WIDTH_A_NAME && this.freeSpot(place, context.measureText(name).width + 4, 1.15 * size, taken, threshold);
      if (!spot) continue;
      taken.push(spot);
      labels.push(element("span", crossers.includes(place) ? "crossed" : "", name));
      // A name on the left ends at its dot, however wide it turns out.
      const across = spot.isLeft ? { right: `${width - spot.right}px` } : { left: `${spot.left}px` };
      Object.assign(labels.at(-1).style, { top: `${spot.top}px`, ...across });
    }
    this.box.replaceChildren(...labels);
  }

  notable(threshold) {
    const { positivesBelow, placesByTruth: [negatives, positives] } = this.dots.sorted;
    const passed = countBelow(this.dots.sorted, threshold);
    const [misses, rightPasses] = [positivesBelow[passed], passed - positivesBelow[passed]];
    const miss = (rank) => (rank < misses ? positives[rank] : undefined);
    const wrongPick = (rank) => (negatives.length - rank > rightPasses ? negatives.at(-1 - rank) : undefined);
    const atTheLine = [positives[misses - 1], positives[misses], negatives[rightPasses], negatives[rightPasses - 1]];
    return [miss(0), wrongPick(0), ...atTheLine, miss(1), wrongPick(1)].filter((place) => place !== undefined);
  }

  // Beside the dot, where the name covers the fewest other dots, and no other name.
  freeSpot(place, width, height, taken, threshold) {
    const { dots } = this;
    const [x, y, gap] = [dots.xOf(dots.sorted.scores[place]), dots.y[place], dots.radius + 1];
    // A name across the line would seem to belong to the other side.
    const line = dots.xOf(threshold);
    const [start, end] = x < line ? [0, line] : [line, dots.width];
    // So would a name in the other lane.
    const border = UPPER_LANE * dots.height;
    const [ceiling, floor] = y < border ? [0, border + 2] : [border - 2, dots.height];
    const spots = [y - height / 2, y - height - gap / 2, y + gap / 2]
      .flatMap((top) => [x + gap, x - gap - width].map((left) => ({ left, right: left + width, top, bottom: top + height, isLeft: left < x })))
      .filter((spot) => spot.left >= start && spot.right <= end && spot.top >= ceiling && spot.bottom <= floor)
      .filter((spot) => taken.every((other) => spot.left > other.right || spot.right < other.left || spot.top > other.bottom || spot.bottom < other.top));
    const covered = ({ left, right, top, bottom }) => {
      const [from, to] = [left, right].map((end) => countBelow(dots.sorted, dots.scoreAt(end)));
      return dots.y.subarray(from, Math.min(to, from + CROWDED)).filter((other) => other > top - dots.radius && other < bottom + dots.radius).length;
    };
    return spots.sort((one, other) => covered(one) - covered(other))[0];
  }
}
