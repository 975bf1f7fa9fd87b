// The service serves the TypeScript SDK at /sdk/signalbox.js. This gives that module its types.
export * from "../../typescript/src/index.js";
