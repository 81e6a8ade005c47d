/** The types of the package's wasm and CSS files: what importing one gives is up to the bundler. */
// biome-ignore lint/suspicious/noExplicitAny: it may be a URL, bytes or a module.
declare const asset: any;
export default asset;
