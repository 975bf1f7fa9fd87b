// Prints each message of the stream at a URL, as Microsoft's reader delivers it.
globalThis.window = globalThis;
globalThis.document = { addEventListener() {}, removeEventListener() {} };
const { fetchEventSource } = require("@microsoft/fetch-event-source");

fetchEventSource(process.argv[2], {
  onmessage: ({ data }) => console.log(JSON.stringify(data)),
  onerror(error) {
    throw error;
  },
});
