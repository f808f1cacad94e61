import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** The site is not at the root. */
const FOLDER = "/some/folder/";
/** As a plain server does, this one knows only the oldest types. */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
/** A page of someone else's, as `blank.html`. */
const BLANK = '<!doctype html><link rel="icon" href="data:,"><div></div>';

/** Serves a folder with no special headers. A test may set `edit`, which changes a file on its way. */
export async function serveFiles(root) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const read = () => (name === "blank.html" ? BLANK : readFile(join(root, name)).catch(() => null));
    const content = pathname.startsWith(FOLDER) && (await read());
    const edited = content && site.edit(name, content);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(edited ? 200 : 404, { "Content-Type": type, ...site.headers });
    response.end(edited || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    headers: {},
    edit: (name, content) => content,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
