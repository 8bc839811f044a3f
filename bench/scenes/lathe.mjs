/** A surface of revolution about Y. `profile` gives the radius and the height at each share of the way up. */
export function lathe(sides, rings, profile) {
  const lists = { positions: [], normals: [], uvs: [], indices: [] };
  for (let ring = 0; ring <= rings; ring++) {
    const [radius, height] = profile(ring / rings);
    const [nextRadius, nextHeight] = profile(ring / rings + 1e-3);
    const lean = Math.atan2(radius - nextRadius, nextHeight - height);
    for (let side = 0; side <= sides; side++) {
      const [x, z] = [Math.sin, Math.cos].map((wave) => wave((2 * Math.PI * side) / sides));
      const here = lists.uvs.push(side / sides, ring / rings) / 2 - 1;
      lists.positions.push(x * radius, height, z * radius);
      lists.normals.push(x * Math.cos(lean), Math.sin(lean), z * Math.cos(lean));
      if (ring < rings && side < sides) lists.indices.push(here, here + 1, here + sides + 2, here, here + sides + 2, here + sides + 1);
    }
  }
  return lists;
}
