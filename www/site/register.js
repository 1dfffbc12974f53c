// Only the hosted page has this. Where service workers are barred, the page works all the same.
"use strict";

navigator.serviceWorker?.register("service-worker.js").catch(() => {});
