// Starts Python from the book's own files and runs what the page sends. The build defines RUNTIME.
const here = new URL(".", import.meta.url).href;
const download = self.fetch.bind(self);
let received = 0;

// Counts the bytes of every download, Pyodide's own included, and mends a server's wrong type for .wasm.
async function counted(address) {
  // Asks the server whether a cached copy is current, so that a new edition's package is never stale.
  const response = await download(address, { cache: "no-cache" });
  if (!response.ok) {
    postMessage({ type: "failed", cause: `${response.url.split("/").pop()} gave HTTP ${response.status}` });
    return response;
  }
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      postMessage({ type: "loading", fraction: Math.min(received / RUNTIME.bytes, 1) });
      stream.enqueue(chunk);
    },
  });
  const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
}

async function start() {
  self.fetch = counted;
  const archives = Promise.all(RUNTIME.archives.map(async (name) => (await counted(here + name)).arrayBuffer()));
  const { loadPyodide } = await import(`${here}pyodide.mjs`);
  // Without packageBaseUrl, Pyodide would look for packages on another host.
  const addresses = { indexURL: here, packageBaseUrl: here, stdLibURL: here + RUNTIME.standardLibrary };
  const pyodide = await loadPyodide({ ...addresses, stdout() {}, stderr() {} });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  self.fetch = download;
  // Python then calls JavaScript now and then. WebKit cannot end a worker that never leaves WebAssembly.
  pyodide.setInterruptBuffer(new Int32Array(1));
  pyodide.runPython("import numpy.random");
  pyodide.pyimport("minimax_spca.display");
  return pyodide;
}

const fail = (error) => postMessage({ type: "failed", cause: String(error?.message ?? error).trim().split("\n").pop() });
const echo = (text) => postMessage({ type: "output", text });

self.onunhandledrejection = (event) => fail(event.reason);
start().then((pyodide) => {
  self.onmessage = ({ data: { call, given } }) => {
    try {
      postMessage({ type: "done", outcome: JSON.parse(pyodide.pyimport(call)(...given, echo)) });
    } catch (error) {
      // The runner catches every Python error, so this one has broken the interpreter.
      fail(error);
    }
  };
  postMessage({ type: "ready" });
}, fail);
