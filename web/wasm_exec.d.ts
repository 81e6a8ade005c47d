/** Go's runtime glue, as scripts/bundle.js wraps it: it sees `scope` in place of the global object. */
export default function defineGo(scope: object): new () => {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
};
