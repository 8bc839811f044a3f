/** The build inlines a shader file as its text. */
declare module '*.wgsl' {
  const source: string;
  export default source;
}
