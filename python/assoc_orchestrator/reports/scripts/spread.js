// Place the network's items in a box. Nothing is random, so the same rules give the same picture.

const ROUNDS = 300;
// Room between two labels for a rule's dot and arrow.
const GAP = 16;

function centreOf(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** The labels with a place each. A group lists the indexes of labels that belong together. */
function spreadOut(labels, groups, width, height) {
  const points = labels.map((label, index) => {
    const angle = (2 * Math.PI * index) / labels.length;
    return { ...label, x: Math.cos(angle), y: Math.sin(angle) };
  });
  const pairsOf = (some) => some.flatMap((a, place) => some.slice(0, place).map((b) => [a, b]));
  const pairs = pairsOf(points);
  const links = groups.flatMap((group) => pairsOf(group.map((index) => points[index])));
  for (let round = 0; round < ROUNDS; round++) relax(points, pairs, links, 1 - round / ROUNDS);
  stretch(points, "x", "width", width);
  stretch(points, "y", "height", height);
  for (let round = 0; round < ROUNDS; round++) {
    pairs.forEach(separate);
    for (const point of points) {
      point.x = Math.max(point.width / 2, Math.min(point.x, width - point.width / 2));
      point.y = Math.max(point.height / 2, Math.min(point.y, height - point.height / 2));
    }
  }
  // So far a point is the middle of its label. It moves to the edge that faces its lines.
  const neighbours = (point) => links.filter((link) => link.includes(point)).flat();
  return points.map((point) => {
    const isLow = point.y < centreOf(neighbours(point)).y - point.height / 4;
    return { ...point, isLow, y: point.y + (isLow ? 1 : -1) * (point.height / 2 - 12) };
  });
}

/** Linked points pull, all points push, and the middle holds on to groups that have no links. */
function relax(points, pairs, links, heat) {
  const move = ([a, b], force) => {
    const [dx, dy] = [a.x - b.x, a.y - b.y];
    const distance = Math.hypot(dx, dy) || 1e-6;
    const step = (heat * Math.max(-0.2, Math.min(0.2, 0.05 * force(distance)))) / distance;
    [a.x, a.y, b.x, b.y] = [a.x + dx * step, a.y + dy * step, b.x - dx * step, b.y - dy * step];
  };
  for (const pair of pairs) move(pair, (distance) => 0.6 / distance);
  for (const link of links) move(link, (distance) => 3 * (1 - distance));
  for (const point of points) {
    point.x *= 1 - 0.04 * heat;
    point.y *= 1 - 0.04 * heat;
  }
}

function stretch(points, axis, size, length) {
  const values = points.map((point) => point[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  for (const point of points) {
    const share = high - low > 0.01 ? (point[axis] - low) / (high - low) : 0.5;
    point[axis] = point[size] / 2 + share * (length - point[size]);
  }
}

/** Move two labels that overlap apart, the shorter way. */
function separate([a, b]) {
  const overlap = (axis, size) => (a[size] + b[size]) / 2 + GAP - Math.abs(a[axis] - b[axis]);
  const [across, up] = [overlap("x", "width"), overlap("y", "height")];
  if (across <= 0 || up <= 0) return;
  const axis = across < up ? "x" : "y";
  const step = (a[axis] < b[axis] ? -0.5 : 0.5) * Math.min(across, up);
  a[axis] += step;
  b[axis] -= step;
}
