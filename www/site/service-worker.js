// Keeps the hosted app working offline. It holds only the app's own files: the games are in
// IndexedDB, which an update does not touch.
"use strict";

// The bundler puts a hash of the site here, so that any change installs a new worker.
const VERSION = "@VERSION@";
const FILES = ["./", "manifest.webmanifest", "icon.svg", "icon-512.png"];
// Several copies may share one host, each in its own folder.
const FAMILY = `banmen ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "reload" }));
  const stored = caches.open(FAMILY + VERSION).then((cache) => cache.addAll(requests));
  event.waitUntil(stored.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const cached = caches.match(address, { cacheName: FAMILY + VERSION });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
