// Starts the app from the module that the build inlined, or says why it cannot. A page opened from
// a file may neither fetch nor import, so this is a classic script.
/* global banmenGlue, BANMEN_WASM */
"use strict";

(() => {
  /** @param {string} problem One of the messages in `#boot`. */
  function explain(problem) {
    document.querySelector(`#boot [data-problem=${problem}]`).hidden = false;
  }

  /**
   * @param {string} packed Gzip in base64.
   * @returns {Promise<ArrayBuffer>}
   */
  function unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer();
  }

  /** @returns {Promise<void>} */
  async function start() {
    const module = await WebAssembly.compile(await unpack(BANMEN_WASM));
    const api = banmenGlue();
    await api({ module_or_path: module });
    api.start();
    window.banmen = { state: api.state };
    document.getElementById("boot").hidden = true;
    document.getElementById("app").hidden = false;
  }

  if (typeof banmenGlue === "undefined") {
    explain("unbuilt");
  } else if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
    explain("unsupported");
  } else {
    start().catch((error) => {
      explain("failed");
      console.error(error);
    });
  }
})();
