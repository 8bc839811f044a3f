/** The build inlines a style sheet that is imported as text. */
declare module '*.css' {
  const source: string;
  export default source;
}
