// Debian's WebKit, which Playwright cannot drive, with as much of a page as engines.test.js needs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS } from "./server.js";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

export async function webKitPage(t) {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env: { ...process.env, GTK_A11Y: "none" },
    stdio: "ignore",
    detached: true,
  });
  await once(driver, "spawn");
  t.after(() => process.kill(-driver.pid));

  async function call(path, body) {
    const signal = AbortSignal.timeout(2 * PATIENCE_MS);
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body), signal };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request).catch((cause) => {
      throw new Error(`no answer to ${path} ${request.body?.slice(0, 200)}`, { cause });
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  // The driver does not say when it listens.
  while (driver.exitCode === null && !(await call("/status").catch(() => null))) await pause(100);
  const options = { "webkitgtk:browserOptions": { args: ["--automation"] } };
  const { sessionId } = await call("/session", {
    capabilities: { alwaysMatch: { ...options, timeouts: { script: 2 * PATIENCE_MS } } },
  });
  const order = (path, body) => call(`/session/${sessionId}/${path}`, body);

  return {
    goto: (url) => order("url", { url }),
    reload: () => order("refresh", {}),
    evaluate: (code, argument = null) =>
      order("execute/sync", { script: `return (${code})(arguments[0])`, args: [argument] }),
    screenshot: async ({ path }) => writeFileSync(path, await order("screenshot"), "base64"),
    /** The window's own frame takes some of it. */
    async setViewportSize({ width, height }) {
      const script = "return [outerWidth - innerWidth, outerHeight - innerHeight]";
      const [across, down] = await order("execute/sync", { script, args: [] });
      await order("window/rect", { width: width + across, height: height + down });
      // Its styles follow a few frames later.
      const settled = `const [height, done] = arguments;
        const next = () => requestAnimationFrame(matchMedia(\`(height: \${height}px)\`).matches ? () => requestAnimationFrame(done) : next);
        next();`;
      await order("execute/async", { script: settled, args: [height] });
    },
  };
}
