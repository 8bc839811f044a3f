// A worker cannot see the page's style sheets, so their `@font-face` rules are carried over to it.

export interface FontRule {
  readonly family: string;
  readonly source: string;
  readonly descriptors: FontFaceDescriptors;
}

const DESCRIPTORS = {
  style: 'font-style',
  weight: 'font-weight',
  stretch: 'font-stretch',
  unicodeRange: 'unicode-range',
  featureSettings: 'font-feature-settings',
  sizeAdjust: 'size-adjust',
  ascentOverride: 'ascent-override',
  descentOverride: 'descent-override',
};

export function pageFonts(): FontRule[] {
  return [...Array.from(document.styleSheets), ...document.adoptedStyleSheets].flatMap(fontsIn);
}

export function addFonts(fonts: FontFaceSet, rules: readonly FontRule[]): void {
  for (const { family, source, descriptors } of rules) fonts.add(new FontFace(family, source, descriptors));
}

function fontsIn(holder: CSSStyleSheet | CSSGroupingRule): FontRule[] {
  return rulesOf(holder).flatMap((rule) => {
    if (rule instanceof CSSFontFaceRule) return describe(rule);
    if (rule instanceof CSSImportRule && rule.styleSheet) return fontsIn(rule.styleSheet);
    return rule instanceof CSSLayerBlockRule ? fontsIn(rule) : [];
  });
}

function rulesOf(holder: CSSStyleSheet | CSSGroupingRule): CSSRule[] {
  try {
    return Array.from(holder.cssRules);
  } catch {
    // A sheet from another origin is closed to scripts.
    return [];
  }
}

function describe({ style, parentStyleSheet }: CSSFontFaceRule): FontRule {
  const base = parentStyleSheet?.href ?? document.baseURI;
  const source = style.getPropertyValue('src').replace(/url\("(.*?)"\)/g, (_, path: string) => `url("${new URL(path, base).href}")`);
  const given = Object.entries(DESCRIPTORS).map(([key, property]) => [key, style.getPropertyValue(property)]);
  const family = style.getPropertyValue('font-family').replace(/^"|"$/g, '');
  return { family, source, descriptors: Object.fromEntries(given.filter(([, value]) => value)) };
}
