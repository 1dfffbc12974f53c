// Starts the app from the module that the build inlined, or says why it cannot. A page opened from
// a file may neither fetch nor import, so this is a classic script.
/* global banmenCollector, banmenWorker, BANMEN_ENGINES, BANMEN_PAGE */
"use strict";

(() => {
  /** A module that holds only the type of a function that takes a vector. */
  const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

  /** @param {string} problem One of the messages in `#boot`. */
  function explain(problem) {
    document.querySelector(`#boot [data-problem=${problem}]`).hidden = false;
  }

  /**
   * The slow way, for browsers from before 2025.
   * @param {string} base64
   * @returns {Uint8Array}
   */
  function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
    return bytes;
  }

  /** A module is unpacked in pieces, so that it is compiled meanwhile. Base64 needs a multiple of 4. */
  const PIECE_LENGTH = 1 << 15;

  /**
   * @param {string} packed Gzip in base64.
   * @returns {Promise<WebAssembly.Module>}
   */
  function compile(packed) {
    let start = 0;
    const pieces = new ReadableStream({
      pull(controller) {
        const piece = packed.slice(start, (start += PIECE_LENGTH));
        if (piece === "") controller.close();
        else controller.enqueue(Uint8Array.fromBase64?.(piece) ?? decode(piece));
      },
    });
    const stream = pieces.pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
  }

  /** The one database that this page writes. Any other is an older version's, and is never made. */
  const DATABASE = "banmen-2";

  /**
   * No version is asked for, so that a database which a newer release has upgraded still opens.
   * @param {string} name
   * @returns {Promise<IDBDatabase | undefined>} Nothing if storage is blocked or does not answer.
   */
  function openDatabase(name) {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => {
        if (name === DATABASE) request.result.createObjectStore("entries");
        else request.transaction.abort();
      };
      request.onsuccess = () => {
        // Otherwise this tab would hold up whoever clears the storage.
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
      request.onerror = (event) => {
        event.preventDefault();
        reject(request.error);
      };
      setTimeout(reject, 10000);
    }).catch(() => undefined);
  }

  /**
   * Begins to open the databases while the module compiles.
   * @returns {(name: string) => Promise<IDBDatabase | undefined>} Opens one again at each later call.
   */
  function openDatabases() {
    const early = new Map([DATABASE, "banmen"].map((name) => [name, openDatabase(name)]));
    return (name) => {
      const opening = early.get(name) ?? openDatabase(name);
      early.delete(name);
      return opening;
    };
  }

  /** @type {string | undefined} */
  let workerAddress;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let engines;

  /**
   * The engines are unpacked for the first worker. If that fails, the worker gets the error, and
   * its crash tells the page.
   * @returns {Worker}
   */
  function startWorker() {
    const source = `(${banmenWorker})((${BANMEN_ENGINES.glue})());`;
    workerAddress ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(workerAddress);
    engines ??= compile(BANMEN_ENGINES.packed);
    engines.then(
      (module) => worker.postMessage({ module }),
      (error) => worker.postMessage({ error: String(error) }),
    );
    return worker;
  }

  /**
   * @param {WebAssembly.Module} module The page's own, which holds the readers.
   * @returns {(files: File[], reading: string) => Worker}
   */
  function collectorOf(module) {
    let address;
    return (files, reading) => {
      const source = `(${banmenCollector})((${BANMEN_PAGE.glue})());`;
      address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      const worker = new Worker(address);
      worker.postMessage({ module, files, reading });
      return worker;
    };
  }

  /** @returns {Promise<void>} */
  async function start() {
    const open = openDatabases();
    const module = await compile(BANMEN_PAGE.packed);
    const api = BANMEN_PAGE.glue();
    await api({ module_or_path: module });
    window.banmen = { state: api.state, crash: api.crash };
    api.start(open, startWorker, collectorOf(module));
  }

  if (typeof BANMEN_PAGE === "undefined") {
    explain("unbuilt");
  } else if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
    explain("unsupported");
  } else if (!CSS.supports("color", "light-dark(red, blue)")) {
    explain("old");
  } else if (!WebAssembly.validate(SIMD_PROBE)) {
    explain("simd");
  } else {
    start().catch((error) => {
      explain("failed");
      console.error(error);
    });
  }
})();
