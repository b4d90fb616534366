interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/**
 * Places boxes, in order, at the first free point of a spiral stretched to `aspect` (width over height).
 * Returns their centres around the origin, and the size of a frame centred there that holds them all.
 */
export function layOutCloud(sizes: { width: number; height: number }[], aspect: number) {
  const boxes: Box[] = [];
  sizes.forEach((size, index) => {
    const box = { ...size, x: 0, y: 0 };
    const step = size.height / 3;
    // The box that was last in the way usually still is, which spares most of the search.
    let obstacle: Box | undefined = boxes[0];
    for (let turn = 1; obstacle; turn += Math.min(0.3, 3 / turn)) {
      const radius = (step * turn) / (2 * Math.PI);
      box.x = radius * aspect * Math.cos(turn + index * 2.4);
      box.y = radius * Math.sin(turn + index * 2.4);
      if (!overlap(box, obstacle)) obstacle = boxes.find((placed) => overlap(box, placed));
    }
    boxes.push(box);
  });
  return {
    boxes,
    width: Math.max(1, ...boxes.map((box) => 2 * Math.abs(box.x) + box.width)),
    height: Math.max(1, ...boxes.map((box) => 2 * Math.abs(box.y) + box.height)),
  };
}
