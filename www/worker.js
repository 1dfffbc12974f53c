// The body of a worker. A page opened from a file cannot start a worker from another file, so the
// loader builds one from this function's source text.
/* exported banmenWorker */
"use strict";

/**
 * The first message is the compiled module, and each later one an order.
 * @param {any} api wasm-bindgen's glue
 */
function banmenWorker(api) {
  let searcher;
  let timer;

  function work() {
    const reply = searcher.work();
    if (reply) postMessage(reply);
    if (searcher.is_busy()) timer = setTimeout(work);
  }

  addEventListener("message", ({ data }) => {
    if (!searcher) {
      api.initSync({ module: data });
      searcher = api.Searcher.create();
      return;
    }
    clearTimeout(timer);
    searcher.order(data);
    timer = setTimeout(work);
  });
}
