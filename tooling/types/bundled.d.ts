// Imports that only the build understands (see tooling/build/targets.ts).
declare module "*?script" {
  const source: string;
  export default source;
}

declare module "*.css" {}
