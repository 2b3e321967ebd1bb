/**
 * Code for a hook in Node. A mutant that drops a callback leaves a test waiting, and a shorter time limit would also
 * kill a mutant that is merely slow. So this shows that nothing can wake the test before its own limit:
 *
 * - the process has been still for a moment, and has never started a program, a thread or a file watcher;
 * - no other timer is due before the limit;
 * - each connection has both ends in this process, and nothing is on its way;
 * - with those timers, connections and servers set aside, Node finds its event loop empty.
 *
 * `watchForDeadlocks()` gives a function that takes `limit`, which gives the timer of the test's limit, and `onStuck`.
 */
export const WATCH_FOR_DEADLOCKS: string = String.raw`
function watchForDeadlocks() {
  const OUTSIDE = /^(PROCESSWRAP|WORKER|UDPWRAP|PIPECONNECTWRAP|FSEVENTWRAP|STATWATCHER)$/;
  const timers = new Set(), sockets = [], servers = [];
  let watched, setAside = [], isStill = false, reachesOutside = false;

  const dueAt = (timer) => timer._idleStart + timer._idleTimeout;
  const endOf = (socket, method, end = {}) => socket[method](end) === 0 && end.address.replace("::ffff:", "") + " " + end.port;
  const nothingIsOnItsWay = () => {
    const open = sockets.filter((socket) => endOf(socket, "getpeername"));
    const ends = (socket) => [endOf(socket, "getsockname"), endOf(socket, "getpeername")];
    const read = new Map(open.map((socket) => [ends(socket).join(), socket.bytesRead]));
    return open.every((socket) => read.get(ends(socket).reverse().join()) === socket.bytesWritten);
  };
  const mayBeStuck = () => {
    const limit = watched && watched.limit();
    // Other listeners would take the question for the end of the process.
    if (!isStill || reachesOutside || !timers.has(limit) || process.listenerCount("beforeExit") > 1) return false;
    // Node's HTTP server renews its Date header each second, which wakes nothing.
    const wakes = (timer) => timer !== limit && dueAt(timer) <= dueAt(limit) && timer._onTimeout?.name !== "resetCache";
    return ![...timers].some(wakes) && nothingIsOnItsWay();
  };
  const restore = () => {
    setAside.splice(0).forEach((each) => each.ref());
    for (const timer of timers) if (timer._destroyed) timers.delete(timer);
  };

  setInterval(() => {
    restore();
    if (mayBeStuck()) setAside = [...timers, ...sockets, ...servers].filter((each) => each.hasRef());
    setAside.forEach((each) => each.unref());
    isStill = true;
  }, 20).unref();
  process.on("beforeExit", () => {
    const wasAsked = setAside.length > 0;
    restore();
    if (wasAsked && mayBeStuck()) watched.onStuck();
  });
  require("async_hooks").createHook({
    init(_id, type, _trigger, resource) {
      isStill = false;
      if (type === "Timeout") timers.add(resource);
      // A connection that is used again comes in a wrapper.
      else if (type === "TCPWRAP" && resource.getpeername) sockets.push(resource);
      else if (type === "TCPSERVERWRAP") servers.push(resource);
      else if (OUTSIDE.test(type)) reachesOutside = true;
    },
  }).enable();
  return (limit, onStuck) => watched = { limit, onStuck };
}
`;
