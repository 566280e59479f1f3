// `node host.js FOLDER` serves plain files on loopback, below a path as many hosts do, and prints their address.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.replace("/site/", "") || "index.html";
  readFile(join(process.argv[2], name)).then(
    (bytes) => response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/plain").end(bytes),
    () => response.writeHead(404).end(),
  );
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/site/`));
