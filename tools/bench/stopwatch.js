// Added to every page that the benchmark opens, before the page's own scripts. Times are in milliseconds.
(() => {
  const BUSY = "[aria-busy=true], [role=progressbar], progress, [role=tabpanel] > h2:only-child";
  const HANDLER = "/lib/python3.14/site-packages/clearbayes/app/handlers/bench.py";

  /** @type {Worker[]} */
  const workers = [];
  globalThis.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} given */
    constructor(...given) {
      super(...given);
      workers.push(this);
    }
  };

  const seen = {
    /** @type {number[]} */ inputs: [],
    /** @type {number[]} */ latencies: [],
    /** @type {number[]} */ stalls: [],
    redraws: 0,
    changed: 0,
  };
  /** @type {number[]} */
  let unanswered = [];
  let lastAnswer = 0;
  /** @type {Record<string, number>} When each stage of start-up was first reached. */
  const reached = {};

  for (const type of ["keydown", "click", "change"]) {
    /** @param {Event} event */
    const note = ({ timeStamp }) => {
      seen.inputs.push(timeStamp);
      if (type === "keydown") unanswered.push(timeStamp);
    };
    addEventListener(type, note, { capture: true });
  }

  // A posterior that is already out of date answers only the keys that came before it was asked for.
  new MutationObserver((changes) => {
    const now = performance.now();
    seen.changed = now;
    reached[document.documentElement.dataset.engine ?? ""] ??= now;
    if (!reached.readable && document.querySelector("[role=meter]")) reached.readable = now;
    const changed = changes.map(({ target }) => /** @type {Element} */ (target));
    const current = changed.some((element) => element.matches(".posterior[aria-busy=false]"));
    if (current || changed.some((element) => element.matches(".posterior [role=meter]"))) {
      const upTo = current ? now : Math.max(lastAnswer, unanswered[0]);
      seen.latencies.push(...unanswered.filter((time) => time <= upTo).map((time) => now - time));
      unanswered = unanswered.filter((time) => time > upTo);
      lastAnswer = now;
    }
    if (changed.some((element) => element.matches(".playground-region"))) seen.redraws++;
  }).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-engine", "aria-busy", "aria-valuenow", "d"],
  });

  new PerformanceObserver((list) => {
    seen.stalls.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });

  /** @param {() => unknown} condition */
  async function until(condition) {
    while (!condition()) {
      if (reached.failed) throw new Error("Python failed.");
      await new Promise((next) => setTimeout(next, 40));
    }
  }

  /**
   * A Comlink call to the page's first worker.
   * @param {string} method
   * @param {unknown[]} values
   * @returns {Promise<string>}
   */
  function call(method, ...values) {
    const id = String(Math.random());
    const argumentList = values.map((value) => ({ type: "RAW", value }));
    return new Promise((resolve) => {
      workers[0].addEventListener("message", ({ data }) => data.id === id && resolve(data.value));
      workers[0].postMessage({ id, type: "APPLY", path: [method], argumentList });
    });
  }

  const stopwatch = {
    seen,
    reached,
    first: () => seen.inputs[0],
    started: () => until(() => reached.ready),

    reset() {
      Object.assign(seen, { inputs: [], latencies: [], stalls: [], redraws: 0 });
      unanswered = [];
    },

    /** When the page last changed, once nothing is busy and it has been still for a moment. */
    async settled() {
      const called = performance.now();
      await until(
        () =>
          performance.now() - Math.max(called, seen.changed) > 100 &&
          document.documentElement.dataset.engine === "ready" &&
          !document.querySelector(BUSY),
      );
      return seen.changed;
    },

    /**
     * @param {string} source
     * @param {string} name
     * @param {object} args
     */
    async python(source, name, args) {
      await call("add", "features");
      await call("write", HANDLER, new Blob([source]));
      for (;;) {
        const reply = JSON.parse(await call("request", JSON.stringify({ op: `bench.${name}`, args })));
        if ("result" in reply) return reply.result;
        if (!reply.missing) throw new Error(reply.error ?? reply.fault);
        await call("add", reply.missing);
      }
    },
  };
  Object.assign(globalThis, { stopwatch });
})();
