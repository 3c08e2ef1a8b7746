// The sampler of loops.py for JavaScript. Only a worker can run while the solution loops.
const { Worker, isMainThread, workerData } = require("worker_threads");
const SAMPLES = 10;

if (isMainThread) {
  const times = process.argv.splice(-2).map((seconds) => 1000 * seconds);
  new Worker(__filename, { workerData: times, execArgv: [] }).unref();
} else {
  const [wait, duration] = workerData;
  const session = new (require("inspector").Session)();
  const ownScripts = new Set();
  let taken = 0;
  session.on("Debugger.scriptParsed", ({ params }) => {
    // The other files are this one and linux.cjs, which have ended.
    if (params.url.startsWith("file:")) ownScripts.add(params.scriptId);
  });
  session.on("Debugger.paused", ({ params }) => {
    const own = params.callFrames.filter((call) => ownScripts.has(call.location.scriptId));
    const lines = own.map((call) => call.location.lineNumber + 1);
    require("fs").writeSync(2, `\ngridgames-sample ${lines.join(" ")}\n`);
    if (++taken === SAMPLES) process.kill(process.pid, "SIGKILL");
    session.post("Debugger.resume");
    setTimeout(() => session.post("Debugger.pause"), duration / SAMPLES);
  });
  setTimeout(() => {
    session.connectToMainThread();
    session.post("Debugger.enable");
    session.post("Debugger.pause");
  }, wait);
  // A session alone does not keep a worker alive.
  setInterval(() => {}, 1000);
}
