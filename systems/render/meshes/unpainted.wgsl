// Stands in for the surface shader of a material that has none.
fn paint(site: Site, surface: Surface) -> Surface {
  return surface;
}
